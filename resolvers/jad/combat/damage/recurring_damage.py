"""Regeneration, and the damage that an effect deals on each of its bearer's turns."""

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage, counts_hit_points
from resolvers.jad.combat.damage.rolls import DamageRollMode, roll_damage
from resolvers.jad.combat.damage.setting import FightSetting
from resolvers.jad.creature.custom_effects import custom_effects
from resolvers.jad.creature.vitality import (
    hit_points,
    is_dead,
    kill,
    max_hit_points,
    restore_hit_points,
)
from schema.jad.combat.damage.hit_points import Harm
from schema.jad.creature import Creature
from schema.jad.effects import EachTurn, Effect
from schema.jad.terms import Status


def apply_turn_effects(
    creature: Creature, turn_end: bool, setting: FightSetting, context: RuleContext
) -> list[Harm]:
    """Deals and heals what the creature's effects bring at this end of its turn."""
    harms = []
    for effect in custom_effects(creature):
        each_turn = effect.each_turn
        if each_turn is None or each_turn.at_turn_end != turn_end or is_dead(creature):
            continue
        if each_turn.healing and counts_hit_points(creature):
            _regenerate(creature, effect, each_turn, context)
        if each_turn.damage and not is_dead(creature):
            context.step("jad.effect-harms", creature.id, effect=effect.name)
            mode = DamageRollMode(average=setting.average_damage)
            rolled = roll_damage(each_turn.damage, context, effect.source_id, mode)
            hit = HitDetails(effect.source_id, underwater=setting.underwater, merciless=True)
            harms.append(apply_damage(creature, rolled, context, hit=hit))
    return harms


def _regenerate(creature: Creature, effect: Effect, each_turn: EachTurn, context: RuleContext) -> None:
    """Heals by an effect, unless damage has stopped it. Then one who is down and relies on it dies."""
    stopped, each_turn.stopped = each_turn.stopped, False
    down = creature.status is not Status.CONSCIOUS
    if stopped:
        context.step("jad.no-regeneration", creature.id, effect=effect.name)
        if down and each_turn.revives:
            kill(creature, "jad.dies", context)
    elif (
        each_turn.healing
        and (each_turn.revives or not down)
        and hit_points(creature) < max_hit_points(creature)
    ):
        amount = context.roll(each_turn.healing, "healing", creature.id)
        context.step("jad.effect-heals", creature.id, effect=effect.name, amount=amount)
        restore_hit_points(creature, amount, context)
