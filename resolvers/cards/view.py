"""What a player may see of their cards."""

from resolvers.cards.examples import STATE
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.cards.state import DeckKind, State, View, ViewRequest, ViewResult


@operation(example={"state": STATE})
def view(request: ViewRequest, context: RuleContext) -> ViewResult:
    """Gives the player's hand and the sizes of the piles. The whole answer is safe to pass on to them."""
    state = request.state
    if hand := state.stamina.hand + state.magic.hand:
        context.step("cards.hand", state.id, count=len(hand), cards=hand)
    for kind in DeckKind:
        context.step("cards.deck-size", state.id, deck=kind, count=len(state.piles(kind).deck))
    return ViewResult(view=player_view(state))


def player_view(state: State) -> View:
    """The hand and the counters, with a count in place of every card that lies face down."""
    stamina, magic = state.stamina, state.magic
    hit_points = len(stamina.deck) + len(stamina.hand)
    return View(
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
        next_sitting_at=state.next_sitting_at,
    )
