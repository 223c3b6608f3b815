"""One HTTP request and its reply, straight on ASGI: the routes that resolve rules need no more."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from schema.engine.envelope import Language
from service.encoding import encode
from service.negotiation import accepted_language
from service.problems import ErrorCode, Fault, Rejection

MAX_BODY = 256 * 1024
BODY_ARRIVED = "sudicka.body_arrived"
"""In the scope of a request whose whole body the server already holds."""

Headers = Iterable[tuple[bytes, bytes]]


@dataclass(slots=True)
class Reply:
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


class Exchange:
    __slots__ = ("_body_timeout", "_receive", "headers", "scope")

    def __init__(self, scope: Scope, receive: Receive, body_timeout: float) -> None:
        self.scope = scope
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self._receive = receive
        self._body_timeout = body_timeout

    @property
    def language(self) -> Language:
        return language_of(self.headers)

    def allow(self, *methods: str) -> None:
        if self.scope["method"] not in methods:
            raise wrong_method(", ".join(methods))

    async def body(self) -> bytes:
        """Refused by its declared length if it has one, and otherwise as soon as it grows too long."""
        within_body_limit(int(self.headers.get(b"content-length", 0)))
        # Most bodies come with their head, and a timer would cost them more than validation does.
        if BODY_ARRIVED in self.scope:
            return await self._read()
        try:
            async with asyncio.timeout(self._body_timeout):
                return await self._read()
        except TimeoutError:
            fault = Fault("request.body-timeout", {"seconds": self._body_timeout})
            raise Rejection(ErrorCode.BODY_TIMEOUT, fault, headers={"connection": "close"}) from None

    async def _read(self) -> bytes:
        parts, length = [], 0
        while True:
            message = await self._receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            parts.append(message.get("body", b""))
            length += len(parts[-1])
            within_body_limit(length)
            if not message.get("more_body"):
                return b"".join(parts)


def within_body_limit(length: int) -> None:
    if length > MAX_BODY:
        raise Rejection(
            ErrorCode.BODY_TOO_LARGE, Fault("request.body-too-large", {"limit": MAX_BODY // 1024})
        )


def language_of(headers: dict[bytes, bytes]) -> Language:
    header = headers.get(b"accept-language")
    return accepted_language(header) if header else Language.EN


def wrong_method(allowed: str) -> Rejection:
    fault = Fault("request.wrong-method", {"allowed": allowed})
    return Rejection(ErrorCode.METHOD_NOT_ALLOWED, fault, headers={"allow": allowed})


def headers_of(rejection: Rejection) -> Headers:
    return [(name.encode(), value.encode()) for name, value in rejection.headers.items()]


def problem_reply(rejection: Rejection, language: Language) -> Reply:
    problem = rejection.problem(language)
    return Reply(encode(problem), problem.status, b"application/problem+json", headers_of(rejection))
