"""The critical hit (Kritický zásah): when it happens, and what it does."""

from resolvers.engine.dice.evaluation import with_pools
from resolvers.jad.creature.condition_rules import variants_of
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.creature import Creature
from schema.jad.damage import CriticalRule, DamagePart
from schema.notation.syntax import Bracket, Chain, Expression, Node, Pool
from schema.refusals import Invalid, Refusal

CRITICAL_FACE = 20
DEATH_SAVES_FAILED_BY_CRITICAL = 2


def is_critical(natural: int, lowest_face: int = CRITICAL_FACE) -> bool:
    """A face in the critical range hits whatever the armor class.

    Besides, `RollEffect.CRITICAL` makes any hit critical, as on a paralyzed target from next to it.
    """
    return natural >= lowest_face


def critical_rule_against(target: Creature, rule: CriticalRule) -> CriticalRule | None:
    """What a critical hit does to the damage dice: nothing where an injury takes its place.

    By the book, every die counts as its highest face, and one of the weapon's dice is rolled and added.
    By 5E's rule, every die is thrown twice. Plain numbers stay as they are under both.
    """
    injuries = variants_of(target).injuries
    return None if injuries and injuries.replaces_critical else rule


def doubled_dice(part: DamagePart) -> Expression:
    """The part's dice for a critical hit by 5E's rule."""

    def twice(pool: Pool) -> Node:
        return Bracket(Chain(pool, (("+", pool),))) if pool.modifiers else Pool(2 * pool.count, pool.sides)

    try:
        doubled = with_pools(part.amount, twice)
    except Invalid:
        raise Refusal("jad.cannot-double", part, "amount") from None
    if max(doubled.highest, -doubled.lowest) > 4 * MAX_AMOUNT:
        raise Refusal("jad.cannot-double", part, "amount")
    return doubled
