"""Answers HTTP requests with the application of the tree in the current folder, without a socket.

Each line of standard input is a method, a path and a body. Each line of output is a status and a body.
This script runs in other commits too, so all that it knows of a tree is that `service` has a `create_app`.
"""

import asyncio
import sys
from importlib import import_module
from pathlib import Path


def create_app():
    (source,) = (path for path in Path("service").rglob("*.py") if b"\ndef create_app(" in path.read_bytes())
    return import_module(".".join(source.with_suffix("").parts)).create_app()


async def answer(app, method, path, body):
    scope = {
        "type": "http",
        "http_version": "1.1",
        "scheme": "http",
        "method": method,
        "path": path,
        "query_string": b"",
        "headers": [],
        "client": ("127.0.0.1", 1234),
        "server": ("127.0.0.1", 8000),
    }
    incoming, sent = asyncio.Queue(), asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body})
    await app(scope, incoming.get, sent.put)
    start, *parts = (sent.get_nowait() for _ in range(sent.qsize()))
    return b"%d %b\n" % (start["status"], b"".join(part.get("body", b"") for part in parts).strip())


async def main():
    sys.path[0] = str(Path.cwd())
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    app = create_app()
    for line in sys.stdin.buffer:
        method, path, body = line.rstrip(b"\n").split(b" ", 2)
        output.write(await answer(app, method.decode(), path.decode(), body))
        output.flush()


if __name__ == "__main__":
    asyncio.run(main())
