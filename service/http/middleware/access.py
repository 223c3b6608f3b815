"""Who may call the API and how often: keys and the rate limit, alike on both transports."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from hashlib import sha256
from hmac import compare_digest
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.http.messages import HttpRequest, HttpResponse, problem_response
from service.http.middleware.rate_limit import RateLimit
from service.runtime.settings import Settings

_LONGEST_ADDRESS = 45


class AccessMiddleware:
    """Checks keys and the rate limit. A client is its key where there are keys, and otherwise its address."""

    def __init__(
        self,
        app: ASGIApp,
        settings: Settings,
        graphql_error: Callable[[RequestError, HttpRequest], HttpResponse],
    ) -> None:
        self._graphql_error = graphql_error
        self._app = app
        self._body_timeout = settings.body_timeout
        # Digests are all of one length, so comparing them does not give away a key's.
        self._digests = [sha256(key.get_secret_value().encode()).digest() for key in settings.api_keys]
        self._limit = RateLimit(settings.rate_limit) if settings.rate_limit else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        app = self._app
        if (graphql := path == "/graphql") or path.startswith("/v1/"):
            request = HttpRequest(scope, receive, self._body_timeout)
            try:
                if not (graphql and request.wants_page):
                    self._admit(request)
            except RequestError as refused:
                app = (
                    self._graphql_error(refused, request)
                    if graphql
                    else problem_response(refused, request.language)
                )
        await app(scope, receive, send)

    def _admit(self, request: HttpRequest) -> None:
        key = self._known_key(request.headers) if self._digests else None
        if self._limit:
            address = (request.scope.get("client") or [""])[0]
            self._limit.count(key or _subscriber(address[:_LONGEST_ADDRESS]))

    def _known_key(self, headers: dict[bytes, bytes]) -> str:
        """Which key the request has. Either header will do, since a gateway may use the other for itself."""
        scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
        bearer = token.lstrip() if scheme.lower() == b"bearer" else None
        offered = [key for key in (bearer, headers.get(b"x-api-key")) if key]
        for key in offered:
            digest = sha256(key).digest()
            matches = [compare_digest(digest, known) for known in self._digests]
            if any(matches):
                return f"key {matches.index(True)}"
        fault = ErrorDetail("request.unknown-key" if offered else "request.key-needed")
        raise RequestError(
            ErrorCode.UNAUTHORIZED, fault, headers={"www-authenticate": 'Bearer realm="sudicka"'}
        )


@lru_cache(maxsize=4096)
def _subscriber(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to take addresses from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def behind_proxies(app: ASGIApp, proxies: Iterable[IPv4Network | IPv6Network]) -> ASGIApp:
    """Takes the client to be the last address in `X-Forwarded-For` that is not a proxy's."""
    trusted = []
    for network in proxies:
        trusted.append(str(network))
        if network.version == 4:  # as a socket that listens on `::` sees it
            trusted.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return ProxyHeadersMiddleware(app, trusted)  # type: ignore[arg-type,return-value]
