"""Drawing and playing."""

from resolvers.cards.examples import STATE
from resolvers.cards.piles import rank_values, require_among
from resolvers.cards.view import player_view
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.cards.hand import DrawRequest, DrawResult, PlayedCard, PlayRequest, PlayResult
from schema.cards.state import DeckKind
from schema.refusals import Refusal


@operation(example={"state": STATE, "count": 2}, followed_by=["play", "draw"])
def draw(request: DrawRequest, context: RuleContext) -> DrawResult:
    """Draws from the stamina or magic deck. With no energy left, the last stamina card exhausts totally."""
    state, count = request.state, request.count
    piles, is_stamina = state.piles(request.deck), request.deck is DeckKind.STAMINA
    if is_stamina and state.exhausted:
        raise Refusal("cards.is-exhausted", state, "energy")
    if count > len(piles.deck):
        raise Refusal("cards.too-few-cards", request, "count", deck=request.deck, left=len(piles.deck))
    drawn, piles.deck = piles.deck[:count], piles.deck[count:]
    piles.hand += drawn
    context.step("cards.draw", state.id, deck=request.deck, count=count, cards=drawn, left=len(piles.deck))
    if is_stamina and state.exhausted:
        context.step("cards.exhausted", state.id)
    return DrawResult(state=state, view=player_view(state), drawn=drawn)


@operation(
    example={"state": STATE, "cards": ["ACE_OF_CLUBS", "SIX_OF_DIAMONDS"]}, followed_by=["draw", "play"]
)
def play(request: PlayRequest, context: RuleContext) -> PlayResult:
    """Plays cards from the hand onto their decks' discards, and gives their value."""
    state = request.state
    require_among(request.cards, state.stamina.hand + state.magic.hand, "cards.not-in-hand", request, "cards")
    values, played = rank_values(state, request.values), []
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
    context.step("cards.play", state.id, count=len(played), cards=request.cards, total=total)
    ranks = {card.rank for card in request.cards}
    if unplayed := [given.rank for given in request.values if given.rank not in ranks]:
        context.step("cards.values-ignored", state.id, ranks=unplayed)
    return PlayResult(state=state, view=player_view(state), played=played, total=total)
