"""Getting spent resources back."""

from enum import auto

from schema.drd2.characters import Hero
from schema.drd2.payments import LedgerEntry, Split
from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.records import Term, record


class Recovery(Term):
    """A comfortable night with no watch to keep, any worse rest, or acting on one's trait."""

    GOOD_REST = auto()
    POOR_REST = auto()
    TRAIT = auto()


@record
class RecoverRequest(Request):
    """A hero who rests, or is true to their nature."""

    id: Id | None = None
    """Names the hero in the ledger and the steps."""
    hero: Hero
    """Who recovers."""
    kind: Recovery
    """How: it gives back all resources, 3 or 1."""
    split: Split | None = None
    """Which resources come back. Needed only when the player has a choice."""


@record
class RecoverResult:
    """The hero, refreshed."""

    recovered: int
    """How many resources came back."""
    hero: Hero
    """The hero afterwards."""
    ledger: list[LedgerEntry]
    """What came back, by attribute."""
