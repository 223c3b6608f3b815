"""Immunity, resistance and vulnerability."""

from collections.abc import Iterable, Sequence
from enum import auto
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.creature.status_rules import active_rules, is_unhindered
from schema.jad.combat.damage import DamageTaken
from schema.jad.creature import Creature, Defense
from schema.jad.effects import EffectKind
from schema.jad.terms import Condition, DamageType
from schema.records import Term


class Treatment(Term):
    IMMUNITY = auto()
    RESISTANCE = auto()
    VULNERABILITY = auto()


class Granted(NamedTuple):
    """Defenses that come from a creature's state rather than its nature."""

    immunities: list[Defense]
    resistances: list[Defense]
    source: Term | None = None


_NOTHING = Granted([], [])


def past_defenses(
    target: Creature, rolled_damage: Iterable[RolledDamage], underwater: bool, context: RuleContext
) -> list[DamageTaken]:
    """Parts of one type that are treated alike add up first, so that they are rounded once."""
    granted = _granted(target, underwater)
    totals: dict[tuple[DamageType, Treatment | None], int] = {}
    for rolled_part in rolled_damage:
        key = rolled_part.type, _treatment(target, granted, rolled_part)
        totals[key] = totals.get(key, 0) + rolled_part.amount
    parts = []
    for (kind, treatment), total in totals.items():
        rolled = max(total, 0)
        parts.append(DamageTaken(type=kind, rolled=rolled, dealt=_treated(rolled, treatment)))
        if granted.source and _covers(granted.resistances, RolledDamage(rolled, kind)):
            context.step("jad.defense-granted", target.id, source=granted.source, type=kind)
        if treatment:
            context.step(
                "jad.defense", target.id, treatment=treatment, type=kind, rolled=rolled, dealt=parts[-1].dealt
            )
    return parts


def is_untouched_by(target: Creature, rolled_damage: Sequence[RolledDamage]) -> bool:
    """Immunity keeps off all that comes with the damage, too."""
    immunities = target.immunities + _granted(target, underwater=False).immunities
    return bool(rolled_damage) and all(_covers(immunities, rolled_part) for rolled_part in rolled_damage)


def _granted(target: Creature, underwater: bool) -> Granted:
    if not underwater and is_unhindered(target):
        return _NOTHING
    codes = [row.code for row, _ in active_rules(target)]
    if Condition.PETRIFIED in codes:
        return Granted([Defense(type=DamageType.POISON)], [Defense()], Condition.PETRIFIED)
    if underwater or EffectKind.SUBMERGED in codes:
        return Granted([], [Defense(type=DamageType.FIRE)], EffectKind.SUBMERGED)
    return _NOTHING


def _treatment(target: Creature, granted: Granted, rolled_part: RolledDamage) -> Treatment | None:
    """Immunity wins; resistance and vulnerability cancel, unlike in 5E."""
    if _covers(target.immunities + granted.immunities, rolled_part):
        return Treatment.IMMUNITY
    resists = _covers(target.resistances + granted.resistances, rolled_part)
    if resists == _covers(target.vulnerabilities, rolled_part):
        return None
    return Treatment.RESISTANCE if resists else Treatment.VULNERABILITY


def _covers(defenses: list[Defense], rolled_part: RolledDamage) -> bool:
    for defense in defenses:
        if defense.type in (None, rolled_part.type) and set(defense.unless).isdisjoint(
            rolled_part.properties
        ):
            return True
    return False


def _treated(amount: int, treatment: Treatment | None) -> int:
    match treatment:
        case Treatment.IMMUNITY:
            return 0
        case Treatment.RESISTANCE:
            return amount // 2
        case Treatment.VULNERABILITY:
            return amount * 2
        case None:
            return amount
