"""Servers on one core and wrk on another, all on loopback."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.server import SUDICKA, Server, free_port, http, running, wait_for

SERVER_CORE, *_, CLIENT_CORE = sorted(os.sched_getaffinity(0))

Post = tuple[str, object]
"""A path and a body. An @ in the body becomes a number that changes with every request."""


@dataclass
class Reading:
    requests: int
    rate: float
    p50: float
    p99: float


def on_server_core() -> None:
    os.sched_setaffinity(0, {SERVER_CORE})


@contextmanager
def ours(command: Path = SUDICKA) -> Iterator[Server]:
    """Our server, once it has also built what it leaves until after its start."""
    with running(command=command, preexec_fn=on_server_core, stderr=subprocess.DEVNULL) as server:
        wait_for_deferred(server)
        yield server


def wait_for_deferred(server: Server) -> None:
    for path in ("/graphql?query={__typename}", "/openapi.json"):
        http.get(server.url + path).raise_for_status()


@contextmanager
def rival(name: str, ready: str) -> Iterator[Server]:
    port = free_port()
    flags = ["--factory", "--port", str(port), "--no-access-log", "--log-level", "error"]
    command = [sys.executable, "-m", "uvicorn", f"benchmarks.rivals:{name}", *flags]
    with subprocess.Popen(command, preexec_fn=on_server_core) as process:
        try:
            server = Server(process, port)
            wait_for(server.url + ready, process)
            yield server
        finally:
            process.terminate()


def wrk(server: Server, posts: Iterable[Post], seconds: int, connections: int = 16) -> Reading:
    """Latencies are in milliseconds. One failed request spoils the figure, so it stops the run."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as bodies:
        bodies.writelines(f"{path}\t{json.dumps(body, ensure_ascii=False)}\n" for path, body in posts)
        bodies.flush()
        script = Path(__file__).with_name("bodies.lua")
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "60s", "-s", str(script)]
        command = ["taskset", "-c", str(CLIENT_CORE), "wrk", *options, server.url, "--", bodies.name]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    requests, microseconds, failed, p50, p99 = map(float, output.splitlines()[-1].split())
    if failed:
        raise RuntimeError(f"{failed:.0f} requests failed:\n{output}")
    return Reading(int(requests), requests / microseconds * 1e6, p50 / 1000, p99 / 1000)


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)
