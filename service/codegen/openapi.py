"""The OpenAPI 3.1 document, derived from the registry."""

from functools import cache
from typing import Any

from schema.engine.batch import BatchAnswer, BatchRequest
from schema.engine.envelope import Answer, Language
from service.codegen.json_schema import components, reference_to
from service.core import batch
from service.core.catalogues import CATALOGUES
from service.core.discovery import Game, OperationSpec
from service.core.encoding import encode
from service.core.errors import Problem
from service.core.game_info import GameInfo, GlossaryEntry, Table, TableInfo
from service.core.registry import GAMES, OPERATIONS
from service.core.shapes import description_of
from service.core.version import VERSION

Document = dict[str, Any]

_PROBLEMS = {
    400: "The body is not JSON.",
    401: "The operator requires an API key, and this request has no valid one.",
    404: "There is no such thing; the nearest name is given.",
    408: "The body took too long to arrive.",
    409: "The rules forbid this, or the request's parts contradict each other.",
    413: "The body is over 2 MiB.",
    422: "A wrong type or range, an unknown field or value, or something over a limit.",
    429: "The operator's rate limit was reached. `Retry-After` says how long to wait.",
    503: "Too many heavy requests are waiting. `Retry-After` says how long to wait.",
}
_POST_PROBLEMS = [status for status in _PROBLEMS if status != 404]
_GET_PROBLEMS = [401, 422, 429]
_LANGUAGE = {
    "name": "lang",
    "in": "query",
    "description": "The language of names. Without it, `Accept-Language` decides, then English.",
    "schema": reference_to(Language),
}


def _json(schema: Document, **more: object) -> Document:
    return {"application/json": {"schema": schema, **more}}


def _responses(description: str, schema: Document, problems: list[int]) -> Document:
    failures = {str(status): {"$ref": f"#/components/responses/Problem{status}"} for status in problems}
    return {"200": {"description": description, "content": _json(schema)}, **failures}


def _post(name: str, request: type, example: object, answer: Document, **about: object) -> Document:
    body = {"required": True, "content": _json(reference_to(request, as_input=True), example=example)}
    responses = _responses("Resolved.", answer, _POST_PROBLEMS)
    return {"post": {"operationId": name, **about, "requestBody": body, "responses": responses}}


def _operation(spec: OperationSpec) -> Document:
    return _post(
        spec.type_name[0].lower() + spec.type_name[1:],
        spec.request,
        spec.example,
        {"$ref": f"#/components/schemas/{spec.answer_name}"},
        tags=[spec.game],
        summary=CATALOGUES[Language.EN].titles[spec.id],
        description=spec.description,
        **{"x-followed-by": [f"/v1/{spec.game}/{name}" for name in spec.resolve.followed_by]},
    )


def _get(name: str, tag: str, summary: str, schema: Document, *parameters: Document) -> Document:
    problems = sorted([*_GET_PROBLEMS, 404]) if parameters else _GET_PROBLEMS
    return {
        "get": {
            "operationId": name,
            "tags": [tag],
            "summary": summary,
            "parameters": [*parameters, _LANGUAGE],
            "responses": _responses(f"{summary}.", schema, problems),
        }
    }


def _list_of(record: type) -> Document:
    return {"type": "array", "items": reference_to(record)}


def _game_paths(game: Game) -> Document:
    paths = {f"/v1/{spec.id}": _operation(spec) for spec in game.operations}
    paths[f"/v1/{game.id}/glossary"] = _get(
        f"{game.id}Glossary", game.id, "Each identifier in Czech and English", _list_of(GlossaryEntry)
    )
    paths[f"/v1/{game.id}/tables"] = _get(
        f"{game.id}Tables", game.id, "The game's tables", _list_of(TableInfo)
    )
    if game.tables:
        known = {"type": "string", "enum": [*game.tables]}
        name = {"name": "name", "in": "path", "required": True, "schema": known}
        paths[f"/v1/{game.id}/tables/{{name}}"] = _get(
            f"{game.id}Table", game.id, "One table with its rows", reference_to(Table), name
        )
    return paths


def _schemas() -> Document:
    specs = OPERATIONS.values()
    shared = [Answer, BatchAnswer, Problem, GameInfo, GlossaryEntry, Table, TableInfo]
    schemas = components(
        inputs=[BatchRequest, *(spec.request for spec in specs)],
        outputs=[*shared, *(spec.result for spec in specs)],
    )
    envelope = schemas["Answer"]
    for spec in specs:
        result = {**reference_to(spec.result), "description": description_of(spec.result)}
        schemas[spec.answer_name] = {**envelope, "properties": {**envelope["properties"], "result": result}}
    either = {"oneOf": [reference_to(Answer), reference_to(Problem)]}
    schemas["BatchAnswer"]["properties"]["answers"]["items"] = either
    return dict(sorted(schemas.items()))


@cache
def document() -> bytes:
    paths = {"/v1/games": _get("games", "service", "The games and their operations", _list_of(GameInfo))}
    paths["/v1/batch"] = _post(
        "batch",
        BatchRequest,
        batch.EXAMPLE,
        reference_to(BatchAnswer),
        tags=["service"],
        summary="Several requests in one",
        description=description_of(batch.resolve_batch),
    )
    for game in GAMES.values():
        paths |= _game_paths(game)
    problem = {"application/problem+json": {"schema": reference_to(Problem)}}
    return encode(
        {
            "openapi": "3.1.0",
            "info": {
                "title": "Sudicka",  # in ASCII, since generators name a package after it
                "version": VERSION,
                "description": "Sudička resolves the rules of Czech tabletop games. Send game state and a "
                "seed; get back the outcome, the new state, every die and an explanation. With the header "
                "`Prefer: compact`, the types marked `x-state` or `x-compactable` come back without the "
                "fields that are at their defaults. The schemas describe answers without that header.",
            },
            "tags": [
                *({"name": game.id, "description": game.description} for game in GAMES.values()),
                {"name": "service", "description": "What belongs to no one game."},
            ],
            "security": [{}, {"bearerKey": []}, {"headerKey": []}],
            "paths": paths,
            "components": {
                "schemas": _schemas(),
                "responses": {
                    f"Problem{status}": {"description": text, "content": problem}
                    for status, text in _PROBLEMS.items()
                },
                "securitySchemes": {
                    "bearerKey": {"type": "http", "scheme": "bearer", "description": "Where keys are set."},
                    "headerKey": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
                },
            },
        }
    )
