"""uvicorn's HTTP/1.1, with the limits on connections that it lacks.

By itself it waits for a head or a reader for ever, collects a head of any size, and counts no memory. It also
loses the body of a request that offers an upgrade, and the answer to a client that half-closes.
"""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from service.http.messages import BODY_ARRIVED, CLIENT_LEFT

MAX_HEAD = 64 * 1024
MAX_PIPELINED = 100
MAX_MEMORY = 48 * 1024 * 1024
# Roughly what their objects take.
_CONNECTION_BYTES, _REQUEST_BYTES, _HEADER_BYTES = 5_000, 3_000, 130
_ORDINARY_BYTES = 32 * 1024
# The parser cannot be stopped, so it is fed no more than this between two checks of the limits.
_SLICE = 4 * 1024
_TOO_LARGE = b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


class ConnectionMemory:
    """Caps the bytes that a worker's connections hold together, by dropping connections."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: dict[asyncio.Transport, int] = {}
        """The connection that has been silent for longest comes first."""
        self.total = 0

    def hold(self, connection: asyncio.Transport, size: int) -> None:
        """Notes what a connection holds now. Past the cap, the largest go first, and then the most silent."""
        self.total += size - self._held.pop(connection, 0)
        self._held[connection] = size
        if self.total <= self._limit:
            return
        for dropped in sorted(self._held, key=lambda other: -max(self._held[other], _ORDINARY_BYTES)):
            self.release(dropped)
            dropped.abort()
            if self.total <= self._limit * 0.9:  # or every further byte would sort them again
                return

    def release(self, connection: asyncio.Transport) -> None:
        self.total -= self._held.pop(connection, 0)


class _CoalescingTransport:
    """Sends all that was written once the loop has served what is ready, and then calls `on_sent`.

    uvicorn writes a head and a body as two packets. Joining them is worth a tenth of the benchmark.
    """

    def __init__(self, transport: asyncio.Transport, on_sent: Callable[[], None]) -> None:
        self._transport, self._on_sent = transport, on_sent
        self._call_soon = asyncio.get_running_loop().call_soon
        self._waiting: list[bytes] = []
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._waiting:
            self._call_soon(self._send)
        self._waiting.append(data)

    def close(self) -> None:
        self._send()
        self._transport.close()

    def _send(self) -> None:
        if not self.is_closing():
            self._transport.write(b"".join(self._waiting))
            self._on_sent()
        self._waiting = []


class HttpProtocol(HttpToolsProtocol):
    """One connection."""

    memory = ConnectionMemory(MAX_MEMORY)

    _head_bytes = 0
    """Of a head, or of a chunked body's trailers, that has not ended yet."""
    _request_bytes = 0
    """Of the requests that have not been answered yet."""
    _pipeline_full = False
    _unread_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._socket = transport
        self.transport = cast(asyncio.Transport, _CoalescingTransport(transport, self._count_memory))
        transport.set_write_buffer_limits(0)  # so `pause_writing` tells of any byte that has to wait
        self._left: asyncio.Future[None] = self.loop.create_future()
        self.app_state = {CLIENT_LEFT: self._left}
        self._unanswered: list[Any] = []
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )
        self._count_memory()

    def data_received(self, data: bytes) -> None:
        start = 0
        while start < len(data) and not self._pipeline_full:
            piece = data[start : start + min(_SLICE, MAX_HEAD - self._head_bytes)]
            start += len(piece)
            self._head_bytes += len(piece)
            self._request_bytes += len(piece)
            if not self._parse(piece):
                self.send_400_response("This is not valid HTTP/1.1.")
            elif self._head_bytes >= MAX_HEAD:
                self.transport.write(_TOO_LARGE)
                self.transport.close()
            if self.transport.is_closing():
                return
            if len(self._unanswered) > MAX_PIPELINED:
                self._pipeline_full = True
                self._unanswered[MAX_PIPELINED - 1].keep_alive = False
        self._count_memory()

    def _parse(self, data: bytes) -> bool:
        """Feeds the parser, and tells whether the data was valid."""
        while True:
            try:
                self.parser.feed_data(data)
            except HttpParserUpgrade as offer:
                # Java's client offers HTTP/2 by default. The parser then skips the body, so it is given
                # the head again, without the offer.
                if self.scope["method"] == "CONNECT":
                    return False
                version = self.scope["http_version"].encode()
                start = b"%s %s HTTP/%s\r\n" % (self.scope["method"].encode(), self.url, version)
                headers = (b"%s: %s\r\n" % header for header in self.headers if header[0] != b"upgrade")
                data = b"".join([start, *headers, b"\r\n", data[offer.args[0] :]])
                self.parser = HttpRequestParser(self)
            except HttpParserError:
                return False
            else:
                return True

    def _should_upgrade(self) -> bool:
        """Keeps uvicorn from starting on a request that offers an upgrade, since `_parse` repeats it."""
        return True

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        earlier = self.cycle
        super().on_headers_complete()
        if self.cycle is not earlier:
            self._unset_keepalive_if_required()  # only a whole head stops the idle timer
            self._unanswered.append(self.cycle)
            self._request_bytes += _REQUEST_BYTES + _HEADER_BYTES * len(self.headers)

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        if self.cycle.response_complete:  # refused early, so the rest is thrown away
            self._request_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self.scope["state"][BODY_ARRIVED] = True
        super().on_message_complete()

    def on_response_complete(self) -> None:
        answered = self._unanswered.pop(0)
        answered.body.clear()
        if not self._unanswered:
            self._request_bytes = self._head_bytes
        super().on_response_complete()

    def pause_writing(self) -> None:
        """Gives the client a time to read in. Answers are not held back, so all that waits is counted."""
        self._unread_timer = self.loop.call_later(self.timeout_keep_alive, self._socket.abort)

    def resume_writing(self) -> None:
        if self._unread_timer:
            self._unread_timer.cancel()
        self._count_memory()

    def eof_received(self) -> bool:  # type: ignore[override]
        """Stays open for the answers to whole requests. Offloaded work stops, as if the client had left."""
        self._note_leaving()
        whole = [cycle for cycle in self._unanswered if not cycle.more_body]
        if whole:
            whole[-1].keep_alive = False
        else:
            self.transport.close()  # the socket would close by itself, but without an answer that waits
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._note_leaving()
        for cycle in self._unanswered:  # uvicorn tells only the last of a pipeline
            cycle.disconnected = True
            cycle.message_event.set()
        self._unset_keepalive_if_required()
        self.resume_writing()
        self.memory.release(self._socket)
        super().connection_lost(exc)

    def _note_leaving(self) -> None:
        if not self._left.done():
            self._left.set_result(None)

    def _count_memory(self) -> None:
        parsed = _CONNECTION_BYTES + _HEADER_BYTES * len(self.headers or ())
        self.memory.hold(self._socket, parsed + self._request_bytes + self._socket.get_write_buffer_size())
