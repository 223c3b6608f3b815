"""Bodies that only a real connection can send."""

import json
import socket
from http.client import HTTPResponse

import pytest

from tests.server import running


@pytest.fixture(scope="module")
def server():
    with running("--body-timeout", "0.3") as started:
        yield started


def send(server, path, header, body):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: test\r\n{header}\r\n\r\n".encode() + body)
        with HTTPResponse(connection) as response:
            response.begin()
            return response.status, json.loads(response.read())


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def test_a_chunked_body_is_read_whole(server):
    body = chunk(b'{"expression": ') + chunk(b'"7"}') + chunk(b"")
    assert send(server, "/v1/dice/roll", "Transfer-Encoding: chunked", body)[1]["result"]["total"] == 7


@pytest.mark.parametrize("path", ["/v1/dice/roll", "/graphql"])
@pytest.mark.parametrize(
    ("header", "body", "status", "code"),
    [
        ("Content-Length: 3000000", b"", 413, "BODY_TOO_LARGE"),
        ("Transfer-Encoding: chunked", chunk(b" " * 1024) * 2049, 413, "BODY_TOO_LARGE"),
        ("Content-Length: 20", b"{", 408, "BODY_TIMEOUT"),
    ],
    ids=["declared", "chunked", "stalled"],
)
def test_a_body_too_large_or_too_slow_is_refused_without_waiting_for_its_end(
    server, path, header, body, status, code
):
    found, answer = send(server, path, header, body)
    assert (found, answer.get("code") or answer["errors"][0]["extensions"]["code"]) == (status, code)


def test_a_client_that_asks_first_is_told_to_go_on(server):
    head = b"POST /v1/dice/roll HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(head % 20)
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"


def test_pipelined_requests_are_answered_whole_and_in_order(server):
    def request(total, connection):
        body = b'{"expression": "%d"}' % total
        head = b"POST /v1/dice/roll HTTP/1.1\r\nHost: test\r\nConnection: %s\r\nContent-Length: %d\r\n\r\n"
        return head % (connection, len(body)) + body

    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(request(1, b"keep-alive") + request(2, b"keep-alive") + request(3, b"close"))
        received = b"".join(iter(lambda: connection.recv(65536), b""))
    answers = [part.partition(b"\r\n\r\n")[2] for part in received.split(b"HTTP/1.1 200 OK")[1:]]
    assert [json.loads(answer)["result"]["total"] for answer in answers] == [1, 2, 3]
