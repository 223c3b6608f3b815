"""What only real processes can show: starting, workers and stopping."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from tests.server import (
    HEAVY_BATCH,
    SUDICKA,
    connect,
    environment,
    eventually,
    free_port,
    http,
    metric,
    post,
    running,
    until_closed,
)

pytestmark = pytest.mark.slow

KEY = "the-key-of-the-operator"
ROLL = b'{"expression": "2k6", "seed": "drak"}'
HEAD = b"POST /v1/dice/roll HTTP/1.1\r\nhost: localhost\r\ncontent-length: %d\r\n" % len(ROLL)


def refuses(server):
    try:
        connect(server).close()
    except ConnectionError:
        return True
    return False


def workers_of(server, count=2):
    parent = psutil.Process(server.process.pid)
    return eventually(lambda: len(children := parent.children()) == count and children)


@contextmanager
def paused(worker):
    """So that the other one must answer."""
    worker.suspend()
    eventually(lambda: worker.status() == psutil.STATUS_STOPPED)
    try:
        yield
    finally:
        worker.resume()


@pytest.mark.parametrize("taken", ["--port", "--metrics-port"])
def test_a_port_in_use_stops_the_server_with_advice(taken):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        command = [SUDICKA, "serve", "--port", "0", taken, str(port)]
        ended = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=120)
    assert ended.returncode == 2
    assert ended.stderr.startswith(f"sudicka: Cannot listen on 127.0.0.1:{port}: Address already in use.")
    assert f"Choose another with {taken} " in ended.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_fails_readiness_keeps_answering_drains_and_exits_0(workers):
    flags = ["--workers", workers, "--drain", 4, "--body-timeout", 60]
    with running(*flags, stderr=subprocess.PIPE) as server, connect(server) as unfinished:
        unfinished.sendall(HEAD + b"expect: 100-continue\r\n\r\n")
        assert unfinished.recv(100).startswith(b"HTTP/1.1 100")
        server.process.terminate()
        messages = [json.loads(server.process.stderr.readline())["message"] for _ in range(1 + workers)]
        assert messages == [f"listening on {server.url}", *["draining"] * workers]

        assert http.get(f"{server.url}/readyz").status_code == 503
        assert http.get(f"{server.url}/healthz").status_code == 200
        assert http.post(f"{server.url}/v1/dice/roll", content=ROLL).status_code == 200

        eventually(lambda: refuses(server))
        unfinished.sendall(ROLL)
        assert until_closed(unfinished).startswith(b"HTTP/1.1 200")
        assert server.process.wait(30) == 0
        assert server.process.stderr.read() == b""


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_does_not_wait_for_the_drain(workers):
    with running("--workers", workers, "--drain", 300, start_new_session=True) as server:
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(60) == 0


def test_workers_share_their_flags_metrics_and_rate_limit_and_outlive_each_other():
    port = free_port()
    flags = ["--workers", 2, "--rate-limit", "4/day", "--metrics-port", port]
    with running(*flags, env={"SUDICKA_RATE_LIMIT": "100/day", "SUDICKA_API_KEYS": KEY}) as server:

        def roll():
            return http.post(f"{server.url}/v1/dice/roll", content=ROLL, headers={"X-API-Key": KEY})

        def counted(name):
            return metric(http.get(f"http://127.0.0.1:{port}/metrics").text, name)

        first, second = workers_of(server)
        with paused(first):
            answers = [roll(), roll(), roll()]
        with paused(second):
            answers += [roll(), roll()]
            assert counted("sudicka_resolutions_total") == 4
        assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 429]
        assert len({answer.headers["x-request-id"] for answer in answers}) == 5

        second.kill()
        with paused(first):
            eventually(lambda: not second.is_running())
            assert counted("sudicka_worker_restarts_total") == 1
            assert counted("sudicka_dice_rolled_total") == 8
            assert roll().status_code == 429

        assert http.get(f"{server.url}/metrics").status_code == 404
        assert http.post(f"http://127.0.0.1:{port}/v1/dice/roll", content=ROLL).status_code == 404

        server.process.kill()
        eventually(lambda: refuses(server))


def test_requests_that_the_shutdown_has_no_time_for_get_a_503():
    with running("--shutdown-timeout", 1, "--body-timeout", 60) as server, ExitStack() as stack:
        unfinished, *heavy = (stack.enter_context(connect(server)) for _ in range(13))
        unfinished.sendall(HEAD + b"\r\n")
        for connection in heavy:
            connection.sendall(post("/v1/batch", HEAVY_BATCH))
        in_flight = "sudicka_http_requests_in_flight"
        eventually(lambda: metric(http.get(f"{server.url}/metrics").text, in_flight) >= 10)
        server.process.terminate()
        for connection in (unfinished, heavy[-1]):
            head, _, body = until_closed(connection).partition(b"\r\n\r\n")
            assert (head[:12], json.loads(body)["code"]) == (b"HTTP/1.1 503", "BUSY")
            assert b"x-request-id" in head
        assert server.process.wait(30) == 0


def test_a_sigterm_during_the_imports_ends_even_a_process_that_would_ignore_it():
    as_first_process = """
import signal, sys
signal.signal(signal.SIGTERM, signal.SIG_IGN)
sys.addaudithook(lambda event, of: event == "import" and of[0] == "pydantic" and signal.raise_signal(15))
from service.cli import main
main(["serve", "--port", "0"])
"""
    ended = subprocess.run([sys.executable, "-c", as_first_process], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
