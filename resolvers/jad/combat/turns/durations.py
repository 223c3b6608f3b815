"""When effects run out."""

from collections.abc import Collection, Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.effects import end_effects
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until

_STARTS = (Until.OWN_TURN_START, Until.SOURCE_TURN_START)
_ENDS = (Until.OWN_TURN_END, Until.SOURCE_TURN_END)
# These follow the creature's own turn under every system of initiative.
_WITH_THE_TURN = (EffectKind.REACTION_SPENT, EffectKind.SURPRISED)


def count_down_at_turn(
    actor: Creature, others: Sequence[Creature], context: RuleContext, initiative_dice: bool, *, start: bool
) -> list[Effect]:
    """Counts down everyone's effects as the actor's turn starts or ends. Returns the actor's that ended."""
    own, source = _STARTS if start else _ENDS

    def expire(bearer: Creature) -> list[Effect]:
        for effect in bearer.effects:
            # Under initiative dice, the last of the turns' ends is left to the end of the next round.
            counts = not initiative_dice or effect.kind in _WITH_THE_TURN or (not start and effect.turns > 1)
            mine = effect.until is own and bearer is actor
            caused = effect.until is source and effect.source_id == actor.id
            if counts and (mine or caused):
                effect.turns -= 1
            elif effect.until is Until.THIS_TURN_END:
                effect.turns = 0
        return _end_expired(bearer, context)

    ended = expire(actor) if actor.effects else []
    for other in others:
        if other.effects:
            expire(other)
    return ended


def count_down_for_dead(bearer: Creature, dead_ids: Collection[str], context: RuleContext) -> list[Effect]:
    """Counts down what the dead caused, as their places in the order go by. Returns what ended."""
    for effect in bearer.effects:
        if effect.until in (Until.SOURCE_TURN_START, Until.SOURCE_TURN_END) and effect.source_id in dead_ids:
            effect.turns -= 1
    return _end_expired(bearer, context)


def count_down_at_round_end(bearer: Creature, initiative_dice: bool, context: RuleContext) -> list[Effect]:
    """Counts down a creature's effects as the round ends. Returns those that ended.

    Under initiative dice, a turn's start means the round's end, and a turn's end the next round's.
    """
    for effect in bearer.effects:
        by_rounds = initiative_dice and effect.kind not in _WITH_THE_TURN
        if effect.until is Until.ROUND_END or (by_rounds and effect.until in _STARTS):
            effect.turns -= 1
        elif by_rounds and effect.until in _ENDS:
            effect.until = Until.ROUND_END
    return _end_expired(bearer, context)


def _end_expired(bearer: Creature, context: RuleContext) -> list[Effect]:
    """Ends the effects that have no turns left. They are returned as valid state, which needs a turn."""
    ended = end_effects(bearer, lambda effect: not effect.turns, context)
    for effect in ended:
        effect.turns = 1
    return ended
