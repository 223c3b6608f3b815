"""Puts the application together."""

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from service.dispatch import Dispatch
from service.routes import endpoints, routes
from service.settings import Settings


async def _alive(request: Request) -> Response:
    return JSONResponse({"status": "ok"})


async def _metrics(request: Request) -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


def create_app(settings: Settings | None = None) -> ASGIApp:
    settings = settings or Settings()
    probes = [Route("/healthz", _alive), Route("/readyz", _alive), Route("/metrics", _metrics)]
    app = Dispatch(endpoints(), [*probes, *routes()], settings.body_timeout)
    return CORSMiddleware(app, allow_origins=["*"], allow_methods=["GET", "POST"], allow_headers=["*"])
