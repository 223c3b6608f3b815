"""One HTTP request and its reply, straight on ASGI: the routes that resolve rules need no more."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from schema.engine.envelope import Language
from service.core.encoding import encode
from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.limits import check_body_size
from service.http.negotiation import accepted_language, preferences

BODY_ARRIVED = "sudicka.body_arrived"
"""In the scope of a request whose whole body the server already holds."""

Headers = Iterable[tuple[bytes, bytes]]


@dataclass(slots=True)
class HttpResponse:
    """An ASGI application that sends itself, so Starlette's routes can return one too."""

    body: bytes
    status: int = 200
    content_type: bytes = b"application/json"
    headers: Headers = ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [
            (b"content-type", self.content_type),
            (b"content-length", b"%d" % len(self.body)),
            *self.headers,
        ]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


class HttpRequest:
    __slots__ = ("_body_timeout", "_receive", "headers", "scope")

    def __init__(self, scope: Scope, receive: Receive, body_timeout: float) -> None:
        self.scope = scope
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self._receive = receive
        self._body_timeout = body_timeout

    @property
    def language(self) -> Language:
        return language_of(self.headers)

    @property
    def wants_page(self) -> bool:
        """Whether a browser is opening the URL."""
        return self.scope["method"] == "GET" and "text/html" in preferences(self.headers.get(b"accept", b""))

    def allow(self, *methods: str) -> None:
        if self.scope["method"] not in methods:
            raise wrong_method(", ".join(methods))

    async def body(self) -> bytes:
        """Refused by its declared length if it has one, and otherwise as soon as it grows too long."""
        check_body_size(int(self.headers.get(b"content-length", 0)))
        # Most bodies come with their head, and a timer would cost them more than validation does.
        if BODY_ARRIVED in self.scope:
            return await self._read()
        try:
            async with asyncio.timeout(self._body_timeout):
                return await self._read()
        except TimeoutError:
            fault = ErrorDetail("request.body-timeout", {"seconds": self._body_timeout})
            raise RequestError(ErrorCode.BODY_TIMEOUT, fault, headers={"connection": "close"}) from None

    async def _read(self) -> bytes:
        parts, length = [], 0
        while True:
            message = await self._receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            parts.append(message.get("body", b""))
            length += len(parts[-1])
            check_body_size(length)
            if not message.get("more_body"):
                return b"".join(parts)


def language_of(headers: dict[bytes, bytes]) -> Language:
    header = headers.get(b"accept-language")
    return accepted_language(header) if header else Language.EN


def wrong_method(allowed: str) -> RequestError:
    fault = ErrorDetail("request.wrong-method", {"allowed": allowed})
    return RequestError(ErrorCode.METHOD_NOT_ALLOWED, fault, headers={"allow": allowed})


def headers_of(failure: RequestError) -> Headers:
    return [(name.encode(), value.encode()) for name, value in failure.headers.items()]


def problem_response(failure: RequestError, language: Language) -> HttpResponse:
    problem = failure.problem(language)
    return HttpResponse(encode(problem), problem.status, b"application/problem+json", headers_of(failure))
