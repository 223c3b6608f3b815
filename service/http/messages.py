"""One HTTP request and its response, straight on ASGI: the routes that resolve rules need no more."""

import asyncio
import gzip
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from starlette.types import Receive, Scope, Send

from schema.engine.envelope import Language
from service.core.encoding import encode
from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.limits import check_answer_size, check_body_size
from service.http.negotiation import accepted_language, preferences
from service.runtime.offload import ClientLeft, busy

CLIENT_LEFT = "client_left"
"""The key, in a scope's state, of a future that is done once the client has closed its side."""
BODY_ARRIVED = "body_arrived"
"""In a scope's state once the server holds the whole body."""
MIN_COMPRESSED = 4096
# A longer body gets the body timeout once more for each such part that has arrived.
_BYTES_PER_TIMEOUT = 256 * 1024
_VARY_ENCODING = (b"vary", b"Accept-Encoding")
_GZIP = (b"content-encoding", b"gzip")

Headers = Iterable[tuple[bytes, bytes]]


@dataclass(slots=True)
class HttpResponse:
    """A whole response. It is an ASGI application, so Starlette's routes can return one too."""

    body: bytes
    status: int = 200
    content_type: bytes = b"application/json"
    headers: Headers = ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = self.headers
        if self.status != 304:
            headers = [
                (b"content-type", self.content_type),
                (b"content-length", b"%d" % len(self.body)),
                *headers,
            ]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


class HttpRequest:
    """A request's headers, and its body on demand."""

    __slots__ = ("_body_timeout", "_receive", "_state", "client_left", "headers", "language", "scope")

    def __init__(self, scope: Scope, receive: Receive, body_timeout: float) -> None:
        self.scope = scope
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.language = language_of(self.headers)
        self._state = scope.get("state", {})
        self.client_left: asyncio.Future[None] | None = self._state.get(CLIENT_LEFT)
        """Done once the client has left, where the server can tell."""
        self._receive = receive
        self._body_timeout = body_timeout

    @property
    def wants_page(self) -> bool:
        """Whether a browser is opening the URL."""
        return self.scope["method"] in ("GET", "HEAD") and "text/html" in preferences(
            self.headers.get(b"accept", b"")
        )

    def allow(self, *methods: str) -> None:
        """Refuses any other method."""
        if self.scope["method"] not in methods:
            raise wrong_method(", ".join(methods))

    async def body(self) -> bytes:
        """Reads the body. It is refused by its declared length, or else as soon as it grows too long."""
        # Most bodies come with their head. Sparing them the timer is worth a tenth of the benchmark.
        if BODY_ARRIVED in self._state and "body" in (whole := await self._receive()):
            check_body_size(len(whole["body"]))
            return whole["body"]  # type: ignore[no-any-return]
        check_body_size(int(self.headers.get(b"content-length", b"").lstrip(b"0") or 0))
        body = bytearray()
        started = asyncio.get_running_loop().time()
        try:
            async with asyncio.timeout_at(started + self._body_timeout) as timeout:
                while (message := await self._receive())["type"] != "http.disconnect":
                    body += message.get("body", b"")
                    check_body_size(len(body))
                    if not message.get("more_body"):
                        return bytes(body)
                    timeout.reschedule(started + self._body_timeout * (1 + len(body) // _BYTES_PER_TIMEOUT))
        except TimeoutError:
            detail = ErrorDetail("request.body-timeout", {"seconds": self._body_timeout})
            raise RequestError(ErrorCode.BODY_TIMEOUT, detail, headers={"connection": "close"}) from None
        except asyncio.CancelledError:  # the shutdown's time is up
            raise busy() from None
        raise ClientLeft


def answer_response(
    body: bytes, request: HttpRequest, content_type: bytes = b"application/json", headers: Headers = ()
) -> HttpResponse:
    """A 200 with an answer, compressed if it is large.

    It is made where the answer is, so heavy work compresses in its thread, and small answers pay nothing.
    """
    if len(body) >= MIN_COMPRESSED:
        check_answer_size(len(body))
        headers = [*headers, _VARY_ENCODING]
        if _accepts_gzip(request.headers):
            body, headers = gzip.compress(body, 1, mtime=0), [*headers, _GZIP]
    return HttpResponse(body, 200, content_type, headers)


def document_response(
    body: bytes, scope: Scope, content_type: bytes = b"application/json", headers: Headers = ()
) -> HttpResponse:
    """One of the documents that change only with a release: compressed once, and revalidated by its ETag."""
    asked = dict(scope["headers"])
    etag, compressed = prepare_document(body)
    headers = [*headers, (b"etag", b"W/" + etag), (b"cache-control", b"no-cache"), _VARY_ENCODING]
    if etag in (known := asked.get(b"if-none-match", b"")) or known == b"*":
        return HttpResponse(b"", 304, content_type, headers)
    if _accepts_gzip(asked):
        return HttpResponse(compressed, 200, content_type, [*headers, _GZIP])
    return HttpResponse(body, 200, content_type, headers)


@cache
def prepare_document(body: bytes) -> tuple[bytes, bytes]:
    """A document's ETag and its compressed form."""
    return b'"%s"' % sha256(body).hexdigest()[:16].encode(), gzip.compress(body, 6, mtime=0)


def _accepts_gzip(headers: dict[bytes, bytes]) -> bool:
    return "gzip" in preferences(headers.get(b"accept-encoding", b""))


def language_of(headers: dict[bytes, bytes]) -> Language:
    header = headers.get(b"accept-language")
    return accepted_language(header) if header else Language.EN


def wrong_method(allowed: str) -> RequestError:
    fault = ErrorDetail("request.wrong-method", {"allowed": allowed})
    return RequestError(ErrorCode.METHOD_NOT_ALLOWED, fault, headers={"allow": allowed})


def headers_of(failure: RequestError) -> Headers:
    return [(name.encode(), value.encode()) for name, value in failure.headers.items()]


def problem_response(failure: RequestError, language: Language) -> HttpResponse:
    """An error as RFC 9457 has it."""
    problem = failure.problem(language)
    return HttpResponse(encode(problem), problem.status, b"application/problem+json", headers_of(failure))
