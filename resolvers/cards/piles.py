"""What every rule does with cards: value them, find them and shuffle them."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from schema.cards.pack import Card, Rank, RankValue
from schema.cards.state import DeckKind, State
from schema.refusals import Refusal

USUAL_VALUES = dict(zip(Rank, range(2, 15), strict=False))
VALUES_TABLE = Table.from_columns("values", code=USUAL_VALUES, value=USUAL_VALUES.values())


def rank_values(state: State, overrides: Sequence[RankValue] = ()) -> dict[Rank, int]:
    """What each rank is worth. The overrides come before the state's values, and those before the usual."""
    return USUAL_VALUES | {given.rank: given.value for given in (*state.values, *overrides)}


def sort_key(state: State) -> Callable[[Card], float]:
    """Orders cards by their value. A joker that has been given none is the best."""
    values = rank_values(state)
    return lambda card: values.get(card.rank, inf)


def require_among(
    cards: list[Card], pile: list[Card], rule: str, record: object, field: str, **details: object
) -> None:
    """Refuses a card that is named twice, and by `rule` those that the pile lacks."""
    if twice := [card for card, count in Counter(cards).items() if count > 1]:
        raise Refusal("cards.named-twice", record, field, cards=twice)
    if missing := without(cards, pile):
        raise Refusal(rule, record, field, cards=missing, **details)


def without(pile: list[Card], cards: list[Card]) -> list[Card]:
    return [card for card in pile if card not in cards]


def shuffle_deck(state: State, kind: DeckKind, context: RuleContext) -> None:
    """Shuffles the face-down cards. It starts from the pack's order, so anyone with the seed can check it."""
    piles = state.piles(kind)
    in_order = [card for card in Card if card in piles.deck]
    piles.deck = context.shuffle(in_order, f"shuffle-{kind.lower()}", state.id)


def refresh_deck(state: State, kind: DeckKind, context: RuleContext) -> None:
    """Shuffles the hand and the discards back into their deck."""
    piles = state.piles(kind)
    piles.deck, piles.hand, piles.discards = piles.cards, [], []
    shuffle_deck(state, kind, context)
    context.step("cards.refreshed", state.id, deck=kind, count=len(piles.deck))
