"""Tells the client about options of a request that had no effect."""

from collections.abc import Iterable

from resolvers.engine.context import RuleContext
from schema.records import camel


def note_ignored(
    record: object, fields: Iterable[str], reason: str, context: RuleContext, actor: str | None = None
) -> None:
    """Adds a step for each of these fields that is set. `reason` is the text that ends its sentence."""
    for field in fields:
        if getattr(record, field):
            context.step("jad.field-ignored", actor, field=camel(field), reason=context.text(reason))
