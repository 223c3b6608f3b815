"""Whose turn comes next, and what runs out on the way to it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.turns.durations import count_down_at_round_end, count_down_for_dead
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.vitality import is_dead
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind


class NextTurn(NamedTuple):
    """What follows a turn."""

    ends_round: bool
    skipped_ids: Sequence[str] = ()
    """The dead whose places lie before the next turn."""
    actor_id: str | None = None
    """None if all are dead, or if initiative dice must be rolled anew."""
    order: Sequence[str] = ()
    reordered: bool = False


def acting_last(creatures: Sequence[Creature]) -> set[str | None]:
    """The ids of those whom an effect or an injury sends to the end of the order."""
    return {one.id for one in creatures if (one.effects or one.injuries) and has(one, EffectKind.ACTS_LAST)}


def find_next_turn(
    order: Sequence[str], actor_id: str, creatures: Sequence[Creature], initiative_dice: bool
) -> NextTurn:
    """Finds the turn after the actor's, and changes nothing.

    Whoever must act last is moved to the end of the order, but gains no second turn in a round by it.
    """
    dead = {one.id for one in creatures if is_dead(one)}
    last = set() if initiative_dice else acting_last(creatures)
    place = order.index(actor_id) + 1
    upcoming = sorted(order[place:], key=last.__contains__)
    new_order, ends_round = [*order[:place], *upcoming], dead.issuperset(upcoming)
    if ends_round:
        new_order.sort(key=last.__contains__)
        upcoming += [] if initiative_dice else new_order
    following = next((one for one in upcoming if one not in dead), None)
    skipped = list(takewhile(dead.__contains__, upcoming))
    return NextTurn(ends_round, skipped, following, new_order, new_order != list(order))


def pass_to_next_turn(
    next_turn: NextTurn, creatures: Sequence[Creature], context: RuleContext, initiative_dice: bool
) -> list[list[Effect]]:
    """Lets the places of the dead and the end of the round go by. Returns what ended on each creature."""
    if next_turn.ends_round:
        context.step("jad.round-ends")
    if next_turn.reordered:
        context.step("jad.order", order=next_turn.order)
    dead_ids = () if initiative_dice else next_turn.skipped_ids

    def expire(bearer: Creature) -> list[Effect]:
        ended = count_down_for_dead(bearer, dead_ids, context) if dead_ids else []
        if next_turn.ends_round:
            ended += count_down_at_round_end(bearer, initiative_dice, context)
        return ended

    return [expire(creature) if creature.effects else [] for creature in creatures]
