"""Damage that lowers its target's maximum of hit points too."""

from collections.abc import Iterable

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.dying import is_safe
from resolvers.jad.creature.effects import effects_of, upsert_effect
from resolvers.jad.creature.vitality import (
    is_dead,
    kill,
    max_hit_points,
    maximum_after_effects,
    restore_hit_points,
    store_hit_points,
)
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.actions import Drain
from schema.jad.combat.damage.hit_points import DamageTaken
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until, Weakening


def apply_drain(
    drain: Drain, user: Creature, target: Creature, taken: Iterable[DamageTaken], context: RuleContext
) -> None:
    """Lowers the target's maximum by the damage that it has taken, and may heal the user by as much."""
    amount = sum(part.dealt for part in taken if drain.type in (None, part.type))
    if amount and not is_dead(target):
        _lower_maximum(target, amount, None if drain.permanent else Until.LONG_REST, context)
    if amount and drain.heals and not is_dead(user):
        restore_hit_points(user, amount, context)


def _lower_maximum(target: Creature, amount: int, until: Until | None, context: RuleContext) -> None:
    """Losses with the same end add up in one effect."""
    earlier = [one.weakening for one in effects_of(target, EffectKind.DRAINED) if one.until is until]
    loss = min(amount + sum(one.max_hit_point_loss for one in earlier if one), MAX_AMOUNT)
    target.effects = [one for one in target.effects if (one.kind, one.until) != (EffectKind.DRAINED, until)]
    effect = Effect(kind=EffectKind.DRAINED, until=until, weakening=Weakening(max_hit_point_loss=loss))
    upsert_effect(target, effect)
    context.notify("effect-gained", target.id, effect=effect)
    if maximum_after_effects(target) <= 0 and not is_safe(target):
        kill(target, "jad.dies-of-drain", context)
    else:
        store_hit_points(target)
        context.step("jad.maximum-drained", target.id, loss=amount, maximum=max_hit_points(target))
