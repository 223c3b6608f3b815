"""The Strawberry schema: a field for each game, and under it one for each operation."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import strawberry
from pydantic_core import to_json
from strawberry.extensions import DisableValidation, SchemaExtension
from strawberry.schema.config import StrawberryConfig
from strawberry.types import ExecutionResult

from schema.engine.batch import BatchAnswer, BatchRequest
from schema.engine.envelope import Answer, Language
from service.core import game_info
from service.core.batch import resolve_batch
from service.core.discovery import Game, OperationSpec
from service.core.errors import RequestError
from service.core.execution import RequestContext, resolve
from service.core.registry import GAMES
from service.core.shapes import description_of, shape_of
from service.graphql.limits import field_bytes
from service.graphql.types import SCALARS, annotation, as_json, input_type, object_type, output_type

_WORK_PER_FIELD = 30
_LANGUAGE = annotation(shape_of(Language | None), as_input=True)


class _Schema(strawberry.Schema):
    def process_errors(self, errors: Any, execution_context: Any = None) -> None:
        """Strawberry would log each error with its query, which may hold seeds and game state."""


class _OverBudget(BaseException):
    """Carries an error past Strawberry, which would report it for one field and go on to the next."""


class _ChargeFields(SchemaExtension):
    """Pays for each field of the answer before it is resolved."""

    def resolve(self, _next: Callable[..., Any], root: Any, info: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            info.context.budget.spend_on_io(_WORK_PER_FIELD)
            info.context.budget.reserve_answer(field_bytes(info.path.key))
        except RequestError as failure:
            raise _OverBudget(failure) from None
        return _next(root, info, *args, **kwargs)


def _field(resolver: Callable[..., Any], description: str, returns: Any, **arguments: Any) -> Any:
    """A field whose resolver is given these Strawberry types as its annotations."""
    resolver.__annotations__ = {"info": strawberry.Info, **arguments, "return": returns}
    return strawberry.field(resolver=resolver, description=description)


def game_name(game: Game) -> str:
    return f"{game.id.capitalize()}Game"


def _request_field(
    answer: Callable[[bytes, RequestContext], object], description: str, request: type, returns: Any
) -> Any:
    """A field that passes its `input` to `answer` as JSON, as REST passes a body."""
    shape = shape_of(request)

    def resolver(info: Any, input: Any) -> object:
        return answer(to_json(as_json(input, shape)), info.context)

    # Nullable, so that one refused operation leaves the others of its document standing.
    return _field(resolver, description, returns | None, input=input_type(request))


def _operation(spec: OperationSpec) -> Any:
    answer = object_type(spec.answer_name, Answer, {"result": output_type(spec.result)})
    return _request_field(partial(resolve, spec), spec.description, spec.request, answer)


def _listed(record: type) -> Any:
    return list[output_type(record)]  # type: ignore[misc]


def _game(game: Game) -> Any:
    def glossary(info: Any) -> object:
        return game_info.glossary(game.id)

    def tables(info: Any, lang: Any = None) -> object:
        return game_info.tables(game.id, lang or info.context.language)

    def table(info: Any, name: str, lang: Any = None) -> object:
        return game_info.table(game.id, name, lang or info.context.language)

    fields = {
        **{spec.field: _operation(spec) for spec in game.operations},
        "glossary": _field(
            glossary, "Each identifier in Czech and English.", _listed(game_info.GlossaryEntry)
        ),
        "tables": _field(tables, "The game's tables.", _listed(game_info.TableInfo), lang=_LANGUAGE),
        "table": _field(
            table, "One table with its rows.", output_type(game_info.Table) | None, name=str, lang=_LANGUAGE
        ),
    }
    return strawberry.type(type(game_name(game), (), fields), description=game.description)


def configuration() -> StrawberryConfig:
    return StrawberryConfig(auto_camel_case=False, scalar_map=SCALARS)


@cache
def schema() -> strawberry.Schema:
    game_types = {game.id: _game(game) for game in GAMES.values()}

    def shared_fields() -> dict[str, Any]:
        fields = {id: _field(lambda info: (), GAMES[id].description, cls) for id, cls in game_types.items()}
        description, answer = description_of(resolve_batch), output_type(BatchAnswer)
        return {**fields, "batch": _request_field(resolve_batch, description, BatchRequest, answer)}

    def games(info: Any, lang: Any = None) -> object:
        return game_info.games(lang or info.context.language)

    listing = _field(games, "The games and their operations.", _listed(game_info.GameInfo), lang=_LANGUAGE)
    query = strawberry.type(
        type("Query", (), {**shared_fields(), "games": listing}), description="Resolves and reads."
    )
    mutation = strawberry.type(
        type("Mutation", (), shared_fields()),
        description="The same operations, for rolls without a seed, which a client's cache must not replay.",
    )
    # `queries` has validated the query, once, before Strawberry is given it.
    return _Schema(query, mutation, config=configuration(), extensions=[DisableValidation, _ChargeFields])


def execute(
    text: str, name: str | None, variables: dict[str, Any], context: RequestContext
) -> ExecutionResult:
    """Runs a valid query on Strawberry, within the request's budget."""
    try:
        return schema().execute_sync(text, variables, context, operation_name=name)
    except _OverBudget as stopped:
        # A copy, since the error and its carrier would form a cycle that keeps the unfinished answer.
        raise RequestError(stopped.args[0].code, *stopped.args[0].faults) from None
