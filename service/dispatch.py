"""Finds an endpoint by one dictionary look-up, and turns whatever goes wrong into a problem."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import BaseRoute, Route, Router
from starlette.types import Lifespan, Receive, Scope, Send

from service.exchange import Exchange, Reply, problem_reply, wrong_method
from service.problems import ErrorCode, Fault, Rejection, not_found

Endpoint = Callable[[Exchange], Awaitable[Reply]]

_log = logging.getLogger("sudicka")


class Dispatch:
    """Starlette tries its routes in turn, so only the few that resolve no rules are left to it."""

    def __init__(
        self,
        endpoints: Mapping[str, Endpoint],
        routes: Sequence[BaseRoute],
        body_timeout: float,
        lifespan: Lifespan[None] | None = None,
    ) -> None:
        self._endpoints = endpoints
        self._router = Router(routes, redirect_slashes=False, default=self._unknown, lifespan=lifespan)
        self._paths = [*endpoints, *(route.path for route in routes if isinstance(route, Route))]
        self._body_timeout = body_timeout

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._router(scope, receive, send)
            return
        exchange = Exchange(scope, receive, self._body_timeout)
        try:
            endpoint = self._endpoints.get(scope["path"])
            if endpoint is None:
                # With an `app` in the scope, Starlette raises its errors instead of sending plain text.
                scope["app"] = self
                await self._router(scope, receive, send)
                return
            reply = await endpoint(exchange)
        except ClientDisconnect:
            return
        except Exception as error:
            reply = problem_reply(self._rejection(error, scope), exchange.language)
        await reply(scope, receive, send)

    async def _unknown(self, scope: Scope, receive: Receive, send: Send) -> None:
        raise HTTPException(404)

    def _rejection(self, error: Exception, scope: Scope) -> Rejection:
        if isinstance(error, Rejection):
            return error
        if isinstance(error, HTTPException) and error.status_code == 405:
            return wrong_method("GET, HEAD")
        if isinstance(error, HTTPException):
            return not_found(scope["path"], self._paths)
        _log.error("unexpected error", exc_info=error)
        return Rejection(ErrorCode.INTERNAL_ERROR, Fault("request.internal-error"))
