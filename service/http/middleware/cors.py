"""Which origins' pages may call the API."""

from collections.abc import Collection

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from service.http.messages import Headers

_ALLOW = b"access-control-allow-origin"
_EXPOSED = (b"access-control-expose-headers", b"X-Request-Id, Retry-After, Preference-Applied")
_VARY = (b"vary", b"Origin")
WITHOUT_ORIGIN = (_VARY,)
"""Keeps a cache from giving a page an answer that allows no origin. Answers to a POST are not cached."""


class Cors:
    """The CORS headers of an answer, made in advance. Preflights are left to Starlette."""

    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        self.preflight = CORSMiddleware(app, origins, ["GET", "HEAD", "POST"], ["*"], max_age=7200)
        self._listed = {origin: ((_ALLOW, origin), _EXPOSED, _VARY) for origin in map(str.encode, origins)}
        self._unlisted = ((_ALLOW, b"*"), _EXPOSED, _VARY) if "*" in origins else WITHOUT_ORIGIN

    def headers(self, origin: bytes) -> Headers:
        return self._listed.get(origin, self._unlisted)
