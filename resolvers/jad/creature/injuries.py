"""The three tables of injuries, as data that rolls, turns, travel and rests read."""

from dataclasses import dataclass

from resolvers.engine.declarations import Table
from resolvers.jad.creature.roll_modifiers import (
    ADVANTAGE,
    ATTACKS,
    CHECKS,
    DISADVANTAGE,
    POOR_ATTACKS,
    POOR_EFFORTS,
    POOR_REFLEXES,
    SAVES,
    RollModifier,
    StatusRule,
)
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, Circumstance, Condition, DamageType, RollKind, Skill

INJURY_DC = 15
"""Of every save that an injury demands once it is there."""


@dataclass(frozen=True)
class InjuryRule(StatusRule):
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


def _poor(rolls: tuple[RollKind, ...], *abilities: Ability) -> RollModifier:
    return RollModifier(DISADVANTAGE, rolls, abilities)


def _poor_when(rolls: tuple[RollKind, ...], *circumstances: Circumstance) -> RollModifier:
    return RollModifier(DISADVANTAGE, rolls, when=circumstances)


def _poor_at(*skills: Skill) -> RollModifier:
    return RollModifier(DISADVANTAGE, CHECKS, skills=skills)


def _poor_spells(*abilities: Ability) -> tuple[RollModifier, ...]:
    """For a caster who uses one of these abilities; with none, for any."""
    return (
        RollModifier(DISADVANTAGE, ATTACKS, abilities, when=(Circumstance.SPELL,)),
        RollModifier(ADVANTAGE, SAVES, when=(Circumstance.SPELL,), against=True, casts_with=abilities),
    )


STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, WISDOM, CHARISMA = Ability

_CLUMSY = (
    _poor(CHECKS + SAVES, DEXTERITY),
    RollModifier(
        DISADVANTAGE, ATTACKS, when=(Circumstance.RANGED, Circumstance.FINESSE), unless=(Circumstance.SPELL,)
    ),
)
_POOR_SIGHT = (_poor_at(Skill.PERCEPTION), _poor_when(ATTACKS, Circumstance.RANGED))
_POOR_FOCUS = _poor_when(SAVES, Circumstance.CONCENTRATION)
_POOR_INITIATIVE = _poor_when(CHECKS, Circumstance.INITIATIVE)
_NO_TIME_TO_SPARE = (EffectKind.NO_BONUS_ACTION, EffectKind.NO_REACTION)
_BREATHLESS = (EffectKind.NO_ACTION, EffectKind.NO_BONUS_ACTION)

COMBAT = [
    InjuryRule(
        InjuryKind.LEG,
        (
            _poor_when(CHECKS, Circumstance.MOVING, Circumstance.CLIMBING),
            _poor_at(Skill.ACROBATICS),
            POOR_REFLEXES,
        ),
        face=1,
        move_save=True,
    ),
    InjuryRule(
        InjuryKind.HIP, (_poor_when(ATTACKS, Circumstance.MELEE),), face=2, halves_speed=True, dash_save=True
    ),
    InjuryRule(InjuryKind.TORSO, face=3, turn_save=CONSTITUTION, on_failure=(EffectKind.NO_ACTION,)),
    InjuryRule(InjuryKind.AGONY, face=4, turn_save=CONSTITUTION, on_failure=_NO_TIME_TO_SPARE),
    InjuryRule(
        InjuryKind.WINDED,
        includes=(EffectKind.NO_REACTION,),
        face=5,
        turn_save=CONSTITUTION,
        on_failure=_BREATHLESS,
        first_turn=_BREATHLESS,
    ),
    InjuryRule(InjuryKind.BACK, _CLUMSY, face=6, halves_speed=True),
    InjuryRule(
        InjuryKind.SHOULDER,
        (
            _poor(CHECKS + SAVES, STRENGTH),
            POOR_ATTACKS,
            _poor_when(SAVES, Circumstance.HIT_WHILE_CONCENTRATING),
        ),
        face=7,
    ),
    InjuryRule(InjuryKind.ARM, face=8),
    InjuryRule(
        InjuryKind.FACE,
        (*_POOR_SIGHT, RollModifier(ADVANTAGE, ATTACKS, when=(Circumstance.RANGED,), against=True)),
        face=9,
    ),
    InjuryRule(
        InjuryKind.CONCUSSION,
        (_POOR_INITIATIVE, _poor(CHECKS, INTELLIGENCE, WISDOM, CHARISMA), *_poor_spells(), _POOR_FOCUS),
        face=10,
        acts_last=True,
    ),
]

