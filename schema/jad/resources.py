"""What a creature spends and gets back."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id, Name
from schema.jad.terms import Count
from schema.records import Term, record
from schema.refusals import Refusal

SlotLevel = Annotated[int, Field(ge=1, le=9)]


@record
class Stock:
    """Something that is spent and comes back with rest."""

    total: Count
    """How many the creature has when rested."""
    spent: Count = 0
    """How many of them are used up."""

    def __post_init__(self) -> None:
        _require_within_total(self)


@record
class HitDice(Stock):
    """Hit dice (Kostky obnovy) of one size."""

    sides: Annotated[int, Field(ge=2, le=100)]
    """The size of the die."""


@record
class SpellSlots(Stock):
    """Spell slots of one level."""

    level: SlotLevel
    """The slots' level."""
    pact: bool = False
    """Slots of pact magic come back after a short rest."""


@record
class SpellPoints:
    """Magická energie: the variant in which a caster pays points for each slot as it is needed."""

    total: Annotated[int, Field(ge=0, le=1000)]
    """How many the caster has when rested."""
    highest_level: SlotLevel
    """The highest slot that it can make."""
    spent: Annotated[int, Field(ge=0, le=1000)] = 0
    """How many of them are used up."""
    high_levels_used: Annotated[list[SlotLevel], Field(max_length=4)] = field(default_factory=list)
    """The slots of the sixth level and above that it has made. It can make each once between long rests."""

    def __post_init__(self) -> None:
        _require_within_total(self)


class Recovery(Term):
    """When a resource comes back in full. What a short rest brings back, a long one does too."""

    TURN_START = auto()
    RECHARGE = auto()
    SHORT_REST = auto()
    LONG_REST = auto()
    NEVER = auto()


@record
class Resource(Stock):
    """Counted uses, such as those of a rage, a breath or legendary actions."""

    id: Id
    """What the creature's actions call it."""
    name: Name | None = None
    """What steps call it. If left out, its id."""
    recovery: Recovery = Recovery.LONG_REST
    """When it comes back. For `RECHARGE`, a k6 is rolled as each of the creature's turns starts."""
    recharge_on: Annotated[int, Field(ge=1, le=6)] = 5
    """The lowest face that recharges it."""
    passes_save: bool = False
    """A use turns a failed save into a success, as legendary resistance does."""


def _require_within_total(stock: Stock | SpellPoints) -> None:
    if stock.spent > stock.total:
        raise Refusal("jad.spent-over-total", stock, "spent", spent=stock.spent, total=stock.total)
