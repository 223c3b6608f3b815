"""The closed sets and the ranges that the whole game shares."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.records import Term

MAX_CREATURES = 100

Modifier = Annotated[int, Field(ge=-100, le=100)]
Dc = Annotated[int, Field(ge=-100, le=100_000)]
Level = Annotated[int, Field(ge=1, le=30)]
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