LINGERING = [
    InjuryRule(InjuryKind.LAME_LEG, face=1, halves_speed=True, dash_save=True, movement_points_lost=2),
    InjuryRule(InjuryKind.TORN_MUSCLES, (_poor(CHECKS, STRENGTH), POOR_ATTACKS), face=2),
    InjuryRule(
        InjuryKind.CHRONIC_BLEEDING,
        (_poor_when(CHECKS + SAVES, Circumstance.AGAINST_EXHAUSTION),),
        face=3,
        lowest_exhaustion=1,
        halves_short_rest_dice=True,
    ),
    InjuryRule(InjuryKind.INFECTION, (_poor(CHECKS + SAVES, CONSTITUTION),), face=4, weakens_hit_dice=True),
    InjuryRule(InjuryKind.CHRONIC_PAIN, face=5, spoils_long_rest=True),
    InjuryRule(
        InjuryKind.BAD_BACK,
        (_poor_when(CHECKS, Circumstance.LIFTING, Circumstance.CLIMBING), _poor_at(Skill.ACROBATICS)),
        face=6,
        halves_capacity=True,
    ),
    InjuryRule(InjuryKind.DAMAGED_JOINT, _CLUMSY, face=7),
    InjuryRule(InjuryKind.DAMAGED_EYES, (*_POOR_SIGHT, _POOR_INITIATIVE), face=8),
    InjuryRule(
        InjuryKind.LASTING_CONCUSSION,
        (
            _poor(CHECKS + SAVES, INTELLIGENCE, WISDOM),
            _poor_when(CHECKS, Circumstance.LONG_ATTENTION),
            _POOR_FOCUS,
            *_poor_spells(INTELLIGENCE, WISDOM),
        ),
        face=9,
    ),
    InjuryRule(
        InjuryKind.TRAUMA,
        (
            _poor(CHECKS, CHARISMA),
            _poor_at(Skill.INSIGHT),
            RollModifier(DISADVANTAGE, CHECKS, skills=(Skill.PERCEPTION,), when=(Circumstance.SOCIAL,)),
            *_poor_spells(CHARISMA),
        ),
        face=10,
    ),
]

HARSH = [
    InjuryRule(
        InjuryKind.DEEP_WOUND,
        damage_type=DamageType.PIERCING,
        turn_save=CONSTITUTION,
        on_failure=(EffectKind.SLOWED, EffectKind.EXPOSED),
    ),
    InjuryRule(
        InjuryKind.BRUISING,
        damage_type=DamageType.BLUDGEONING,
        turn_save=CONSTITUTION,
        on_failure=(EffectKind.HAMPERED,),
    ),
    InjuryRule(InjuryKind.BLEEDING, damage_type=DamageType.SLASHING),
    InjuryRule(
        InjuryKind.SPASMS,
        (_poor_when(CHECKS, Circumstance.INITIATIVE_DICE),),
        damage_type=DamageType.LIGHTNING,
        turn_save=CONSTITUTION,
        on_failure=(EffectKind.SLOWED, *_NO_TIME_TO_SPARE),
        acts_last=True,
    ),
    InjuryRule(
        InjuryKind.DISORIENTATION,
        damage_type=DamageType.THUNDER,
        turn_save=CONSTITUTION,
        on_failure=(EffectKind.NO_ACTION, Condition.DEAFENED),
    ),
    InjuryRule(InjuryKind.NUMBNESS, _CLUMSY, damage_type=DamageType.COLD),
    InjuryRule(InjuryKind.POISONING, includes=(Condition.POISONED,), damage_type=DamageType.POISON),
    InjuryRule(InjuryKind.CORROSION, damage_type=DamageType.ACID),
    InjuryRule(InjuryKind.BURNS, damage_type=DamageType.FIRE),
    InjuryRule(InjuryKind.FRAILTY, damage_type=DamageType.NECROTIC),
    InjuryRule(
        InjuryKind.CONFUSION,
        damage_type=DamageType.PSYCHIC,
        turn_save=WISDOM,
        on_failure=(EffectKind.CONFUSED,),
    ),
    InjuryRule(
        InjuryKind.DAZZLING,
        damage_type=DamageType.RADIANT,
        turn_save=CONSTITUTION,
        on_failure=(Condition.BLINDED,),
    ),
    InjuryRule(
        InjuryKind.MAGIC_SENSITIVITY,
        (_poor_when(SAVES, Circumstance.SPELL, Circumstance.MAGICAL),),
        damage_type=DamageType.FORCE,
    ),
    InjuryRule(InjuryKind.REELING, (POOR_EFFORTS,), turn_save=CONSTITUTION, first_turn=(EffectKind.SLOWED,)),
]

COMBAT_INJURIES = Table("combat-injuries", COMBAT)
LINGERING_INJURIES = Table("lingering-injuries", LINGERING)
HARSH_INJURIES = Table("harsh-injuries", HARSH)

INJURY_RULES = {row.code: row for row in COMBAT + LINGERING + HARSH}


def injury_rules(creature: Creature) -> list[InjuryRule]:
    """The rows of the injuries that tell on it now: inspiration holds them all off for a turn."""
    if not creature.injuries or any(effect.kind is EffectKind.DEFIANT for effect in creature.effects):
        return []
    return [INJURY_RULES[kind] for kind in dict.fromkeys(injury.kind for injury in creature.injuries)]


def suffers(creature: Creature, kind: InjuryKind) -> bool:
    return bool(creature.injuries) and any(row.code is kind for row in injury_rules(creature))


def usable_hands(creature: Creature) -> int:
    if not suffers(creature, InjuryKind.ARM):
        return 2
    return max(2 - sum(injury.kind is InjuryKind.ARM for injury in creature.injuries), 0)


def lowest_exhaustion(creature: Creature) -> int:
    return max((INJURY_RULES[injury.kind].lowest_exhaustion for injury in creature.injuries), default=0)


def hit_die_bonus(creature: Creature, constitution_modifier: int) -> int:
    """An infection halves a good modifier and doubles a bad one."""
    if not any(row.weakens_hit_dice for row in injury_rules(creature)):
        return constitution_modifier
    return constitution_modifier // 2 if constitution_modifier > 0 else constitution_modifier * 2
