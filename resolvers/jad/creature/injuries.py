"""The three tables of injuries, as data that rolls, turns, travel and rests read."""

from dataclasses import dataclass

from resolvers.declarations import Table
from resolvers.jad.creature.sways import (
    ADVANTAGE,
    ATTACKS,
    CHECKS,
    DISADVANTAGE,
    POOR_ATTACKS,
    POOR_EFFORTS,
    POOR_REFLEXES,
    SAVES,
    Affliction,
    Influence,
)
from schema.jad.checks.rolls import Circumstance
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, Condition, DamageType, RollKind, Skill

INJURY_DC = 15
"""Of every save that an injury demands once it is there."""


@dataclass(frozen=True)
class Wound(Affliction):
    code: InjuryKind
    face: int | None = None
    damage_type: DamageType | None = None
    turn_save: Ability | None = None
    """Rolled as each of the creature's turns starts."""
    on_failure: tuple[EffectKind | Condition, ...] = ()
    """What failing it brings, until the next turn starts."""
    first_turn: tuple[EffectKind, ...] = ()
    """What the next turn brings with no save. After it, the first success ends the injury."""
    acts_last: bool = False
    move_save: bool = False
    dash_save: bool = False
    movement_points_lost: int = 0
    halves_capacity: bool = False
    lowest_exhaustion: int = 0
    halves_short_rest_dice: bool = False
    weakens_hit_dice: bool = False
    spoils_long_rest: bool = False


def _poor(rolls: tuple[RollKind, ...], *abilities: Ability) -> Influence:
    return Influence(DISADVANTAGE, rolls, abilities)


def _poor_when(rolls: tuple[RollKind, ...], *circumstances: Circumstance) -> Influence:
    return Influence(DISADVANTAGE, rolls, when=circumstances)


def _poor_at(*skills: Skill) -> Influence:
    return Influence(DISADVANTAGE, CHECKS, skills=skills)


def _poor_spells(*abilities: Ability) -> tuple[Influence, ...]:
    """For a caster who uses one of these abilities; with none, for any."""
    return (
        Influence(DISADVANTAGE, ATTACKS, abilities, when=(Circumstance.SPELL,)),
        Influence(ADVANTAGE, SAVES, when=(Circumstance.SPELL,), against=True, casts_with=abilities),
    )


STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, WISDOM, CHARISMA = Ability

_CLUMSY = (
    _poor(CHECKS + SAVES, DEXTERITY),
    Influence(
        DISADVANTAGE, ATTACKS, when=(Circumstance.RANGED, Circumstance.FINESSE), unless=(Circumstance.SPELL,)
    ),
)
_POOR_SIGHT = (_poor_at(Skill.PERCEPTION), _poor_when(ATTACKS, Circumstance.RANGED))
_POOR_FOCUS = _poor_when(SAVES, Circumstance.CONCENTRATION)
_POOR_INITIATIVE = _poor_when(CHECKS, Circumstance.INITIATIVE)
_NO_TIME_TO_SPARE = (EffectKind.NO_BONUS_ACTION, EffectKind.NO_REACTION)
_BREATHLESS = (EffectKind.NO_ACTION, EffectKind.NO_BONUS_ACTION)

COMBAT = [
    Wound(
        InjuryKind.LEG,
        (
            _poor_when(CHECKS, Circumstance.MOVING, Circumstance.CLIMBING),
            _poor_at(Skill.ACROBATICS),
            POOR_REFLEXES,
        ),
        face=1,
        move_save=True,
    ),
    Wound(
        InjuryKind.HIP, (_poor_when(ATTACKS, Circumstance.MELEE),), face=2, halves_speed=True, dash_save=True
    ),
    Wound(InjuryKind.TORSO, face=3, turn_save=CONSTITUTION, on_failure=(EffectKind.NO_ACTION,)),
    Wound(InjuryKind.AGONY, face=4, turn_save=CONSTITUTION, on_failure=_NO_TIME_TO_SPARE),
    Wound(
        InjuryKind.WINDED,
        includes=(EffectKind.NO_REACTION,),
        face=5,
        turn_save=CONSTITUTION,
        on_failure=_BREATHLESS,
        first_turn=_BREATHLESS,
    ),
    Wound(InjuryKind.BACK, _CLUMSY, face=6, halves_speed=True),
    Wound(
        InjuryKind.SHOULDER,
        (
            _poor(CHECKS + SAVES, STRENGTH),
            POOR_ATTACKS,
            _poor_when(SAVES, Circumstance.HIT_WHILE_CONCENTRATING),
        ),
        face=7,
    ),
    Wound(InjuryKind.ARM, face=8),
    Wound(
        InjuryKind.FACE,
        (*_POOR_SIGHT, Influence(ADVANTAGE, ATTACKS, when=(Circumstance.RANGED,), against=True)),
        face=9,
    ),
    Wound(
        InjuryKind.CONCUSSION,
        (_POOR_INITIATIVE, _poor(CHECKS, INTELLIGENCE, WISDOM, CHARISMA), *_poor_spells(), _POOR_FOCUS),
        face=10,
        acts_last=True,
    ),
]

