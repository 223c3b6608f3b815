"""The outermost layer, which every request passes: its id, its metrics, its log line and CORS."""

import re
from collections.abc import Awaitable, Collection
from random import getrandbits
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.http.messages import Headers
from service.http.middleware.cors import WITHOUT_ORIGIN, Cors
from service.runtime import logs, metrics
from service.runtime.settings import Settings

_HARMLESS_ID = re.compile(rb"[\w.:=-]{1,128}")
_ADDRESS = re.compile(r"[0-9a-fA-F.:]{2,45}")
# Neither counted nor logged: a drain's 503s are no errors, and these would drown a quiet service's traffic.
_MONITORING = frozenset({"/healthz", "/readyz", "/metrics"})


class ObservabilityMiddleware:
    """Gives a request its id, counts and logs it, and adds the CORS headers, in one layer for speed."""

    def __init__(self, app: ASGIApp, settings: Settings, paths: Collection[str]) -> None:
        self._app = app
        self._cors = Cors(app, settings.cors_origins)
        self._access_log = settings.access_log
        self._paths = paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        app, request_id, status = self._app, b"", metrics.CLIENT_LEFT
        cors: Headers = () if scope["method"] == "POST" else WITHOUT_ORIGIN
        for name, value in scope["headers"]:
            if name == b"origin":
                if scope["method"] == "OPTIONS":
                    app, cors = self._cors.preflight, ()
                else:
                    cors = self._cors.headers(value)
            elif name == b"x-request-id" and _HARMLESS_ID.fullmatch(value):
                request_id = value
        request_id = request_id or b"%016x" % getrandbits(64)
        logs.request_id.set(request_id)

        # Its annotations are quoted, or they would be evaluated anew for every request.
        def sending(message: "Message") -> "Awaitable[None]":
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), *cors, (b"x-request-id", request_id)]
            return send(message)

        path = scope["path"]
        if path in _MONITORING:
            return await app(scope, receive, sending)
        started = perf_counter()
        metrics.arrived()
        try:
            await app(scope, receive, sending)
        finally:
            seconds = perf_counter() - started
            transport = "rest" if path[:4] == "/v1/" else "graphql" if path == "/graphql" else "other"
            metrics.answered(transport, status, seconds)
            if self._access_log:
                self._log(scope, status, seconds)

    def _log(self, scope: Scope, status: int, seconds: float) -> None:
        # A path that leads nowhere is the client's own text, and could be anything.
        known = scope["path"] in self._paths or (status < 400 and scope["method"] != "OPTIONS")
        client = (scope.get("client") or [""])[0]  # a proxy passes on whatever it was sent
        logs.write(
            "info",
            "request",
            method=scope["method"],
            path=scope["path"] if known else None,
            status=status,
            microseconds=int(seconds * 1e6),
            client=client if _ADDRESS.fullmatch(client) else None,
        )
