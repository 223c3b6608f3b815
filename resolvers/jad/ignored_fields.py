"""Tells the client about options of a request that had no effect."""

from collections.abc import Callable, Iterable
from dataclasses import MISSING, fields
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any

from resolvers.engine.context import RuleContext
from schema.jad.checks.rolls import RollOptions
from schema.records import camel, field_names

ROLL_OPTIONS = field_names(RollOptions)


def note_ignored(
    record: object,
    fields: Iterable[str],
    reason: str,
    context: RuleContext,
    actor: str | None = None,
    path: str = "",
) -> None:
    """Adds a step for each of these fields that is not at its default.

    `reason` is the text that ends its sentence, and `path` leads to a nested record, as `trouble.` does.
    """
    if not context.explain:
        return
    record_type: Any = type(record)
    defaults = _defaults(record_type)
    for field in fields:
        if getattr(record, field) != defaults[field]:
            context.step("jad.field-ignored", actor, field=path + camel(field), reason=context.text(reason))


def any_given(record: type, *fields: str) -> Callable[[object], bool]:
    """Makes a quick test of whether any of these fields is not at its default, to skip their notes."""
    values, defaults = attrgetter(*fields), itemgetter(*fields)(_defaults(record))
    return lambda request: bool(values(request) != defaults)


@cache
def _defaults(record: Any) -> dict[str, object]:
    return {
        member.name: member.default if member.default_factory is MISSING else member.default_factory()
        for member in fields(record)
    }
