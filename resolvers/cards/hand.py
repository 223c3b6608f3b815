"""Drawing and playing."""

from resolvers.cards.examples import STATE
from resolvers.cards.piles import absent, shown, values_of
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.cards.hand import DrawRequest, DrawResult, PlayedCard, PlayRequest, PlayResult
from schema.cards.state import DeckKind
from schema.refusals import Refusal


@operation(example={"state": STATE, "count": 2}, followed_by=["play", "draw"])
def draw(request: DrawRequest, context: RuleContext) -> DrawResult:
    """Draws from the stamina or magic deck. With no energy left, the last stamina card exhausts totally."""
    state, count = request.state, request.count
    piles, tiring = state.piles(request.deck), request.deck is DeckKind.STAMINA
    if tiring and state.exhausted:
        raise Refusal("cards.is-exhausted", state, "energy")
    if count > len(piles.deck):
        raise Refusal("cards.too-few-cards", request, "count", deck=request.deck, left=len(piles.deck))
    drawn, piles.deck = piles.deck[:count], piles.deck[count:]
    piles.hand += drawn
    context.step("cards.draw", state.id, deck=request.deck, cards=drawn, left=len(piles.deck))
    if tiring and state.exhausted:
        context.step("cards.exhausted", state.id)
    return DrawResult(**vars(shown(state)), drawn=drawn)


@operation(
    example={"state": STATE, "cards": ["ACE_OF_CLUBS", "SIX_OF_DIAMONDS"]}, followed_by=["draw", "play"]
)
def play(request: PlayRequest, context: RuleContext) -> PlayResult:
    """Plays cards from the hand onto their decks' discards, and gives their value."""
    state = request.state
    if missing := absent(request.cards, state.stamina.hand + state.magic.hand, request, "cards"):
        raise Refusal("cards.not-in-hand", request, "cards", cards=missing)
    values, played = values_of(state, request.values), []
    for card in request.cards:
        kind = DeckKind.STAMINA if card in state.stamina.hand else DeckKind.MAGIC
        if kind is DeckKind.STAMINA and state.exhausted:
            raise Refusal("cards.is-exhausted", state, "energy")
        if card.rank not in values:
            raise Refusal("cards.joker-needs-value", request, "values")
        state.piles(kind).hand.remove(card)
        state.piles(kind).discards.append(card)
        played.append(PlayedCard(card=card, deck=kind, value=values[card.rank]))
    total = sum(card.value for card in played)
    context.step("cards.play", state.id, cards=request.cards, total=total)
    return PlayResult(**vars(shown(state)), played=played, total=total)
