"""Puts the application together. A layer whose feature is off is left out."""

from collections.abc import Awaitable

from starlette.types import ASGIApp, Receive, Scope, Send

from service.dispatch import Dispatch
from service.hosting.access import Access, behind_proxies
from service.hosting.exposition import serve_metrics
from service.hosting.front import Front
from service.hosting.probes import Probes
from service.routes import endpoints, routes
from service.settings import Settings


def create_app(settings: Settings | None = None, probes: Probes | None = None) -> ASGIApp:
    settings, probes = settings or Settings(), probes or Probes()
    monitoring = {**probes.endpoints(), "/metrics": serve_metrics}
    public = endpoints() | (probes.endpoints() if settings.metrics_port else monitoring)
    app: ASGIApp = Dispatch(public, routes(), settings.body_timeout)
    if settings.api_keys or settings.rate_limit:
        app = Access(app, settings)
    if settings.metrics_port:
        app = _by_port(settings.metrics_port, Dispatch(monitoring, [], settings.body_timeout), app)
    app = Front(app, settings, public)
    return behind_proxies(app, settings.trusted_proxies) if settings.trusted_proxies else app


def _by_port(port: int, on_it: ASGIApp, elsewhere: ASGIApp) -> ASGIApp:
    def app(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        server = scope.get("server")
        return (on_it if server and server[1] == port else elsewhere)(scope, receive, send)

    return app
