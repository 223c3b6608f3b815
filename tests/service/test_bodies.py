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
        ("Content-Length: 300000", b"", 413, "BODY_TOO_LARGE"),
        ("Transfer-Encoding: chunked", chunk(b" " * 1024) * 257, 413, "BODY_TOO_LARGE"),
        ("Content-Length: 20", b"{", 408, "BODY_TIMEOUT"),
    ],
    ids=["declared", "chunked", "stalled"],
)
def test_a_body_too_large_or_too_slow_is_refused_without_waiting_for_its_end(
    server, path, header, body, status, code
):
    found, answer = send(server, path, header, body)
    assert (found, answer.get("code") or answer["errors"][0]["extensions"]["code"]) == (status, code)
