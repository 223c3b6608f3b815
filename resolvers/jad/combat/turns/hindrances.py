"""Explaining what keeps a creature from its full turn."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.actions import obstacle
from resolvers.jad.creature.condition_rules import ExhaustionLevel
from resolvers.jad.creature.effects import causes
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.movement.mobility import warn_of_fall
from schema.jad.creature import Creature
from schema.jad.terms import ActionKind, Load
from schema.records import Term


def explain_speed(creature: Creature, speed: int, context: RuleContext, load: Load = Load.LIGHT) -> None:
    """Names what has lowered the creature's speed on foot, if anything has."""
    warn_of_fall(creature, context)
    if speed == creature.speed or is_dead(creature):
        return
    sources: list[Term] = [] if load is Load.LIGHT else [load]
    if creature.exhaustion:
        sources.append(list(ExhaustionLevel)[creature.exhaustion - 1])
    sources += causes(creature, lambda row: row.immobile or row.halves_speed)
    context.step("jad.slowed-by", creature.id, speed=speed, sources=sources)


def explain_lost_actions(creature: Creature, context: RuleContext) -> None:
    """Names the kinds of action that the creature has lost, with the cause of each."""
    lost: dict[Term, list[ActionKind]] = {}
    for kind in ActionKind:
        if not is_dead(creature) and (cause := obstacle(creature, kind)):
            lost.setdefault(cause, []).append(kind)
    for cause, kinds in lost.items():
        # An injury's failed save has said so already.
        if not any(effect.kind is cause and effect.from_injury for effect in creature.effects):
            context.step("jad.actions-lost", creature.id, actions=kinds, cause=cause)
