"""The `GET` routes of the API: the games, their glossaries and their tables."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic_core import to_json
from starlette.requests import Request
from starlette.routing import Route

from schema.engine.envelope import Language
from schema.records import record
from service.core import game_info
from service.core.encoding import encode
from service.core.registry import GAMES
from service.core.validation.validators import validate
from service.http.messages import HttpResponse, document_response, language_of


@record
class _Query:
    lang: Language | None = None


def _route(path: str, read: Callable[..., Any]) -> Route:
    async def endpoint(request: Request) -> HttpResponse:
        asked = validate(_Query, to_json({"lang": request.query_params.get("lang")})).lang
        found = read(**request.path_params, language=asked or language_of(dict(request.headers.raw)))
        return document_response(encode(found), request.scope, headers=[(b"vary", b"Accept-Language")])

    return Route(path, endpoint)


def _glossary(game_id: str, language: Language) -> list[game_info.GlossaryEntry]:
    return game_info.glossary(game_id)


def routes() -> list[Route]:
    found = [_route("/v1/games", game_info.games)]
    for game in GAMES:
        found += [
            _route(f"/v1/{game}/glossary", partial(_glossary, game)),
            _route(f"/v1/{game}/tables", partial(game_info.tables, game)),
            _route(f"/v1/{game}/tables/{{name}}", partial(game_info.table, game)),
        ]
    return found
