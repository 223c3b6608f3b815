"""Saving against exhaustion, and recovering from it.

A `THIRST` effect counts the levels that came from thirst, because while any remain, thirst brings two more.
"""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.creature.effects import effects_of, upsert_effect
from resolvers.jad.creature.vitality import remove_exhaustion
from schema.jad.checks.rolls import RollOptions
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Ability, Circumstance


def exhaustion_save(creature: Creature, options: RollOptions | None) -> d20.D20Test:
    """Builds the Constitution save against gaining exhaustion."""
    test = d20.save_test(creature, Ability.CONSTITUTION, "exhaustion", options)
    test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
    return test


def ease_exhaustion(creature: Creature, context: RuleContext) -> int:
    """Removes a level, if one may go, and returns how many went. Those that came from thirst go last."""
    removed = remove_exhaustion(creature, 1, context)
    if effects_of(creature, EffectKind.THIRST):
        set_thirst_levels(creature, thirst_levels(creature))
    return removed


def thirst_levels(creature: Creature) -> int:
    """Counts the levels from thirst: no more than the creature has, less those that something else holds."""
    counted = sum(effect.amount or 1 for effect in effects_of(creature, EffectKind.THIRST))
    held = sum(effect.exhaustion for effect in creature.effects if effect.kind is not EffectKind.THIRST)
    return max(min(counted, creature.exhaustion - held), 0)


def set_thirst_levels(creature: Creature, levels: int) -> None:
    creature.effects = [effect for effect in creature.effects if effect.kind is not EffectKind.THIRST]
    if levels:
        upsert_effect(creature, Effect(kind=EffectKind.THIRST, amount=levels))
