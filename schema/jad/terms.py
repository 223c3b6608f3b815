"""The closed sets and the ranges that the whole game shares."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.records import Term

MAX_CREATURES = 100

Modifier = Annotated[int, Field(ge=-100, le=100)]
Dc = Annotated[int, Field(ge=-100, le=100_000)]
Level = Annotated[int, Field(ge=1, le=30)]
Count = Annotated[int, Field(ge=0, le=100)]
Points = Annotated[int, Field(ge=0, le=100_000)]
Distance = Annotated[int, Field(ge=0, le=100_000)]
"""In sáhy: 1.5 m, 5 feet, one square."""
Exhaustion = Annotated[int, Field(ge=0, le=6)]


class Ability(Term):
    """The six abilities (Vlastnosti)."""

    STRENGTH = auto()
    DEXTERITY = auto()
    CONSTITUTION = auto()
    INTELLIGENCE = auto()
    WISDOM = auto()
    CHARISMA = auto()


class Skill(Term):
    """The eighteen skills (Dovednosti)."""

    ATHLETICS = auto()
    ACROBATICS = auto()
    SLEIGHT_OF_HAND = auto()
    STEALTH = auto()
    HISTORY = auto()
    ARCANA = auto()
    RELIGION = auto()
    INVESTIGATION = auto()
    NATURE = auto()
    MEDICINE = auto()
    ANIMAL_HANDLING = auto()
    SURVIVAL = auto()
    INSIGHT = auto()
    PERCEPTION = auto()
    DECEPTION = auto()
    PERSUASION = auto()
    PERFORMANCE = auto()
    INTIMIDATION = auto()


class Proficiency(Term):
    """How much of the proficiency bonus counts: none, half, all, or double (Kvalifikace)."""

    NONE = auto()
    HALF = auto()
    PROFICIENT = auto()
    EXPERT = auto()


class RollKind(Term):
    """The three rolls of a d20."""

    CHECK = auto()
    SAVE = auto()
    ATTACK = auto()


class Circumstance(Term):
    """What a roll is like, where a condition, an injury, an effect or an action may care."""

    NEEDS_SIGHT = auto()
    NEEDS_HEARING = auto()
    SOCIAL = auto()
    REACTION = auto()
    BONUS_ACTION = auto()
    FEAR_OUT_OF_SIGHT = auto()
    AGAINST_EXHAUSTION = auto()
    RECALLS_EXPEDITION = auto()
    ADJACENT = auto()
    MOVING = auto()
    CLIMBING = auto()
    LIFTING = auto()
    LONG_ATTENTION = auto()
    SPELL = auto()
    MAGICAL = auto()
    MELEE = auto()
    RANGED = auto()
    FINESSE = auto()
    UNSEEN_ATTACKER = auto()
    UNHINDERED_BY_CLIMBER = auto()
    INITIATIVE = auto()
    INITIATIVE_DICE = auto()
    CONCENTRATION = auto()
    HIT_WHILE_CONCENTRATING = auto()
    ALLY_BESIDE_TARGET = auto()
    CHARGING = auto()
    SUNLIGHT = auto()
    WITH_ADVANTAGE = auto()
    WITH_DISADVANTAGE = auto()


class ActionKind(Term):
    """What a creature has one of each round: Akce, Bonusová akce, Reakce."""

    ACTION = auto()
    BONUS_ACTION = auto()
    REACTION = auto()


class Cover(Term):
    """Half adds 2 to armor class and Dexterity saves, three quarters add 5, and full shields wholly."""

    NONE = auto()
    HALF = auto()
    THREE_QUARTERS = auto()
    FULL = auto()


class Size(Term):
    """Size classes, from the smallest."""

    TINY = auto()
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    HUGE = auto()
    GARGANTUAN = auto()


class Load(Term):
    """How heavily a creature is loaded (Naložení)."""

    LIGHT = auto()
    MEDIUM = auto()
    HEAVY = auto()


class DamageType(Term):
    """The thirteen types of damage."""

    PIERCING = auto()
    BLUDGEONING = auto()
    SLASHING = auto()
    LIGHTNING = auto()
    THUNDER = auto()
    COLD = auto()
    POISON = auto()
    ACID = auto()
    FIRE = auto()
    NECROTIC = auto()
    PSYCHIC = auto()
    RADIANT = auto()
    FORCE = auto()


class DamageProperty(Term):
    """What may carry damage past a defense."""

    MAGICAL = auto()
    SILVERED = auto()
    ADAMANTINE = auto()


class Condition(Term):
    """Conditions (Stavy). Some include others: the unconscious are paralyzed, and so stunned."""

    INCAPACITATED = auto()
    STUNNED = auto()
    PARALYZED = auto()
    UNCONSCIOUS = auto()
    PRONE = auto()
    GRAPPLED = auto()
    RESTRAINED = auto()
    PINNED = auto()
    BLINDED = auto()
    DEAFENED = auto()
    POISONED = auto()
    FRIGHTENED = auto()
    CHARMED = auto()
    INVISIBLE = auto()
    PETRIFIED = auto()


class Status(Term):
    """Where a creature stands between life and death. The dying and the stable are unconscious."""

    CONSCIOUS = auto()
    DYING = auto()
    STABLE = auto()
    DEAD = auto()


class Maneuver(Term):
    """Every maneuver, with the actions and optional rules that are resolved like one."""

    DODGE = auto()
    DISENGAGE = auto()
    BREAK_AWAY = auto()
    DISTRACT = auto()
    LURE = auto()
    GRAPPLE = auto()
    ESCAPE = auto()
    THROW = auto()
    SHOVE = auto()
    KNOCK_DOWN = auto()
    DISARM = auto()
    OVERRUN = auto()
    TUMBLE = auto()
    CLIMB_ON = auto()
    SHAKE_OFF = auto()
    HELP = auto()
    HIDE = auto()
    STAND_UP = auto()
    PICK_UP = auto()
    CALLED_SHOT = auto()
