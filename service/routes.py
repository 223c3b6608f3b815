"""What the API serves, and where."""

from functools import partial

from starlette.routing import BaseRoute

from schema.engine.batch import BatchRequest
from service import reading
from service.batch import resolve_batch
from service.dispatch import Endpoint
from service.engine import resolve
from service.graphql.endpoint import serve_graphql
from service.graphql.schema import schema
from service.openapi import document, serve_openapi
from service.playground import pages
from service.registry import OPERATIONS
from service.rest import serve_post
from service.validation import prepare


def endpoints() -> dict[str, Endpoint]:
    return {
        **{f"/v1/{name}": partial(serve_post, partial(resolve, entry)) for name, entry in OPERATIONS.items()},
        "/v1/batch": partial(serve_post, resolve_batch),
        "/graphql": serve_graphql,
        "/openapi.json": serve_openapi,
    }


def routes() -> list[BaseRoute]:
    return [*reading.routes(), *pages.routes()]


def warm_up() -> None:
    """Builds what is built on first use, so that no request has to wait for it."""
    document()  # first, so that the others reuse the 10 MB that it needs only for a while
    prepare(BatchRequest, *(entry.request for entry in OPERATIONS.values()))
    schema()
