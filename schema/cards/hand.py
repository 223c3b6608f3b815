"""Drawing and playing."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.cards.pack import MAX_JOKERS, PACK_SIZE, Card, Cards, RankValues
from schema.cards.state import DeckKind, StateRequest, StateResult
from schema.engine.scalars import distinct
from schema.records import record


@record
class DrawRequest(StateRequest):
    """Cards to take into the hand."""

    deck: DeckKind = DeckKind.STAMINA
    """From which deck."""
    count: Annotated[int, Field(ge=1, le=PACK_SIZE + MAX_JOKERS)] = 1
    """How many."""


@record
class DrawResult(StateResult):
    """What was drawn."""

    drawn: list[Card]
    """In the order drawn."""


@record
class PlayRequest(StateRequest):
    """Cards to play from the hand."""

    cards: Annotated[Cards, Field(min_length=1)]
    """Stamina cards, magic cards or both."""
    values: RankValues = field(default_factory=list)
    """Values for this play only, which come before those of the state."""

    def __post_init__(self) -> None:
        distinct((given.rank for given in self.values), self, "values")


@record
class PlayedCard:
    """A card that was played."""

    card: Card
    """The card."""
    deck: DeckKind
    """The deck that it belongs to."""
    value: int
    """What it is worth."""


@record
class PlayResult(StateResult):
    """What the cards are worth."""

    played: list[PlayedCard]
    """In the order given."""
    total: int
    """The sum of their values."""
