"""What only a real connection can show. The tests share one server."""

import asyncio
import json
import socket
import subprocess
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from unittest.mock import Mock

import psutil
import pytest
import uvicorn
from uvicorn.server import ServerState

from service.server.protocol import MAX_HEAD, MAX_MEMORY, MAX_PIPELINED, ConnectionMemory, HttpProtocol
from tests.client import api
from tests.server import HEAVY_BATCH, connect, eventually, http, metric, post, running, until_closed

pytestmark = pytest.mark.slow

ROLL = b'{"expression": "2k6", "seed": "drak"}'
HEAD = b"POST /v1/dice/roll HTTP/1.1\r\nhost: localhost\r\ncontent-length: %d\r\n" % len(ROLL)
CHUNKED = b"POST %s HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def server():
    with running("--keep-alive", 3, "--body-timeout", 4, stderr=subprocess.PIPE) as started:
        # It is built last. Until then the server is busy, and its timers could fire before it has read.
        http.get(f"{started.url}/openapi.json").raise_for_status()
        yield started
        started.process.terminate()
        assert {json.loads(line)["level"] for line in started.process.stderr} == {"info"}


@pytest.fixture
def connection(server):
    with connect(server) as opened:
        yield opened


def read(connection):
    """The status and the JSON of the next response."""
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.loads(response.read())


def code_of(answer):
    return answer.get("code") or answer["errors"][0]["extensions"]["code"]


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def counted(server, name, **labels):
    return metric(http.get(f"{server.url}/metrics").text, name, **labels)


def test_a_connection_that_brings_no_whole_head_is_closed(server):
    texts = [b"", HEAD, HEAD + b"\r\n" + ROLL + HEAD]
    with ExitStack() as stack:
        connections = [stack.enter_context(connect(server)) for _ in texts]
        for connection, text in zip(connections, texts, strict=True):
            connection.sendall(text)
        assert [until_closed(connection).count(b"HTTP/1.1 200") for connection in connections] == [0, 0, 1]


def test_a_stalled_body_is_not_closed_as_idle_but_refused_when_its_own_time_is_up(server):
    with connect(server) as rest, connect(server) as graphql:
        rest.sendall(post("/v1/dice/roll", ROLL)[:-1])
        graphql.sendall(post("/graphql", ROLL)[:-1])
        for status, answer in map(read, (rest, graphql)):
            assert (status, code_of(answer)) == (408, "BODY_TIMEOUT")


@pytest.mark.parametrize("piece", [1000, 10**6])
@pytest.mark.parametrize(("length", "status"), [(MAX_HEAD, b"200"), (MAX_HEAD + 1, b"431")])
def test_a_head_has_one_limit_however_it_is_split(connection, piece, length, status):
    head = b"GET /healthz HTTP/1.1\r\nx-padding: ".ljust(length - 4, b"a") + b"\r\n\r\n"
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for start in range(0, length, piece):
        connection.sendall(head[start : start + piece])
    assert connection.recv(12) == b"HTTP/1.1 " + status


def test_endless_trailers_are_refused(connection):
    connection.sendall(CHUNKED[:-2] % b"/v1/dice/roll" + b"expect: 100-continue\r\n\r\n")
    assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    connection.sendall(b"0\r\nx-padding: ".ljust(MAX_HEAD, b"a"))
    assert until_closed(connection).startswith(b"HTTP/1.1 431")


def test_a_long_body_is_not_taken_for_a_head(connection):
    connection.sendall(post("/v1/dice/roll", ROLL.ljust(2 * 1024 * 1024)))
    assert read(connection)[0] == 200


def test_a_chunked_body_is_read_whole(connection):
    connection.sendall(CHUNKED % b"/v1/dice/roll" + chunk(b'{"expression": ') + chunk(b'"7"}') + chunk(b""))
    assert read(connection)[1]["result"]["total"] == 7


@pytest.mark.parametrize("path", [b"/v1/dice/roll", b"/graphql"])
@pytest.mark.parametrize(
    "text",
    [b"POST %s HTTP/1.1\r\ncontent-length: 3000000\r\n\r\n", CHUNKED + chunk(b" " * 1024) * 2049],
    ids=["declared", "chunked"],
)
def test_a_body_too_large_is_refused_without_waiting_for_its_end(connection, path, text):
    connection.sendall(text % path)
    status, answer = read(connection)
    assert (status, code_of(answer)) == (413, "BODY_TOO_LARGE")


def test_a_length_may_have_leading_zeros(connection):
    connection.sendall(HEAD.replace(b"length: ", b"length: " + b"0" * 5000) + b"\r\n" + ROLL)
    assert read(connection)[0] == 200


