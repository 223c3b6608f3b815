"""When effects run out, and whose turn comes next."""

from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.effects import end_effects
from resolvers.jad.creature.status_rules import has
from resolvers.jad.creature.vitality import is_dead
from schema.jad.combat.turns import TurnBoundary, TurnEndRequest
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.refusals import Refusal

_STARTS = (Until.OWN_TURN_START, Until.SOURCE_TURN_START)
_ENDS = (Until.OWN_TURN_END, Until.SOURCE_TURN_END)
# These follow the creature's own turn under every system of initiative.
_WITH_THE_TURN = (EffectKind.REACTION_SPENT, EffectKind.SURPRISED)


def pass_boundary(request: TurnBoundary, start: bool, context: RuleContext) -> list[Effect]:
    """Counts down everyone's effects. Returns those of the creature whose turn it is that ended."""
    actor, (own, source) = request.creature, _STARTS if start else _ENDS

    def expire(bearer: Creature) -> list[Effect]:
        for effect in bearer.effects:
            # Under initiative dice, the last of the turns' ends is left to the end of the next round.
            counts = (
                not request.initiative_dice
                or effect.kind in _WITH_THE_TURN
                or (not start and effect.turns > 1)
            )
            mine = effect.until is own and bearer is actor
            caused = effect.until is source and effect.source_id == actor.id
            if counts and (mine or caused):
                effect.turns -= 1
            elif effect.until is Until.THIS_TURN_END:
                effect.turns = 0
        return _run_out(bearer, context)

    ended = expire(actor)
    for other in request.others:
        expire(other)
    return ended


def pass_over(bearer: Creature, dead_ids: Collection[str], context: RuleContext) -> list[Effect]:
    """The dead take no turn, but what they caused runs out as their place in the order goes by."""
    for effect in bearer.effects:
        if effect.until in (Until.SOURCE_TURN_START, Until.SOURCE_TURN_END) and effect.source_id in dead_ids:
            effect.turns -= 1
    return _run_out(bearer, context)


def pass_round(bearer: Creature, initiative_dice: bool, context: RuleContext) -> list[Effect]:
    """Under initiative dice, a turn's start means the round's end, and a turn's end the next round's."""
    for effect in bearer.effects:
        by_rounds = initiative_dice and effect.kind not in _WITH_THE_TURN
        if effect.until is Until.ROUND_END or (by_rounds and effect.until in _STARTS):
            effect.turns -= 1
        elif by_rounds and effect.until in _ENDS:
            effect.until = Until.ROUND_END
    return _run_out(bearer, context)


def _run_out(bearer: Creature, context: RuleContext) -> list[Effect]:
    ended = end_effects(bearer, lambda effect: not effect.turns, context)
    for effect in ended:
        effect.turns = 1
    return ended


class Succession(NamedTuple):
    order: list[str]
    next_actor_id: str | None
    ends_round: bool
    passed_over: list[str]
    """The dead whose places lie before the next turn."""


def advance(request: TurnEndRequest) -> Succession:
    """Nobody gains a second turn in a round by being moved to its end."""
    actor, order = request.creature.id, request.order
    if not order:
        return Succession([], None, request.ends_round, [])
    if actor is None or actor not in order:
        raise Refusal("jad.not-in-order", request, "order")
    everyone = [request.creature, *request.others]
    dead = {one.id for one in everyone if is_dead(one)}
    last = {one.id for one in everyone if has(one, EffectKind.ACTS_LAST) and not request.initiative_dice}
    place = order.index(actor) + 1
    upcoming = sorted(order[place:], key=last.__contains__)
    order, ends_round = order[:place] + upcoming, dead.issuperset(upcoming)
    if ends_round:
        order.sort(key=last.__contains__)
        upcoming += [] if request.initiative_dice else order
    following = next((one for one in upcoming if one not in dead), None)
    passed_over = [] if request.initiative_dice else list(takewhile(dead.__contains__, upcoming))
    return Succession(order, following, ends_round, passed_over)
