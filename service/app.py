"""Puts the application together. A layer whose feature is off is left out."""

from collections.abc import Awaitable
from functools import partial

from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from schema.engine.batch import BatchRequest
from schema.engine.envelope import Language
from service.codegen.openapi import document
from service.core.batch import resolve_batch
from service.core.catalogues import CATALOGUES
from service.core.execution import resolve
from service.core.registry import OPERATIONS
from service.core.validation.validators import prepare
from service.http import game_info_routes
from service.http.messages import HttpRequest, HttpResponse, document_response, prepare_document
from service.http.middleware.access import AccessMiddleware, behind_proxies
from service.http.middleware.observability import ObservabilityMiddleware
from service.http.probes import Probes
from service.http.prometheus import serve_metrics
from service.http.rest import serve_post
from service.http.router import Endpoint, EndpointRouter
from service.playground import pages
from service.runtime.deferred import Deferred
from service.runtime.settings import Settings


def create_app(settings: Settings | None = None, probes: Probes | None = None) -> ASGIApp:
    """The ASGI application: the router inside the middleware that the settings ask for."""
    settings, probes = settings or Settings(), probes or Probes()
    monitoring = {**probes.endpoints(), "/metrics": serve_metrics}
    public = endpoints() | (probes.endpoints() if settings.metrics_port else monitoring)
    app: ASGIApp = EndpointRouter(public, routes(), settings.body_timeout)
    if settings.api_keys or settings.rate_limit:
        from service.graphql.endpoint import error_response

        app = AccessMiddleware(app, settings, error_response)
    if settings.metrics_port:
        app = _by_port(settings.metrics_port, EndpointRouter(monitoring, [], settings.body_timeout), app)
    app = ObservabilityMiddleware(app, settings, public)
    return behind_proxies(app, settings.trusted_proxies) if settings.trusted_proxies else app


def endpoints() -> dict[str, Endpoint]:
    """What is found by its exact path."""
    return {
        **{f"/v1/{name}": partial(serve_post, partial(resolve, spec)) for name, spec in OPERATIONS.items()},
        "/v1/batch": partial(serve_post, resolve_batch),
        "/graphql": _serve_graphql,
        "/openapi.json": serve_openapi,
    }


def routes() -> list[BaseRoute]:
    """What is left to Starlette's router."""
    return [*game_info_routes.routes(), *pages.routes()]


def warm_up() -> None:
    """Builds all that a REST request needs, so that none has to wait for it. `DEFERRED` has the rest."""
    prepare(BatchRequest, *(spec.request for spec in OPERATIONS.values()))
    for language in Language:
        CATALOGUES[language]


def _build_graphql() -> Endpoint:
    # Imported here, since loading Strawberry is a part of what the start is spared.
    from service.graphql.endpoint import serve_graphql
    from service.graphql.schema import schema

    schema()
    return serve_graphql


def _build_openapi() -> bytes:
    prepare_document(document())
    return document()


def _load_locales() -> list[str]:
    """Has Babel read its data, which would hold the event loop at the first plural or fraction."""
    return [CATALOGUES[language].show(0.5) for language in Language]


_GRAPHQL, _OPENAPI = Deferred(_build_graphql), Deferred(_build_openapi)
DEFERRED = (Deferred(_load_locales), _GRAPHQL, _OPENAPI)


async def _serve_graphql(request: HttpRequest) -> HttpResponse:
    endpoint = await _GRAPHQL.get()
    return await endpoint(request)


async def serve_openapi(request: HttpRequest) -> HttpResponse:
    request.allow("GET", "HEAD")
    return document_response(await _OPENAPI.get(), request.scope)


def _by_port(port: int, on_it: ASGIApp, elsewhere: ASGIApp) -> ASGIApp:
    def app(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        server = scope.get("server")
        return (on_it if server and server[1] == port else elsewhere)(scope, receive, send)

    return app
