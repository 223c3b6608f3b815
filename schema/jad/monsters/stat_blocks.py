"""A monster as a book or another service describes it."""

from typing import Annotated

from pydantic import AfterValidator, Field
from pydantic_core import to_json

from schema.engine.envelope import Request
from schema.engine.scalars import Json
from schema.jad.creature import Creature
from schema.records import record
from schema.refusals import Invalid

MAX_TEXT_LENGTH = 20_000
MAX_MONSTER_BYTES = 32 * 1024


def _within_size(monster: object) -> object:
    if len(to_json(monster)) > MAX_MONSTER_BYTES:
        raise Invalid("jad.monster-too-large", limit=MAX_MONSTER_BYTES)
    return monster


@record
class StatBlockRequest(Request):
    """One monster, as either `text` or `monster`."""

    text: Annotated[str, Field(min_length=1, max_length=MAX_TEXT_LENGTH)] | None = None
    """A stat block as Jeskyně a draci prints it: Markdown, or copied from a page or a PDF."""
    monster: Annotated[Json, AfterValidator(_within_size)] = None
    """A monster in the JSON of the 5e SRD API, of up to 32 KiB without its spacing."""


@record
class Unread:
    """A trait, an action or a part of one that did not become a rule."""

    name: str
    """The trait, action or line that it belongs to."""
    text: str
    """The words that were not read."""


@record
class StatBlockResult:
    """A monster that is ready for an encounter."""

    creature: Creature
    """Its figures, defenses, traits and actions."""
    unread: list[Unread]
    """What is left for the game master to apply, or to add to the creature by hand."""
