"""uvicorn's HTTP, less four faults: it waits for a head for ever, collects one without end, loses the body
of a request that offers an upgrade, and sends an answer's head and body as two packets."""

import asyncio
from types import SimpleNamespace
from typing import cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from service.http.messages import BODY_ARRIVED

MAX_HEAD = 64 * 1024
_TOO_LARGE = b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


class _Outbox:
    """A transport that sends once the loop has served all that is ready. It saves a tenth of a request."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop = transport, loop
        self._waiting: list[bytes] = []
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._waiting:
            self._loop.call_soon(self._send)
        self._waiting.append(data)

    def close(self) -> None:
        self._send()
        self._transport.close()

    def _send(self) -> None:
        if not self.is_closing():
            self._transport.write(b"".join(self._waiting))
        self._waiting = []


class HttpProtocol(HttpToolsProtocol):
    _header_bytes = 0
    """Of a head, or of a chunked body's trailers, that has not ended yet."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = cast(asyncio.Transport, _Outbox(transport, self.loop))
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )

    def data_received(self, data: bytes) -> None:
        earlier = self.cycle
        self._header_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except HttpParserUpgrade as offer:
            self._decline_upgrade(data[offer.args[0] :])
        except HttpParserError:
            self.send_400_response("This is not valid HTTP/1.1.")
            return
        if self.cycle is not earlier:  # only a whole head stops the idle timer
            self._header_bytes = 0
            self._unset_keepalive_if_required()
            if not self.cycle.more_body:
                self.cycle.scope[BODY_ARRIVED] = True  # type: ignore[literal-required]
        elif self._header_bytes > MAX_HEAD:
            self.transport.write(_TOO_LARGE)
            self.transport.close()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's client offers HTTP/2 by default. httptools then skips the body, so a new parser reads it."""
        self.cycle.more_body, self.cycle.keep_alive = True, False
        callbacks = SimpleNamespace(on_body=self.on_body, on_message_complete=self.on_message_complete)
        self.parser = HttpRequestParser(callbacks)
        framing = [
            b"%s: %s\r\n" % h for h in self.headers if h[0] in (b"content-length", b"transfer-encoding")
        ]
        self.data_received(b"".join([b"POST / HTTP/1.1\r\nconnection: close\r\n", *framing, b"\r\n", rest]))
