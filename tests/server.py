"""A real server on loopback, for what cannot be seen in process."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

SUDICKA = Path(sys.executable).with_name("sudicka")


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


def wait_for(url, process, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        assert process.poll() is None, f"{process.args} ended with {process.returncode}"
        try:
            if httpx.get(url, trust_env=False, verify=False).status_code == 200:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.05)
    raise TimeoutError(url)


@contextmanager
def running(*flags, env=None, command=SUDICKA, port=None, **options):
    """`sudicka serve` on a free port. `options` go to `Popen`."""
    port = port or free_port()
    arguments = [command, "serve", "--port", str(port), *flags]
    with subprocess.Popen(arguments, env={**os.environ, **(env or {})}, **options) as process:
        try:
            server = Server(process, port)
            wait_for(f"{server.url}/readyz", process)
            yield server
        finally:
            process.terminate()
