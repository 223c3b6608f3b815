"""Serves the playground and the table. Their files are read once: no path from a request reaches the disk."""

from pathlib import Path

from starlette.requests import Request
from starlette.routing import BaseRoute, Route

from service.core.encoding import encode
from service.http.messages import HttpResponse, document_response
from service.playground.field_help import czech_help

_FOLDER = Path(__file__).parent
_PAGES = {"/": "index.html", "/table": "table.html"}
_ASSET_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}
_MEDIA_TYPES = {".html": "text/html", **_ASSET_TYPES}
_HEADERS = {
    # With no trusted types, the browser itself refuses any code that would turn text into markup.
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
}


def _file_route(path: str, file: Path) -> Route:
    return _route(path, file.read_bytes(), _MEDIA_TYPES[file.suffix])


def _route(path: str, content: bytes, media_type: str) -> Route:
    content_type = f"{media_type}; charset=utf-8".encode()
    headers = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]

    async def endpoint(request: Request) -> HttpResponse:
        return document_response(content, request.scope, content_type, headers)

    return Route(path, endpoint)


def routes() -> list[BaseRoute]:
    assets = [file for file in sorted(_FOLDER.rglob("*")) if file.suffix in _ASSET_TYPES]
    return [
        *(_file_route(path, _FOLDER / name) for path, name in _PAGES.items()),
        _route("/playground/help.cs.json", encode(czech_help()), "application/json"),
        *(_file_route(f"/playground/{file.relative_to(_FOLDER).as_posix()}", file) for file in assets),
    ]