def test_pipelined_requests_are_answered_in_order_up_to_a_limit(connection):
    totals = range(MAX_PIPELINED + 20)
    connection.sendall(b"".join(post("/v1/dice/roll", b'{"expression": %d}' % total) for total in totals))
    parts = until_closed(connection).split(b"HTTP/1.1 200 OK")[1:]
    answers = [json.loads(part.partition(b"\r\n\r\n")[2]) for part in parts]
    assert [answer["result"]["total"] for answer in answers] == list(range(MAX_PIPELINED))
    assert b"connection: close" in parts[-1]


def test_a_client_that_offers_an_upgrade_as_javas_does_keeps_its_body_and_its_connection(connection):
    offer = b"connection: Upgrade, HTTP2-Settings\r\nupgrade: h2c\r\nhttp2-settings: AAEAAEAA\r\n\r\n"
    for _ in range(2):
        connection.sendall(HEAD + offer + ROLL)
        assert read(connection)[1]["seed"] == "drak"


@pytest.mark.parametrize("text", [b"CONNECT localhost:1 HTTP/1.1\r\n\r\n", b"nonsense\r\n\r\n"])
def test_what_is_no_request_for_us_gets_a_400(connection, text):
    connection.sendall(text)
    assert until_closed(connection).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize("count", [1, 3])
def test_a_client_that_half_closes_gets_its_answers(connection, count):
    connection.sendall(post("/v1/dice/roll", ROLL) * count)
    connection.shutdown(socket.SHUT_WR)
    assert until_closed(connection).count(b'"seed":"drak"') == count


def test_an_answer_that_is_written_but_not_yet_sent_survives_a_half_close():
    async def scene():
        config = uvicorn.Config(api.app, interface="asgi3", log_config=None)
        protocol = HttpProtocol(config, ServerState(), {})
        transport = Mock(is_closing=lambda: transport.close.called, get_write_buffer_size=lambda: 0)
        transport.get_extra_info.return_value = None
        protocol.connection_made(transport)
        protocol.data_received(post("/v1/dice/roll", ROLL))
        await asyncio.sleep(0)
        assert protocol.cycle.response_complete
        assert not transport.write.called
        if not protocol.eof_received():
            transport.close()
        await asyncio.sleep(0)
        protocol.connection_lost(None)
        return transport

    transport = asyncio.run(scene())
    assert transport.close.called
    assert b'"seed":"drak"' in transport.write.call_args.args[0]


def test_heavy_work_stops_when_its_client_leaves(server):
    earlier = counted(server, "sudicka_http_requests_total", status="499")
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(connect(server)).sendall(post("/v1/batch", HEAVY_BATCH))
        eventually(lambda: counted(server, "sudicka_http_requests_in_flight") == 5)
    eventually(lambda: counted(server, "sudicka_http_requests_total", status="499") == earlier + 5, 20)
    # This one waits its turn behind whatever is left of them.
    assert http.post(f"{server.url}/v1/dice/odds", json={"expression": "1k1000 + 1k1000"}).status_code == 200
    assert counted(server, "sudicka_resolutions_total", operation="jad/group-check") == 0


def test_a_client_that_stops_reading_is_cut_off(server, connection):
    def is_held():
        peers = [each.raddr for each in psutil.Process(server.process.pid).net_connections()]
        return connection.getsockname() in peers

    connection.sendall(b"GET /openapi.json HTTP/1.1\r\nconnection: close\r\n\r\n")
    assert connection.recv(12) == b"HTTP/1.1 200"
    assert is_held()
    eventually(lambda: not is_held(), seconds=20)


def test_unfinished_uploads_cannot_hold_more_than_the_cap(server):
    unfinished = post("/v1/dice/roll", ROLL.ljust(2_000_000))[:-1]
    room, answered = MAX_MEMORY // len(unfinished), 0
    with ExitStack() as stack:
        connections = [stack.enter_context(connect(server)) for _ in range(2 * room)]
        for connection in connections:
            connection.sendall(unfinished[:200])
        for connection in connections:
            with suppress(ConnectionError):
                connection.sendall(unfinished[200:])
        assert http.post(f"{server.url}/v1/dice/roll", content=ROLL).status_code == 200
        for connection in connections:
            with suppress(ConnectionError):
                connection.sendall(b" ")
                answered += read(connection)[0] == 200
    assert room / 2 < answered < 2 * room


def test_past_the_cap_the_largest_connection_goes_first_and_then_the_most_silent():
    dropped = []

    class Transport(str):
        def abort(self):
            dropped.append(self)

    memory = ConnectionMemory(100_000)
    for name, size in [
        ("a", 20_000),
        ("b", 20_000),
        ("large", 50_000),
        ("a", 20_000),
        *zip("cdef", [20_000] * 4, strict=True),
    ]:
        memory.hold(Transport(name), size)
    assert (dropped, memory.total) == (["large", "b", "a"], 80_000)
