"""What every rule does with cards: value them, find them, shuffle them, and show them to the player."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from schema.cards.pack import Card, Rank, RankValue
from schema.cards.state import DeckKind, State, StateResult, View
from schema.refusals import Refusal

MINUTES_BETWEEN_SITTINGS = 24 * 60


@dataclass(frozen=True)
class ValueRow:
    code: Rank
    value: int


USUAL_VALUES = dict(zip(Rank, range(2, 15), strict=False))
VALUES_TABLE = Table("values", [ValueRow(*row) for row in USUAL_VALUES.items()])


def values_of(state: State, overrides: Sequence[RankValue] = ()) -> dict[Rank, int]:
    return USUAL_VALUES | {given.rank: given.value for given in (*state.values, *overrides)}


def worth(card: Card, values: dict[Rank, int]) -> float:
    """For ranking cards only: a joker that has been given no value is the best."""
    return values.get(card.rank, inf)


def absent(cards: list[Card], pile: list[Card], record: object, field: str) -> list[Card]:
    """Those of the named cards that the pile lacks. Naming one twice is refused."""
    if twice := [card for card, count in Counter(cards).items() if count > 1]:
        raise Refusal("cards.named-twice", record, field, cards=twice)
    return [card for card in cards if card not in pile]


def without(pile: list[Card], cards: list[Card]) -> list[Card]:
    return [card for card in pile if card not in cards]


def shuffle_deck(state: State, kind: DeckKind, context: RuleContext) -> None:
    """It starts from the order of the pack, so that anyone with the cards and the seed can check it."""
    piles = state.piles(kind)
    in_order = [card for card in Card if card in piles.deck]
    piles.deck = context.shuffle(in_order, f"shuffle-{kind.lower()}", state.id)


def refresh(state: State, kind: DeckKind, context: RuleContext) -> None:
    piles = state.piles(kind)
    piles.deck, piles.hand, piles.discards = piles.cards, [], []
    shuffle_deck(state, kind, context)
    context.step("cards.refreshed", state.id, deck=kind, count=len(piles.deck))


def next_sitting_at(state: State) -> int | None:
    return None if state.last_sitting_at is None else state.last_sitting_at + MINUTES_BETWEEN_SITTINGS


def shown(state: State) -> StateResult:
    stamina, magic = state.stamina, state.magic
    hit_points = len(stamina.deck) + len(stamina.hand)
    view = View(
        stamina_cards=len(stamina.deck),
        stamina_hand=stamina.hand,
        stamina_discards=len(stamina.discards),
        magic_cards=len(magic.deck),
        magic_hand=magic.hand,
        magic_discards=len(magic.discards),
        hit_points=hit_points,
        energy=state.energy,
        lives=state.lives,
        scars=state.scars,
        exhausted=state.exhausted,
        can_act=hit_points > 0 and not state.exhausted,
        next_sitting_at=next_sitting_at(state),
    )
    return StateResult(state=state, view=view)
