"""Compiles the reading of a record's fields into one expression.

It is the hottest loop of both transports, and a dictionary display runs some three times faster than a
comprehension over getters. dataclasses makes its `__init__` the same way.
"""

from collections.abc import Callable, Iterable
from typing import Any

Getter = Callable[..., Any]
"""Takes a record, and in a GraphQL plan also the execution that it is read for."""


def projection(fields: Iterable[tuple[str, str | Getter]]) -> Getter:
    """Makes a function from a record to a dictionary, whose keys get an attribute or a getter's result.

    Keys may be a client's aliases, so they are passed as values and never enter the source.
    """
    scope: dict[str, Any] = {}
    entries = []
    for place, (key, source) in enumerate(fields):
        scope[f"k{place}"] = key
        if isinstance(source, str):
            entries.append(f"k{place}: record.{source}")
        else:
            scope[f"f{place}"] = source
            entries.append(f"k{place}: f{place}(record, run)")
    project: Getter = eval(f"lambda record, run=None: {{{', '.join(entries)}}}", scope)
    return project
