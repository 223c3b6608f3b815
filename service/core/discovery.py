"""Finds the games in `resolvers`, and each one's operations and tables."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any, get_type_hints

import resolvers
from resolvers.engine.declarations import Operation, Table
from schema.records import camel, game_of
from service.core.shapes import description_of

GAME_IDS = [
    package.name
    for package in pkgutil.iter_modules(resolvers.__path__)
    if game_of(f"resolvers.{package.name}.__init__")
]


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
    tables: dict[str, Table[Any]] = field(default_factory=dict)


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


@cache
def load_game(id: str) -> Game:
    """Imports one game's modules, and collects what they declare."""
    package = import_module(f"resolvers.{id}")
    game = Game(id, description_of(package))
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        for value in vars(import_module(module.name)).values():
            if isinstance(value, Operation) and value.function.__module__ == module.name:
                game.operations.append(_spec_of(id, value))
            elif isinstance(value, Table):
                game.tables[value.name] = value
    game.operations.sort(key=lambda spec: spec.name)
    game.tables = dict(sorted(game.tables.items()))
    return game
