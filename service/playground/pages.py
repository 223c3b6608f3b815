"""Serves the playground's files, which are read once: no path from a request reaches the disk."""

from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

_FOLDER = Path(__file__).parent
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    # With no trusted types, the browser itself refuses any code that would turn text into markup.
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}


def _route(path: str, file: Path) -> Route:
    content = file.read_bytes()
    headers = {**_HEADERS, "etag": f'"{sha256(content).hexdigest()[:16]}"'}

    async def endpoint(request: Request) -> Response:
        if headers["etag"] in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(content, media_type=_MEDIA_TYPES[file.suffix], headers=headers)

    return Route(path, endpoint)


def routes() -> list[BaseRoute]:
    index = _FOLDER / "index.html"
    assets = [file for file in sorted(_FOLDER.rglob("*")) if file.suffix in _MEDIA_TYPES and file != index]
    return [
        _route("/", index),
        *(_route(f"/playground/{file.relative_to(_FOLDER).as_posix()}", file) for file in assets),
    ]
