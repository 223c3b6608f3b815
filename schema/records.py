"""The records and terms that the API is made of, and the names that they go by outside."""

from collections.abc import Callable
from dataclasses import Field, dataclass, field, fields, is_dataclass
from enum import StrEnum
from functools import cache, cached_property
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform, get_args

from pydantic import ConfigDict

T = TypeVar("T")

_SHARED_PACKAGES = ("engine", "notation")
_PUBLISHED_NAMES: dict[type, str] = {}
_STATE: set[type] = set()
_COMPACTABLE: set[type] = set()
_SLOTTED: set[type] = set()


@cache
def camel(name: str) -> str:
    """The one naming function of both transports. A trailing underscore only escapes a keyword."""
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


_CONFIG = ConfigDict(alias_generator=camel, extra="forbid", strict=True, allow_inf_nan=False)


def _record_repr(record: Any) -> str:
    """What `dataclass` would compile anew for each of hundreds of records, at every start."""
    shown = (f"{name}={value!r}" for name, value in field_values(record).items())
    return f"{type(record).__qualname__}({', '.join(shown)})"


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A plain dataclass that pydantic validates. The docstring under a field is its public description.

    A record whose fields can contradict each other raises a `Refusal` from `__post_init__`.
    """
    cls.__pydantic_config__ = _CONFIG  # type: ignore[attr-defined]
    cls.__repr__ = _record_repr  # type: ignore[method-assign]
    return dataclass(kw_only=True, repr=False, slots=cls in _SLOTTED)(cls)


def slotted(cls: type[T]) -> type[T]:
    """Gives slots to a record that a fight reads all the time. It goes under `@record` or `@state`.

    That speeds a simulation up by a tenth. The rest do without, so that they can be combined as bases.
    """
    _SLOTTED.add(cls)
    return cls


@cache
def field_names(cls: type) -> tuple[str, ...]:
    return tuple(member.name for member in fields(cls))


def field_values(record: object) -> dict[str, Any]:
    """A record's fields by name, as `vars` gives them for one without slots."""
    cls: type = type(record)
    return {name: getattr(record, name) for name in field_names(cls)}


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def compactable(cls: type[T]) -> type[T]:
    """A record that `Prefer: compact` writes without the fields that are at their defaults, at every depth.

    Only a field that declares a default can be left out, so give one to each field that is mostly empty.
    """
    cls = record(cls)
    _COMPACTABLE.add(cls)
    return cls


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def state(cls: type[T]) -> type[T]:
    """A record of game state, which a client stores whole and sends back. It is `compactable` too.

    The parts of a state, such as a creature's effects, are plain records. A subclass is not marked.
    """
    cls = compactable(cls)
    _STATE.add(cls)
    return cls


def is_state(cls: type) -> bool:
    return cls in _STATE


def is_compactable(cls: type) -> bool:
    return cls in _COMPACTABLE


@dataclass_transform()
def positional_record(cls: type[T]) -> type[T]:
    """A record that every answer builds. It takes positional arguments, which are three times as quick."""
    cls.__pydantic_config__ = _CONFIG  # type: ignore[attr-defined]
    return dataclass(cls, slots=True)


class Term(StrEnum):
    """A closed set of game terms. `auto()` makes each value its own name, as GraphQL needs."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> str:
        return name

    @cached_property
    def ordinal(self) -> int:
        """Its place from 0 in its enum. Those that are scales go from the least to the most."""
        return list(type(self)).index(self)


by_ordinal: Callable[[Term], int] = attrgetter("ordinal")


def game_of(module: str) -> str | None:
    """`jad` for `schema.jad.creature` and `resolvers.jad.checks`; nothing for a shared module."""
    parts = module.split(".")
    in_a_game = len(parts) > 2 and parts[0] != "service" and parts[1] not in _SHARED_PACKAGES
    return parts[1] if in_a_game else None


def published_as(name: str) -> Callable[[type[T]], type[T]]:
    """Keeps the name under which a class was released, where the code calls it something else."""

    def register(cls: type[T]) -> type[T]:
        _PUBLISHED_NAMES[cls] = name
        return cls

    return register


def public_field_name(member: Field[Any]) -> str:
    """A field's name in JSON. A table's row keeps a released one in the field's `published_as` metadata."""
    return str(member.metadata.get("published_as") or camel(member.name))


@cache
def public_name(cls: type) -> str:
    """GraphQL and OpenAPI have one namespace for all games, so `Creature` is `JadCreature` there."""
    return (game_of(cls.__module__) or "").capitalize() + _PUBLISHED_NAMES.get(cls, cls.__name__)


def records_in(value: object, kind: type[T]) -> list[T]:
    """The records of one kind that a record holds, at any depth, in the order of its fields."""
    found: list[T] = []
    for name in _fields_holding(type(value), kind):  # type: ignore[arg-type]
        held = getattr(value, name)
        for item in held if type(held) is list else (held,):
            if isinstance(item, kind):
                found.append(item)
            elif item is not None:
                found += records_in(item, kind)
    return found


def states_in(value: object) -> list[Any]:
    """The states that a record holds, without those that are inside another."""
    return records_in(value, cast(type, tuple(_STATE)))


@cache
def _fields_holding(record: type, kind: type) -> tuple[str, ...]:
    def holds(annotation: Any) -> bool:
        if isinstance(annotation, type) and is_dataclass(annotation):
            is_record = hasattr(annotation, "__pydantic_config__")
            return issubclass(annotation, kind) or (is_record and bool(_fields_holding(annotation, kind)))
        return any(map(holds, get_args(annotation)))

    return tuple(member.name for member in fields(record) if holds(member.type))
