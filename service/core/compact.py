"""Writes a record without its defaults, for `Prefer: compact` and GraphQL's `json` field."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

from service.core.shapes import members

Compactor = Callable[[Any], dict[str, Any]]


def compact(record: object) -> dict[str, Any]:
    """The record under its public names, without defaults at any depth.

    A field is compared with its declared default, never with what `__post_init__` would make of that. The
    record is therefore rebuilt from the very arguments that its full form would give.
    """
    return _compactor(type(record))(record)  # type: ignore[arg-type]


@cache
def _compactor(record: type) -> Compactor:
    """Compiles one `if` for each field. Like `projection`, that runs far faster than a loop over them."""
    declared = {field.name: field for field in fields(record)}
    scope: dict[str, Any] = {"nested": _nested}
    lines = ["def compactor(record):", "written = {}"]
    for name, member in members(record).items():
        field, shape = declared[member.attribute], member.shape
        default = field.default if field.default_factory is MISSING else field.default_factory()
        scope[f"default_{field.name}"] = default
        if member.required:
            differs = "True"
        elif default is None:
            differs = "value is not None"
        else:
            differs = "value" if default == [] else f"value != default_{field.name}"
        written = "nested(value)" if shape.innermost.is_record else "value"
        lines += [f"value = record.{field.name}", f"if {differs}: written[{name!r}] = {written}"]
    exec("\n    ".join([*lines, "return written"]), scope)
    compactor: Compactor = scope["compactor"]
    return compactor


def _nested(value: object) -> object:
    if isinstance(value, list):
        return [_nested(item) for item in value]
    return None if value is None else compact(value)
