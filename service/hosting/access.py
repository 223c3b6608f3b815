"""Who may call the API and how often: keys and the rate limit, alike on both transports."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from hmac import compare_digest
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from service.exchange import Exchange, problem_reply
from service.graphql.endpoint import asks_for_page, error_reply
from service.hosting.rate_limit import RateLimit
from service.problems import ErrorCode, Fault, Rejection
from service.settings import Settings

_LONGEST_ADDRESS = 45


class Access:
    """A client is its key where there are keys, and otherwise its address."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._body_timeout = settings.body_timeout
        # Digests are all of one length, so comparing them does not give away a key's.
        self._digests = [sha256(key.get_secret_value().encode()).digest() for key in settings.api_keys]
        self._limit = RateLimit(settings.rate_limit) if settings.rate_limit else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        app = self._app
        if (graphql := path == "/graphql") or path.startswith("/v1/"):
            exchange = Exchange(scope, receive, self._body_timeout)
            try:
                if not (graphql and asks_for_page(exchange)):
                    self._admit(exchange)
            except Rejection as refused:
                app = error_reply(refused, exchange) if graphql else problem_reply(refused, exchange.language)
        await app(scope, receive, send)

    def _admit(self, exchange: Exchange) -> None:
        key = self._known_key(exchange.headers) if self._digests else None
        if self._limit:
            address = (exchange.scope.get("client") or [""])[0]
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
        fault = Fault("request.unknown-key" if offered else "request.key-needed")
        raise Rejection(ErrorCode.UNAUTHORIZED, fault, headers={"www-authenticate": 'Bearer realm="sudicka"'})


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
