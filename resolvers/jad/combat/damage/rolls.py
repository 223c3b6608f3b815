"""Rolling damage: plain, critical or average, and what inspiration adds to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.engine.dice.distribution import distribution, work_to_solve
from resolvers.engine.dice.evaluation import at_highest
from resolvers.jad.combat.damage.critical_hits import critical_rule_against, doubled_dice
from resolvers.jad.creature.inspiration import DAMAGE_USES, spend_inspiration
from schema.jad.checks.rolls import InspirationUse
from schema.jad.creature import Creature
from schema.jad.damage import CriticalRule, DamagePart
from schema.jad.terms import DamageProperty, DamageType
from schema.jad.variants import OptionalRules
from schema.notation.syntax import Expression


class RolledDamage(NamedTuple):
    """A part of a hit, once rolled."""

    amount: int
    type: DamageType
    properties: tuple[DamageProperty, ...] = ()

    def plus(self, amount: int) -> "RolledDamage":
        return RolledDamage(self.amount + amount, self.type, self.properties)


class DamageRollMode(NamedTuple):
    """How the damage is rolled."""

    critical: CriticalRule | None = None
    average: bool = False


PLAIN = DamageRollMode()


def damage_roll_mode(rules: OptionalRules, target: Creature, critical: bool) -> DamageRollMode:
    """How the damage of a hit on this target is rolled under the table's rules."""
    critical_rule = critical_rule_against(target, rules.critical_rule) if critical else None
    return DamageRollMode(critical_rule, rules.average_damage)


def roll_damage(
    parts: Sequence[DamagePart],
    context: RuleContext,
    actor: str | None = None,
    roll_mode: DamageRollMode = PLAIN,
) -> list[RolledDamage]:
    """Rolls each part of a hit, with the extra die of a critical one."""
    rolled_damage = [
        RolledDamage(_amount(part, context, actor, roll_mode), part.type, tuple(part.properties))
        for part in parts
    ]
    if roll_mode.critical is CriticalRule.HIGHEST_PLUS_DIE:
        _add_first_die(parts, rolled_damage, context, actor, roll_mode)
    return rolled_damage


def roll_inspired_damage(
    parts: Sequence[DamagePart],
    context: RuleContext,
    actor: str | None,
    roll_mode: DamageRollMode,
    payer: Creature | None,
    uses: Sequence[InspirationUse],
) -> list[RolledDamage]:
    """Rolls damage with what inspiration adds, which is paid only where there are dice to change."""
    if not uses or not any(part.amount.pools for part in parts):
        return roll_damage(parts, context, actor, roll_mode)
    first = context.tentative(lambda: roll_damage(parts, context, actor, roll_mode))
    rolled_damage = first.value
    if InspirationUse.BETTER_DAMAGE in uses and not roll_mode.average:
        spend_inspiration(payer, InspirationUse.BETTER_DAMAGE, context)
        second = context.tentative(lambda: roll_damage(parts, context, actor, roll_mode))
        kept, dropped = (second, first) if total_of(second.value) > total_of(first.value) else (first, second)
        dropped.discard()
        rolled_damage = kept.value
        context.step("jad.better-damage", actor, amount=total_of(rolled_damage))
    if InspirationUse.EXTRA_DAMAGE_DIE in uses:
        spend_inspiration(payer, InspirationUse.EXTRA_DAMAGE_DIE, context)
        _add_first_die(parts, rolled_damage, context, actor, roll_mode)
    return rolled_damage


def note_unused_inspiration(
    uses: Sequence[InspirationUse], parts: Sequence[DamagePart], average: bool, context: RuleContext
) -> None:
    """Adds a step if a use of inspiration finds no damage dice to change."""
    has_dice = any(part.amount.pools for part in parts)
    idle = (InspirationUse.BETTER_DAMAGE,) * average if has_dice else DAMAGE_USES
    if any(use in idle for use in uses):
        context.step("jad.inspiration-unspent", uses=[use for use in idle if use in uses])


def unrolled(part: DamagePart) -> RolledDamage:
    """The part with no amount, for asking what a creature's defenses would make of it."""
    return RolledDamage(0, part.type, tuple(part.properties))


def total_of(rolled_damage: Sequence[RolledDamage]) -> int:
    return sum(rolled_part.amount for rolled_part in rolled_damage)


def with_properties(rolled: list[RolledDamage], added: Sequence[DamageProperty]) -> list[RolledDamage]:
    """The same damage, counted also as magical, silvered or the like."""
    return [part._replace(properties=(*part.properties, *added)) for part in rolled] if added else rolled


def map_amounts(rolled_damage: Sequence[RolledDamage], change: Callable[[int], int]) -> list[RolledDamage]:
    return [rolled_part._replace(amount=change(rolled_part.amount)) for rolled_part in rolled_damage]


def _amount(part: DamagePart, context: RuleContext, actor: str | None, roll_mode: DamageRollMode) -> int:
    """Rolls one part, or takes its highest or its average, as the mode says."""
    dice = part.amount
    if not dice.pools:
        return dice.highest
    if roll_mode.critical is CriticalRule.HIGHEST_PLUS_DIE:
        amount = at_highest(dice)
        context.step("jad.highest-damage", actor, dice=dice, amount=amount, type=part.type)
        return amount
    if roll_mode.critical is CriticalRule.DOUBLE_DICE:
        dice = doubled_dice(part)
    amount = _mean(dice, part, context) if roll_mode.average else context.roll(dice, "damage", actor)
    rule = "jad.average-damage" if roll_mode.average else "jad.damage-roll"
    context.step(rule, actor, dice=dice, amount=amount, type=part.type)
    return amount


def damage_die(sides: int, average: bool, actor: str | None, context: RuleContext) -> int:
    """Throws one die of damage, or takes its mean."""
    return (sides + 1) // 2 if average else context.die(sides, "damage", actor)


def _add_first_die(
    parts: Sequence[DamagePart],
    rolled_damage: list[RolledDamage],
    context: RuleContext,
    actor: str | None,
    roll_mode: DamageRollMode,
) -> None:
    """Throws one more of the first die in the hit, and adds it to that die's part."""
    for place, part in enumerate(parts):
        if part.amount.pools:
            sides = part.amount.pools[0].sides
            face = damage_die(sides, roll_mode.average, actor, context)
            context.step("jad.extra-die", actor, sides=sides, face=face)
            rolled_damage[place] = rolled_damage[place].plus(face)
            return


def _mean(dice: Expression, part: DamagePart, context: RuleContext) -> int:
    context.budget.spend(work_to_solve(dice), part, "amount")
    weights = distribution(dice.root)
    return sum(value * weight for value, weight in weights.items()) // sum(weights.values())


def halved(
    rolled_damage: list[RolledDamage], rule: str, target: Creature, context: RuleContext
) -> list[RolledDamage]:
    """Halves a hit, and explains it by `rule`.

    It is rounded once: a part's odd point carries over, first to the parts of its type.
    """
    types = [rolled_part.type for rolled_part in rolled_damage]
    halves, carried = [], 0
    for rolled_part in sorted(rolled_damage, key=lambda rolled_part: types.index(rolled_part.type)):
        half, carried = divmod(rolled_part.amount + carried, 2)
        halves.append(rolled_part._replace(amount=half))
    context.step(rule, target.id, amount=max(total_of(halves), 0))
    return halves