LINGERING = [
    Wound(InjuryKind.LAME_LEG, face=1, halves_speed=True, dash_save=True, movement_points_lost=2),
    Wound(InjuryKind.TORN_MUSCLES, (_poor(CHECKS, STRENGTH), POOR_ATTACKS), face=2),
    Wound(
        InjuryKind.CHRONIC_BLEEDING,
        (_poor_when(CHECKS + SAVES, Circumstance.AGAINST_EXHAUSTION),),
        face=3,
        lowest_exhaustion=1,
        halves_short_rest_dice=True,
    ),
    Wound(InjuryKind.INFECTION, (_poor(CHECKS + SAVES, CONSTITUTION),), face=4, weakens_hit_dice=True),
    Wound(InjuryKind.CHRONIC_PAIN, face=5, spoils_long_rest=True),
    Wound(
        InjuryKind.BAD_BACK,
        (_poor_when(CHECKS, Circumstance.LIFTING, Circumstance.CLIMBING), _poor_at(Skill.ACROBATICS)),
        face=6,
        halves_capacity=True,
    ),
    Wound(InjuryKind.DAMAGED_JOINT, _CLUMSY, face=7),
    Wound(InjuryKind.DAMAGED_EYES, (*_POOR_SIGHT, _POOR_INITIATIVE), face=8),
    Wound(
        InjuryKind.LASTING_CONCUSSION,
        (
            _poor(CHECKS + SAVES, INTELLIGENCE, WISDOM),
            _poor_when(CHECKS, Circumstance.LONG_ATTENTION),
            _POOR_FOCUS,
            *_poor_spells(INTELLIGENCE, WISDOM),
        ),
        face=9,
    ),
    Wound(
        InjuryKind.TRAUMA,
        (
            _poor(CHECKS, CHARISMA),
            _poor_at(Skill.INSIGHT),
            Influence(DISADVANTAGE, CHECKS, skills=(Skill.PERCEPTION,), when=(Circumstance.SOCIAL,)),
            *_poor_spells(CHARISMA),
        ),
        face=10,
    ),
]

HARSH = [
    Wound(
        InjuryKind.DEEP_WOUND,
        damage_type=DamageType.PIERCING,
        turn_save=CONSTITUTION,
        on_failure=(EffectKind.SLOWED, EffectKind.EXPOSED),
    ),
    Wound(
        InjuryKind.BRUISING,
        damage_type=DamageType.BLUDGEONING,
        turn_save=CONSTITUTION,
        on_failure=(EffectKind.HAMPERED,),
    ),
    Wound(InjuryKind.BLEEDING, damage_type=DamageType.SLASHING),
    Wound(
        InjuryKind.SPASMS,
        (_poor_when(CHECKS, Circumstance.INITIATIVE_DICE),),
        damage_type=DamageType.LIGHTNING,
        turn_save=CONSTITUTION,
        on_failure=(EffectKind.SLOWED, *_NO_TIME_TO_SPARE),
        acts_last=True,
    ),
    Wound(
        InjuryKind.DISORIENTATION,
        damage_type=DamageType.THUNDER,
        turn_save=CONSTITUTION,
        on_failure=(EffectKind.NO_ACTION, Condition.DEAFENED),
    ),
    Wound(InjuryKind.NUMBNESS, _CLUMSY, damage_type=DamageType.COLD),
    Wound(InjuryKind.POISONING, includes=(Condition.POISONED,), damage_type=DamageType.POISON),
    Wound(InjuryKind.CORROSION, damage_type=DamageType.ACID),
    Wound(InjuryKind.BURNS, damage_type=DamageType.FIRE),
    Wound(InjuryKind.FRAILTY, damage_type=DamageType.NECROTIC),
    Wound(
        InjuryKind.CONFUSION,
        damage_type=DamageType.PSYCHIC,
        turn_save=WISDOM,
        on_failure=(EffectKind.CONFUSED,),
    ),
    Wound(
        InjuryKind.DAZZLING,
        damage_type=DamageType.RADIANT,
        turn_save=CONSTITUTION,
        on_failure=(Condition.BLINDED,),
    ),
    Wound(
        InjuryKind.MAGIC_SENSITIVITY,
        (_poor_when(SAVES, Circumstance.SPELL, Circumstance.MAGICAL),),
        damage_type=DamageType.FORCE,
    ),
    Wound(InjuryKind.REELING, (POOR_EFFORTS,), turn_save=CONSTITUTION, first_turn=(EffectKind.SLOWED,)),
]

COMBAT_INJURIES = Table("combat-injuries", COMBAT)
LINGERING_INJURIES = Table("lingering-injuries", LINGERING)
HARSH_INJURIES = Table("harsh-injuries", HARSH)

WOUNDS = {row.code: row for row in COMBAT + LINGERING + HARSH}


def wounds(creature: Creature) -> list[Wound]:
    """The rows of the injuries that tell on it now: inspiration holds them all off for a turn."""
    if not creature.injuries or any(effect.kind is EffectKind.DEFIANT for effect in creature.effects):
        return []
    return [WOUNDS[kind] for kind in dict.fromkeys(injury.kind for injury in creature.injuries)]


def suffers(creature: Creature, kind: InjuryKind) -> bool:
    return any(row.code is kind for row in wounds(creature))


def usable_hands(creature: Creature) -> int:
    if not suffers(creature, InjuryKind.ARM):
        return 2
    return max(2 - sum(injury.kind is InjuryKind.ARM for injury in creature.injuries), 0)


def lowest_exhaustion(creature: Creature) -> int:
    return max((WOUNDS[injury.kind].lowest_exhaustion for injury in creature.injuries), default=0)


def hit_die_bonus(creature: Creature, constitution_modifier: int) -> int:
    """An infection halves a good modifier and doubles a bad one."""
    if not any(row.weakens_hit_dice for row in wounds(creature)):
        return constitution_modifier
    return constitution_modifier // 2 if constitution_modifier > 0 else constitution_modifier * 2
