"""Immunity, resistance and vulnerability."""

from collections.abc import Iterable, Sequence
from enum import auto
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.creature.condition_rules import active_rules, is_unhindered
from resolvers.jad.creature.custom_effects import custom_effects
from schema.jad.combat.damage.hit_points import DamageTaken
from schema.jad.creature import Creature
from schema.jad.damage import Defense
from schema.jad.effects import EffectKind
from schema.jad.terms import Condition, DamageType
from schema.records import Term


class Treatment(Term):
    """What a defense does to damage."""

    IMMUNITY = auto()
    RESISTANCE = auto()
    VULNERABILITY = auto()


class DefenseSource(NamedTuple):
    """The defenses that come from one source: the creature's nature, a condition or an effect."""

    name: str | None
    immunities: Sequence[Defense] = ()
    resistances: Sequence[Defense] = ()
    vulnerabilities: Sequence[Defense] = ()

    @property
    def size(self) -> int:
        return 1 + len(self.immunities) + len(self.resistances) + len(self.vulnerabilities)

    def bears_on(self, part: RolledDamage) -> bool:
        return _covers([*self.immunities, *self.resistances, *self.vulnerabilities], part)


_FREE_PARTS, _WORK_PER_PART, _WORK_PER_DEFENSE = 2, 12, 3
_PETRIFIED = DefenseSource(Condition.PETRIFIED, [Defense(type=DamageType.POISON)], [Defense()])
_SUBMERGED = DefenseSource(EffectKind.SUBMERGED, resistances=[Defense(type=DamageType.FIRE)])


def past_defenses(
    target: Creature, rolled: Iterable[RolledDamage], underwater: bool, context: RuleContext
) -> list[DamageTaken]:
    """What the defenses leave. Parts of one type that are treated alike add up first, to be rounded once."""
    rolled, sources = list(rolled), defenses_of(target, underwater)
    if len(rolled) > _FREE_PARTS or len(sources) > 1:
        listed = sum(source.size for source in sources)
        context.budget.spend(len(rolled) * (_WORK_PER_PART + listed * _WORK_PER_DEFENSE))
    alike: dict[tuple[DamageType, Treatment | None], RolledDamage] = {}
    for part in rolled:
        key = part.type, treatment_of(part, sources) if sources else None
        alike[key] = part.plus(alike[key].amount) if key in alike else part
    taken = []
    for (kind, treatment), part in alike.items():
        amount = max(part.amount, 0)
        dealt = after_treatment(amount, treatment)
        taken.append(DamageTaken(type=kind, rolled=amount, dealt=dealt))
        for source in sources:
            if source.name and source.bears_on(part):
                context.step("jad.defense-granted", target.id, source=source.name, type=kind)
        if treatment:
            context.step("jad.defense", target.id, treatment=treatment, type=kind, rolled=amount, dealt=dealt)
    return taken


def is_untouched_by(target: Creature, rolled: Sequence[RolledDamage]) -> bool:
    """Whether it is immune to all of the damage, which keeps off all that comes with that, too."""
    sources = defenses_of(target)
    return bool(rolled) and all(treatment_of(part, sources) is Treatment.IMMUNITY for part in rolled)


def defenses_of(target: Creature, underwater: bool = False) -> list[DefenseSource]:
    """Every source of defenses that the creature has now."""
    sources = []
    if target.immunities or target.resistances or target.vulnerabilities:
        sources.append(DefenseSource(None, target.immunities, target.resistances, target.vulnerabilities))
    if underwater or not is_unhindered(target):
        codes = [row.code for row, _ in active_rules(target)]
        if Condition.PETRIFIED in codes:
            sources.append(_PETRIFIED)
        elif underwater or EffectKind.SUBMERGED in codes:
            sources.append(_SUBMERGED)
        sources += [
            DefenseSource(effect.name, effect.immunities, effect.resistances, effect.vulnerabilities)
            for effect in custom_effects(target)
            if effect.immunities or effect.resistances or effect.vulnerabilities
        ]
    return sources


def treatment_of(part: RolledDamage, sources: Sequence[DefenseSource]) -> Treatment | None:
    """Immunity wins; resistance and vulnerability cancel, unlike in 5E."""
    resistant = vulnerable = False
    for source in sources:
        if _covers(source.immunities, part):
            return Treatment.IMMUNITY
        resistant |= _covers(source.resistances, part)
        vulnerable |= _covers(source.vulnerabilities, part)
    if resistant == vulnerable:
        return None
    return Treatment.RESISTANCE if resistant else Treatment.VULNERABILITY


def _covers(defenses: Sequence[Defense], part: RolledDamage) -> bool:
    for one in defenses:
        if one.type in (None, part.type) and not (one.unless and set(one.unless) & set(part.properties)):
            return True
    return False


def after_treatment(amount: int, treatment: Treatment | None) -> int:
    match treatment:
        case None:
            return amount
        case Treatment.IMMUNITY:
            return 0
        case Treatment.RESISTANCE:
            return amount // 2
        case Treatment.VULNERABILITY:
            return amount * 2
