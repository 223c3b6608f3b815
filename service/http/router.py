"""Finds an endpoint by one dictionary look-up, and turns whatever goes wrong into a problem."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence

from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute, Route, Router
from starlette.types import Receive, Scope, Send

from service.core.errors import ErrorCode, ErrorDetail, RequestError, not_found
from service.http.messages import HttpRequest, HttpResponse, problem_response, wrong_method
from service.runtime.metrics import CLIENT_LEFT
from service.runtime.offload import ClientLeft

Endpoint = Callable[[HttpRequest], Awaitable[HttpResponse]]

_log = logging.getLogger("sudicka")


class EndpointRouter:
    """Calls the endpoint of a path. Starlette tries routes in turn, so it gets only the documents."""

    def __init__(
        self,
        endpoints: Mapping[str, Endpoint],
        routes: Sequence[BaseRoute],
        body_timeout: float,
    ) -> None:
        self._endpoints = endpoints
        self._router = Router(routes, redirect_slashes=False, default=self._unknown)
        self._paths = [*endpoints, *(route.path for route in routes if isinstance(route, Route))]
        self._body_timeout = body_timeout

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._router(scope, receive, send)
            return
        request = HttpRequest(scope, receive, self._body_timeout)
        try:
            endpoint = self._endpoints.get(scope["path"])
            if endpoint is None:
                # With an `app` in the scope, Starlette raises its errors instead of sending plain text.
                scope["app"] = self
                await self._router(scope, receive, send)
                return
            response = await endpoint(request)
        except ClientLeft:
            response = HttpResponse(b"", CLIENT_LEFT, b"text/plain")
        except Exception as error:
            response = problem_response(self._as_request_error(error, scope), request.language)
        await response(scope, receive, send)

    async def _unknown(self, scope: Scope, receive: Receive, send: Send) -> None:
        raise HTTPException(404)

    def _as_request_error(self, error: Exception, scope: Scope) -> RequestError:
        if isinstance(error, RequestError):
            return error
        if isinstance(error, HTTPException) and error.status_code == 405:
            return wrong_method("GET, HEAD")
        if isinstance(error, HTTPException):
            return not_found(scope["path"], self._paths)
        _log.error("unexpected error", exc_info=error)
        return RequestError(ErrorCode.INTERNAL_ERROR, ErrorDetail("request.internal-error"))
