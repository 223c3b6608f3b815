"""What only real processes and sockets can show."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from tests.server import SUDICKA, environment, eventually, free_port, http, metric, running

pytestmark = pytest.mark.slow

KEY = "the-key-of-the-operator"
ROLL = b'{"expression": "2k6", "seed": "drak"}'
HEAD = b"POST /v1/dice/roll HTTP/1.1\r\nhost: localhost\r\ncontent-length: %d\r\n" % len(ROLL)

each_count = pytest.mark.parametrize("workers", [1, 2])


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def refuses(server):
    try:
        connect(server).close()
    except ConnectionError:
        return True
    return False


def until_closed(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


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


@each_count
def test_sigterm_fails_readiness_keeps_answering_drains_and_exits_0(workers):
    flags = ["--workers", workers, "--drain", 3, "--body-timeout", 60]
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


@each_count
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


@pytest.fixture(scope="module")
def impatient():
    with running("--keep-alive", 1, "--body-timeout", 60) as server:
        yield server


@pytest.mark.parametrize("sent", [b"", HEAD, HEAD + b"\r\n" + ROLL + HEAD])
def test_a_connection_that_brings_no_whole_head_is_closed(impatient, sent):
    with connect(impatient) as connection:
        connection.sendall(sent)
        assert until_closed(connection).count(b"HTTP/1.1 200") == sent.count(ROLL)


def test_a_request_that_has_begun_is_not_closed_as_idle(impatient):
    with connect(impatient) as begun:
        begun.sendall(HEAD + b"\r\n")
        with connect(impatient) as idle:
            until_closed(idle)
        begun.sendall(ROLL)
        assert begun.recv(100).startswith(b"HTTP/1.1 200")


def test_an_endless_head_is_refused(impatient):
    with connect(impatient) as connection:
        connection.sendall((HEAD + b"x-padding: ").ljust(64 * 1024 + 1, b"a"))
        assert until_closed(connection).startswith(b"HTTP/1.1 431")


def test_endless_trailers_are_refused(impatient):
    head = b"POST /v1/dice/roll HTTP/1.1\r\ntransfer-encoding: chunked\r\nexpect: 100-continue\r\n\r\n"
    with connect(impatient) as connection:
        connection.sendall(head)
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        connection.sendall(b"0\r\nx-padding: ".ljust(64 * 1024 + 1, b"a"))
        assert until_closed(connection).startswith(b"HTTP/1.1 431")


def test_a_long_body_is_not_taken_for_a_head(impatient):
    responses = [
        http.post(f"{impatient.url}/v1/dice/roll", content=ROLL.ljust(size))
        for size in (2 * 10**6, 3 * 10**6)
    ]
    assert [response.status_code for response in responses] == [200, 413]


def test_a_client_that_offers_an_upgrade_as_javas_does_keeps_its_body(impatient):
    offer = b"connection: Upgrade, HTTP2-Settings\r\nupgrade: h2c\r\nhttp2-settings: AAEAAEAA\r\n\r\n"
    with connect(impatient) as connection:
        connection.sendall(HEAD + offer + ROLL)
        answer = until_closed(connection)
    assert answer.count(b"HTTP/1.1") == 1
    assert b'"seed":"drak"' in answer
