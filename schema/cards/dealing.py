"""Making the two decks."""

from dataclasses import field
from enum import auto

from schema.cards.pack import Card, Cards, Jokers, RankValues
from schema.cards.state import Amount, Bonus, Score, StateRequest, StateResult
from schema.engine.envelope import Request
from schema.engine.scalars import Id, distinct
from schema.records import Term, record


class MagicAttribute(Term):
    """An attribute that a magic deck may be built on."""

    INTELLIGENCE = auto()
    WISDOM = auto()


@record
class DealRequest(Request):
    """The attributes that size a character's decks."""

    endurance: Score
    """Odolnost: each point gives three stamina cards and one energy."""
    intelligence: Score | None = None
    """The Intelligence score (Inteligence). Needed unless the player picks Wisdom."""
    wisdom: Score | None = None
    """The Wisdom score (Moudrost). Needed unless the player picks Intelligence."""
    magic_attribute: MagicAttribute | None = None
    """The player's pick of the attribute that sizes the magic deck. Without it, the higher."""
    endurance_bonus: Bonus | None = None
    """The bonus for Odolnost, which refreshing stamina in a fight will need."""
    lives: Amount | None = None
    """Životy, if the state should count them."""
    scars: Amount = 0
    """Šrámy that the character already has."""
    jokers: Jokers = 0
    """Jokers added to the 52 cards: the black one first."""
    values: RankValues = field(default_factory=list)
    """Values that replace the usual 2 to 14 (the ace), or give the jokers one."""
    id: Id | None = None
    """Names the character in steps and rolls."""

    def __post_init__(self) -> None:
        distinct((given.rank for given in self.values), self, "values")


@record
class DealResult(StateResult):
    """The new decks."""

    magic_attribute: MagicAttribute
    """What the magic deck is built on."""
    magic_short: int
    """How many cards the magic deck lacks because the pack ran out."""


@record
class StorytellerSwapRequest(StateRequest):
    """The storyteller's exchange after dealing. With no cards named, it only makes a suggestion."""

    returned: Cards = field(default_factory=list)
    """Leftover cards that the storyteller gives back into the magic deck."""
    removed: Cards = field(default_factory=list)
    """As many cards of the magic deck, which the player gives up for good."""


@record
class Suggestion:
    """An exchange in the shape that the request takes. It names face-down cards."""

    returned: list[Card]
    """The highest leftover cards, from the best, as long as each beats the card that it would replace."""
    removed: list[Card]
    """The lowest cards of the magic deck, from the worst."""


@record
class StorytellerSwapResult(StateResult):
    """The decks after the exchange."""

    suggestion: Suggestion
    """The exchange that would now improve the magic deck most."""
