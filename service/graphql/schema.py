"""The Strawberry schema: a field for each game, and under it one for each operation."""

from collections.abc import Callable
from functools import cache
from typing import Any

import strawberry
from pydantic_core import to_json
from strawberry.schema.config import StrawberryConfig

from schema.envelope import Answer, Language
from service import reference
from service.engine import resolve
from service.graphql.types import SCALARS, annotation, as_json, input_type, object_type, output_type
from service.registry import GAMES, Entry, Game
from service.shapes import shape_of


class _Schema(strawberry.Schema):
    def process_errors(self, errors: Any, execution_context: Any = None) -> None:
        """Strawberry would log each error with its query, which may hold seeds and game state."""


def _field(resolver: Callable[..., Any], description: str, returns: Any, **arguments: Any) -> Any:
    resolver.__annotations__ = {"info": strawberry.Info, **arguments, "return": returns}
    return strawberry.field(resolver=resolver, description=description)


def _operation(entry: Entry) -> Any:
    shape = shape_of(entry.request)

    def resolver(info: Any, input: Any) -> Answer:
        return resolve(entry, to_json(as_json(input, shape)), info.context)

    answer = object_type(f"{entry.type_name}Answer", Answer, {"result": output_type(entry.result)})
    # Nullable, so that one refused operation leaves the others of its document standing.
    return _field(resolver, entry.description, answer | None, input=input_type(entry.request))


def _listed(record: type) -> Any:
    return list[output_type(record)]  # type: ignore[misc]


def _game(game: Game) -> Any:
    def glossary(info: Any) -> object:
        return reference.glossary(game.id)

    def tables(info: Any, lang: Any = None) -> object:
        return reference.tables(game.id, lang or info.context.language)

    def table(info: Any, name: str, lang: Any = None) -> object:
        return reference.table(game.id, name, lang or info.context.language)

    language = annotation(shape_of(Language | None), True)
    fields = {
        **{entry.field: _operation(entry) for entry in game.operations},
        "glossary": _field(
            glossary, "Each identifier in Czech and English.", _listed(reference.GlossaryEntry)
        ),
        "tables": _field(tables, "The game's tables.", _listed(reference.TableInfo), lang=language),
        "table": _field(
            table, "One table with its rows.", output_type(reference.Table) | None, name=str, lang=language
        ),
    }
    return strawberry.type(type(f"{game.id.capitalize()}Game", (), fields), description=game.description)


@cache
def schema() -> strawberry.Schema:
    """Built on first use: a deployment that serves only REST never pays for it."""
    game_types = {game.id: _game(game) for game in GAMES.values()}

    def rolling() -> dict[str, Any]:
        return {
            name: _field(lambda info: (), GAMES[name].description, cls) for name, cls in game_types.items()
        }

    def games(info: Any, lang: Any = None) -> object:
        return reference.games(lang or info.context.language)

    language = annotation(shape_of(Language | None), True)
    listing = _field(games, "The games and their operations.", _listed(reference.GameInfo), lang=language)
    query = strawberry.type(
        type("Query", (), {**rolling(), "games": listing}), description="Resolves and reads."
    )
    mutation = strawberry.type(
        type("Mutation", (), rolling()),
        description="The same operations, for rolls without a seed, which a client's cache must not replay.",
    )
    return _Schema(query, mutation, config=StrawberryConfig(auto_camel_case=False, scalar_map=SCALARS))
