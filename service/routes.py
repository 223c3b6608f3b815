"""What the API serves, and where."""

from functools import partial

from starlette.routing import BaseRoute

from service import reading
from service.dispatch import Endpoint
from service.graphql.endpoint import serve_graphql
from service.openapi import serve_openapi
from service.playground import pages
from service.registry import OPERATIONS
from service.rest import serve_operation


def endpoints() -> dict[str, Endpoint]:
    return {
        **{f"/v1/{name}": partial(serve_operation, entry) for name, entry in OPERATIONS.items()},
        "/graphql": serve_graphql,
        "/openapi.json": serve_openapi,
    }


def routes() -> list[BaseRoute]:
    return [*reading.routes(), *pages.routes()]
