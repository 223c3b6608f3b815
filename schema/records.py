"""The two kinds of type that the API is made of, and the names that they go by outside."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, dataclass_transform

from pydantic import ConfigDict

T = TypeVar("T")


@cache
def camel(name: str) -> str:
    """The one naming function of both transports. A trailing underscore only escapes a keyword."""
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


_CONFIG = ConfigDict(alias_generator=camel, extra="forbid", strict=True, allow_inf_nan=False)


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A plain dataclass that pydantic validates. The docstring under a field is its public description.

    A record whose fields can contradict each other raises a `Refusal` from `__post_init__`.
    """
    cls.__pydantic_config__ = _CONFIG  # type: ignore[attr-defined]
    return dataclass(kw_only=True)(cls)


@dataclass_transform()
def line(cls: type[T]) -> type[T]:
    """A record of which an answer has many. It is built from positional arguments, in a third of the time."""
    cls.__pydantic_config__ = _CONFIG  # type: ignore[attr-defined]
    return dataclass(cls)


class Term(StrEnum):
    """A closed set of game terms. `auto()` makes each value its own name, as GraphQL needs."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> str:
        return name


def game_of(module: str) -> str | None:
    """`jad` for `schema.jad.creature` and `resolvers.jad.checks`; nothing for a shared module."""
    parts = module.split(".")
    return parts[1] if len(parts) > 2 else None


@cache
def public_name(cls: type) -> str:
    """GraphQL and OpenAPI have one namespace for all games, so `Creature` is `JadCreature` there."""
    return (game_of(cls.__module__) or "").capitalize() + cls.__name__
