"""A real server on loopback, for what cannot be seen in process."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

SUDICKA = Path(sys.executable).with_name("sudicka")

http = httpx.Client(trust_env=False, timeout=30, limits=httpx.Limits(max_keepalive_connections=0))
"""Opens a new connection for each request, so that any worker may get it."""


_PARTY = [{"creature": {"id": name, "level": 5}, "skill": "STEALTH"} for name in "abc"]
_ITEM = {"operation": "jad/group-check", "input": {"members": _PARTY, "dc": 12, "odds": ["success"]}}
HEAVY_BATCH = json.dumps({"requests": [_ITEM] * 100}).encode()
"""Its items go on until the request's whole budget of work is spent."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Server:
    process: subprocess.Popen
    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def post(path, body):
    """A request as it goes over the wire."""
    return b"POST %s HTTP/1.1\r\ncontent-length: %d\r\n\r\n%s" % (path.encode(), len(body), body)


def until_closed(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


def eventually(look, seconds=120):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain"
        time.sleep(0.05)
    return seen


def wait_for(url, process, seconds=120):
    def answers():
        assert process.poll() is None, f"{process.args} ended with {process.returncode}"
        try:
            return http.get(url).status_code == 200
        except httpx.TransportError:
            return False

    eventually(answers, seconds)


@contextmanager
def started(*arguments, **options):
    """A process that does not outlive the block. `options` go to `Popen`."""
    with subprocess.Popen([str(argument) for argument in arguments], **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


def environment(variables=None):
    """Ours, less any settings that the developer has exported."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("SUDICKA_")}
    return ours | (variables or {})


@contextmanager
def running(*flags, env=None, command=SUDICKA, port=None, **options):
    """`sudicka serve` on a free port. `options` go to `Popen`."""
    port = port or free_port()
    with started(command, "serve", "--port", port, *flags, env=environment(env), **options) as process:
        server = Server(process, port)
        wait_for(f"{server.url}/readyz", process)
        yield server


def metric(text, name, **labels):
    """The sum of the samples with that name and those labels."""
    return sum(
        sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )
