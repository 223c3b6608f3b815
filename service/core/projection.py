"""Compiles the reading of a record's fields into one expression.

It is the hottest loop of both transports, and a dictionary display runs some three times faster than a
comprehension over getters. dataclasses makes its `__init__` the same way.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

Getter = Callable[..., Any]
"""Takes a record, and in a GraphQL plan also the execution that it is read for."""


class Rows(NamedTuple):
    """A list of records that is read in the same expression, without a call for each."""

    attribute: str
    fields: "Fields"


Fields = Iterable[tuple[str, str | Rows | Getter]]


def projection(fields: Fields) -> Getter:
    """Makes a function from a record to a dictionary, given where each key's value comes from."""
    getters: dict[str, Getter] = {}

    def display(fields: Fields) -> str:
        # A key may be a client's alias, so it enters the source only as a literal.
        return "{" + ", ".join(f"{key!r}: {value(source)}" for key, source in fields) + "}"

    def value(source: str | Rows | Getter) -> str:
        if isinstance(source, str):
            return f"record.{source}"
        if isinstance(source, Rows):
            return f"[{display(source.fields)} for record in record.{source.attribute}]"
        getters[name := f"get{len(getters)}"] = source
        return f"{name}(record, run)"

    project: Getter = eval(f"lambda record, run=None: {display(fields)}", getters)
    return project
