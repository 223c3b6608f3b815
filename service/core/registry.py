"""Finds every game's operations and tables in `resolvers`."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, get_type_hints

import resolvers
from resolvers.engine.declarations import Operation, Table
from schema.records import camel, game_of
from service.core.shapes import description_of


@dataclass(frozen=True, eq=False)
class OperationSpec:
    """An operation with the names and types that follow from its declaration."""

    game: str
    name: str
    field: str
    description: str
    resolve: Operation[Any, Any]
    request: type
    result: type
    example: Mapping[str, Any]

    @cached_property
    def id(self) -> str:
        return f"{self.game}/{self.name}"

    @property
    def topic(self) -> str | None:
        """The folder of the game that declares it, if it is in one."""
        folders = self.resolve.function.__module__.split(".")[2:-1]
        return folders[0] if folders else None

    @property
    def type_name(self) -> str:
        return self.game.capitalize() + self.field[0].upper() + self.field[1:]

    @property
    def answer_name(self) -> str:
        return f"{self.type_name}Answer"


@dataclass
class Game:
    id: str
    description: str
    operations: list[OperationSpec] = field(default_factory=list)
    tables: dict[str, Table] = field(default_factory=dict)


def _spec_of(game: str, declared: Operation[Any, Any]) -> OperationSpec:
    function = declared.function
    types = get_type_hints(function)
    return OperationSpec(
        game=game,
        name=function.__name__.replace("_", "-"),
        field=camel(function.__name__),
        description=description_of(function),
        resolve=declared,
        request=types["request"],
        result=types["return"],
        example=declared.example,
    )


def _discover() -> dict[str, Game]:
    games: dict[str, Game] = {}
    for module in pkgutil.walk_packages(resolvers.__path__, "resolvers."):
        if not (name := game_of(module.name)):
            continue
        game = games.setdefault(name, Game(name, description_of(import_module(f"resolvers.{name}"))))
        for value in vars(import_module(module.name)).values():
            if isinstance(value, Operation) and value.function.__module__ == module.name:
                game.operations.append(_spec_of(name, value))
            elif isinstance(value, Table):
                game.tables[value.name] = value
    for game in games.values():
        game.operations.sort(key=lambda spec: spec.name)
        game.tables = dict(sorted(game.tables.items()))
    return games


GAMES = _discover()
OPERATIONS = {spec.id: spec for game in GAMES.values() for spec in game.operations}
