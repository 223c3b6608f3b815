"""The one way in which damage reaches a creature, whatever caused it."""

from collections.abc import Iterable
from enum import auto
from typing import NamedTuple

from resolvers.declarations import operation
from resolvers.jad.creature.influences import has
from resolvers.jad.creature.vitality import hit_points, max_hit_points, require_alive, set_status
from resolvers.play import Play
from schema.jad.combat.damage import DamagePart, DamageRequest, DamageResult, DamageTaken, Harm
from schema.jad.creature import Creature, Defense
from schema.jad.terms import Condition, DamageProperty, DamageType, Status
from schema.records import Term

LOWEST_CONCENTRATION_DC = 10
FAILURES_TO_DIE = 3


class Treatment(Term):
    IMMUNITY = auto()
    RESISTANCE = auto()
    VULNERABILITY = auto()


class Blow(NamedTuple):
    """A part of a hit, once rolled."""

    amount: int
    type: DamageType
    properties: tuple[DamageProperty, ...] = ()


@operation(
    example={
        "damage": [{"amount": "2k6 + 3", "type": "SLASHING"}, {"amount": "1k6", "type": "FIRE"}],
        "target": {"id": "troll", "hitPoints": 30, "maxHitPoints": 84, "vulnerabilities": [{"type": "FIRE"}]},
        "seed": "drak",
    }
)
def damage(request: DamageRequest, play: Play) -> DamageResult:
    """Deals damage to a creature: its defences, temporary hit points, and what happens at 0."""
    harm = hurt(request.target, roll_damage(request.damage, play), play, critical=request.critical)
    return DamageResult(**vars(harm), target=request.target)


def roll_damage(parts: Iterable[DamagePart], play: Play, actor: str | None = None) -> list[Blow]:
    blows = []
    for part in parts:
        amount = play.roll(part.amount, "damage", actor)
        if part.amount.pools:
            play.step("jad.damage-roll", actor, dice=part.amount, amount=amount, type=part.type)
        blows.append(Blow(amount, part.type, tuple(part.properties)))
    return blows


def hurt(target: Creature, blows: Iterable[Blow], play: Play, critical: bool = False) -> Harm:
    require_alive(target)
    parts = _past_defenses(target, blows, play)
    dealt = sum(part.dealt for part in parts)
    if dealt and (target.hit_points is not None or target.max_hit_points is not None):
        _lose(target, dealt, critical, play)
    else:
        play.step("jad.damage", target.id, dealt=dealt)
    dc = max(dealt // 2, LOWEST_CONCENTRATION_DC) if dealt and target.concentrating else None
    if dc:
        play.step("jad.concentration-owed", target.id, dc=dc)
    return Harm(damage_dealt=dealt, parts=parts, concentration_dc=dc)


def _past_defenses(target: Creature, blows: Iterable[Blow], play: Play) -> list[DamageTaken]:
    """Parts of one type that are treated alike add up first, so that they are rounded once."""
    totals: dict[tuple[DamageType, Treatment | None], int] = {}
    for blow in blows:
        key = blow.type, _treatment(target, blow)
        totals[key] = totals.get(key, 0) + blow.amount
    parts = []
    for (kind, treatment), total in totals.items():
        rolled = max(total, 0)
        parts.append(DamageTaken(type=kind, rolled=rolled, dealt=_treated(rolled, treatment)))
        if treatment:
            play.step(
                "jad.defense", target.id, treatment=treatment, type=kind, rolled=rolled, dealt=parts[-1].dealt
            )
    return parts


def _treatment(target: Creature, blow: Blow) -> Treatment | None:
    """Immunity wins; resistance and vulnerability cancel, unlike in 5E."""

    def covered(defenses: list[Defense]) -> bool:
        return any(
            defense.type in (None, blow.type) and set(defense.unless).isdisjoint(blow.properties)
            for defense in defenses
        )

    petrified = has(target, Condition.PETRIFIED)
    if covered(target.immunities) or (petrified and blow.type is DamageType.POISON):
        return Treatment.IMMUNITY
    resists, suffers = petrified or covered(target.resistances), covered(target.vulnerabilities)
    if resists == suffers:
        return None
    return Treatment.RESISTANCE if resists else Treatment.VULNERABILITY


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


def _lose(target: Creature, dealt: int, critical: bool, play: Play) -> None:
    absorbed = min(dealt, target.temporary_hit_points)
    if absorbed:
        target.temporary_hit_points -= absorbed
        play.step("jad.temporary-points", target.id, absorbed=absorbed)
    loss, before = dealt - absorbed, hit_points(target)
    if not loss:
        return
    target.hit_points = max(before - loss, 0)
    play.step("jad.hit-points", target.id, loss=loss, before=before, after=target.hit_points)
    if loss - before >= max_hit_points(target):
        set_status(target, Status.DEAD)
        play.step("jad.instant-death", target.id, left=loss - before, maximum=max_hit_points(target))
    elif target.status is Status.DYING:
        fail_death_saves(target, 2 if critical else 1, play)
    elif not target.hit_points:
        set_status(target, Status.DYING)
        play.step("jad.dying", target.id)


def fail_death_saves(creature: Creature, count: int, play: Play) -> None:
    creature.death_save_failures = min(creature.death_save_failures + count, FAILURES_TO_DIE)
    play.step("jad.death-save-failures", creature.id, count=count, total=creature.death_save_failures)
    if creature.death_save_failures == FAILURES_TO_DIE:
        set_status(creature, Status.DEAD)
        play.step("jad.dies", creature.id)
