"""A character's cards as the game master holds them, and as the player may see them."""

from collections import Counter
from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.cards.pack import Card, Cards, Jokers, RankValues, pack
from schema.engine.envelope import Request
from schema.engine.scalars import MAX_AMOUNT, Id, distinct
from schema.records import Term, record, state
from schema.refusals import Refusal

CARDS_PER_ENDURANCE = 3
MINUTES_BETWEEN_SITTINGS = 24 * 60

Score = Annotated[int, Field(ge=1, le=100)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
GameTime = Annotated[int, Field(ge=0, le=1_000_000_000)]


class DeckKind(Term):
    """One of a character's two decks."""

    STAMINA = auto()
    MAGIC = auto()


@record
class Piles:
    """Where the cards of one deck are."""

    deck: Cards = field(default_factory=list)
    """Face down, the top card first."""
    hand: Cards = field(default_factory=list)
    """Drawn and not yet played."""
    discards: Cards = field(default_factory=list)
    """Played or lost to damage, the latest last."""

    @property
    def cards(self) -> list[Card]:
        return self.deck + self.hand + self.discards


@state
class State:
    """One character's cards and counters. It shows the face-down cards, so keep it from the player."""

    id: Id | None = None
    """Names the character in steps and rolls."""
    endurance: Score
    """Odolnost: a third of the stamina cards, and the most energy."""
    endurance_bonus: Bonus | None = None
    """The bonus for Odolnost. Needed to refresh stamina in a fight."""
    magic_score: Score
    """The score of the attribute that the magic deck was built on."""
    jokers: Jokers = 0
    """How many jokers the pack has."""
    values: RankValues = field(default_factory=list)
    """Values that replace the usual 2 to 14, or give the jokers one."""
    stamina: Piles
    """The stamina cards."""
    magic: Piles
    """The magic cards."""
    leftover: Cards = field(default_factory=list)
    """Dealt to neither deck, and held by the storyteller."""
    removed: Cards = field(default_factory=list)
    """Put out of the game for good."""
    energy: Annotated[int, Field(ge=0, le=100)]
    """Energie, which pays for refreshing stamina."""
    lives: Amount | None = None
    """Životy, which take the damage that stamina cannot. Null if the client counts them itself."""
    scars: Amount = 0
    """How many scars (Šrámy) the character has taken."""
    fight_id: Id | None = None
    """The last fight in which stamina was refreshed."""
    fight_refreshes: Amount = 0
    """How often it was refreshed in that fight."""
    last_sitting_at: GameTime | None = None
    """The game minute at which the last meditation or ritual began."""

    def __post_init__(self) -> None:
        distinct((given.rank for given in self.values), self, "values")
        if self.energy > self.endurance:
            raise Refusal("cards.too-much-energy", self, "energy", endurance=self.endurance)
        whole = pack(self.jokers)
        held = Counter(self.stamina.cards + self.magic.cards + self.leftover + self.removed)
        if doubled := [card for card, count in held.items() if count > 1]:
            raise Refusal("cards.doubled-card", self, cards=doubled)
        if lost := [card for card in whole if card not in held]:
            raise Refusal("cards.lost-card", self, cards=lost)
        if len(held) > len(whole):
            raise Refusal("cards.foreign-card", self, "jokers", cards=[c for c in held if c not in whole])
        stamina = CARDS_PER_ENDURANCE * self.endurance
        self._expect_size(DeckKind.STAMINA, stamina)
        self._expect_size(DeckKind.MAGIC, min(self.magic_score, len(whole) - stamina))

    def _expect_size(self, kind: DeckKind, size: int) -> None:
        if (count := len(self.piles(kind).cards)) != size:
            raise Refusal("cards.wrong-size", self, kind.lower(), deck=kind, size=size, count=count)

    def piles(self, kind: DeckKind) -> Piles:
        return self.stamina if kind is DeckKind.STAMINA else self.magic

    @property
    def exhausted(self) -> bool:
        return not self.energy and not self.stamina.deck

    @property
    def next_sitting_at(self) -> int | None:
        """The game minute from which the next meditation or ritual is allowed, if there has been one."""
        return None if self.last_sitting_at is None else self.last_sitting_at + MINUTES_BETWEEN_SITTINGS


@record
class View:
    """What the player may know: their hand, and counts of everything else."""

    stamina_cards: int
    """Cards in the stamina deck."""
    stamina_hand: list[Card]
    """Stamina cards in the hand."""
    stamina_discards: int
    """Stamina cards played or lost."""
    magic_cards: int
    """Cards in the magic deck."""
    magic_hand: list[Card]
    """Magic cards in the hand."""
    magic_discards: int
    """Magic cards played."""
    hit_points: int
    """Stamina cards in the deck and the hand: the damage that can be taken before lives are."""
    energy: int
    """Energy left."""
    lives: int | None
    """Lives left, if the state counts them."""
    scars: int
    """How many scars (Šrámy) the character has taken."""
    exhausted: bool
    """Totally exhausted: the stamina deck is empty and no energy is left to refresh it."""
    can_act: bool
    """Has a stamina card to draw or play, and is not exhausted."""
    next_sitting_at: int | None
    """The game minute from which a meditation or ritual is allowed again; null if there has been none."""


@record
class StateRequest(Request):
    """A request about one character's cards."""

    state: State
    """As the last answer gave it."""


@record
class StateResult:
    """The cards afterwards, for the game master and for the player."""

    state: State
    """To send with the next request. It shows the face-down cards."""
    view: View
    """The part to show to the player."""


@record
class ViewRequest(StateRequest):
    """The cards to show to their player."""


@record
class ViewResult:
    """The player's view alone, without the state."""

    view: View
    """The part to show to the player."""
