"""Rolling damage: plain, critical or average, and what inspiration adds to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from resolvers.dice.distribution import distribution, steps_to_solve
from resolvers.dice.evaluation import at_highest, with_pools
from resolvers.jad.creature.inspiration import spend_inspiration
from resolvers.play import Play
from schema.dice.syntax import Bracket, Chain, Expression, Node, Pool
from schema.jad.checks.rolls import InspirationUse
from schema.jad.combat.damage import CriticalRule, DamagePart
from schema.jad.creature import Creature
from schema.jad.terms import DamageProperty, DamageType
from schema.refusals import Invalid, Refusal
from schema.scalars import MAX_AMOUNT


class Blow(NamedTuple):
    """A part of a hit, once rolled."""

    amount: int
    type: DamageType
    properties: tuple[DamageProperty, ...] = ()


class Manner(NamedTuple):
    """How the damage is rolled."""

    critical: CriticalRule | None = None
    average: bool = False


PLAIN = Manner()


def roll_damage(
    parts: Sequence[DamagePart], play: Play, actor: str | None = None, manner: Manner = PLAIN
) -> list[Blow]:
    blows = [Blow(_amount(part, play, actor, manner), part.type, tuple(part.properties)) for part in parts]
    if manner.critical is CriticalRule.HIGHEST_PLUS_DIE:
        _add_first_die(parts, blows, play, actor, manner)
    return blows


def roll_inspired_damage(
    parts: Sequence[DamagePart],
    play: Play,
    actor: str | None,
    manner: Manner,
    payer: Creature | None,
    uses: Sequence[InspirationUse],
) -> list[Blow]:
    """Inspiration is only paid where there are dice for it to change."""
    first = play.thrown
    blows = roll_damage(parts, play, actor, manner)
    if not uses or not any(part.amount.pools for part in parts):
        return blows
    if InspirationUse.BETTER_DAMAGE in uses and not manner.average:
        spend_inspiration(payer, InspirationUse.BETTER_DAMAGE, play)
        second = play.thrown
        others = roll_damage(parts, play, actor, manner)
        better = total_of(others) > total_of(blows)
        play.discard(range(first, second) if better else range(second, play.thrown))
        blows = others if better else blows
        play.step("jad.better-damage", actor, amount=total_of(blows))
    if InspirationUse.EXTRA_DAMAGE_DIE in uses:
        spend_inspiration(payer, InspirationUse.EXTRA_DAMAGE_DIE, play)
        _add_first_die(parts, blows, play, actor, manner)
    return blows


def total_of(blows: Sequence[Blow]) -> int:
    return sum(blow.amount for blow in blows)


def changed(blows: Sequence[Blow], change: Callable[[int], int]) -> list[Blow]:
    return [blow._replace(amount=change(blow.amount)) for blow in blows]


def _amount(part: DamagePart, play: Play, actor: str | None, manner: Manner) -> int:
    dice = part.amount
    if not dice.pools:
        return dice.highest
    if manner.critical is CriticalRule.HIGHEST_PLUS_DIE:
        amount = at_highest(dice)
        play.step("jad.highest-damage", actor, dice=dice, amount=amount, type=part.type)
        return amount
    if manner.critical is CriticalRule.DOUBLE_DICE:
        dice = _doubled(part)
    amount = _mean(dice, part, play) if manner.average else play.roll(dice, "damage", actor)
    rule = "jad.average-damage" if manner.average else "jad.damage-roll"
    play.step(rule, actor, dice=dice, amount=amount, type=part.type)
    return amount


def _add_first_die(
    parts: Sequence[DamagePart], blows: list[Blow], play: Play, actor: str | None, manner: Manner
) -> None:
    for place, part in enumerate(parts):
        if part.amount.pools:
            sides = part.amount.pools[0].sides
            face = (sides + 1) // 2 if manner.average else play.die(sides, "damage", actor)
            play.step("jad.extra-die", actor, sides=sides, face=face)
            blows[place] = blows[place]._replace(amount=blows[place].amount + face)
            return


def _doubled(part: DamagePart) -> Expression:
    def twice(pool: Pool) -> Node:
        return Bracket(Chain(pool, (("+", pool),))) if pool.modifiers else Pool(2 * pool.count, pool.sides)

    try:
        doubled = with_pools(part.amount, twice)
    except Invalid:
        raise Refusal("jad.cannot-double", part, "amount") from None
    if max(doubled.highest, -doubled.lowest) > 4 * MAX_AMOUNT:
        raise Refusal("jad.cannot-double", part, "amount")
    return doubled


def _mean(dice: Expression, part: DamagePart, play: Play) -> int:
    play.budget.spend(steps_to_solve(dice), part, "amount")
    weights = distribution(dice.root)
    return sum(value * weight for value, weight in weights.items()) // sum(weights.values())


def halved(blows: list[Blow]) -> list[Blow]:
    """The whole hit is rounded once: a part's odd point carries over, first to the parts of its type."""
    types = [blow.type for blow in blows]
    halves, carried = [], 0
    for blow in sorted(blows, key=lambda blow: types.index(blow.type)):
        half, carried = divmod(blow.amount + carried, 2)
        halves.append(blow._replace(amount=half))
    return halves
