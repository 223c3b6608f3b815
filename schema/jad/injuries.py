"""The optional injuries (Zranění), as a creature carries them."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id
from schema.jad.terms import DamageType, Dc, Points
from schema.records import Term, record

MAX_INJURIES = 50


class InjuryKind(Term):
    """Ten combat injuries, ten lingering ones, and what a harsh one does at once, by type or for all."""

    LEG = auto()
    HIP = auto()
    TORSO = auto()
    AGONY = auto()
    WINDED = auto()
    BACK = auto()
    SHOULDER = auto()
    ARM = auto()
    FACE = auto()
    CONCUSSION = auto()

    LAME_LEG = auto()
    TORN_MUSCLES = auto()
    CHRONIC_BLEEDING = auto()
    INFECTION = auto()
    CHRONIC_PAIN = auto()
    BAD_BACK = auto()
    DAMAGED_JOINT = auto()
    DAMAGED_EYES = auto()
    LASTING_CONCUSSION = auto()
    TRAUMA = auto()

    DEEP_WOUND = auto()
    BRUISING = auto()
    BLEEDING = auto()
    SPASMS = auto()
    DISORIENTATION = auto()
    NUMBNESS = auto()
    POISONING = auto()
    CORROSION = auto()
    BURNS = auto()
    FRAILTY = auto()
    CONFUSION = auto()
    DAZZLING = auto()
    MAGIC_SENSITIVITY = auto()

    REELING = auto()


@record
class Injury:
    """An injury that a creature has. Its effects apply by themselves."""

    kind: InjuryKind
    """Which one."""
    source_id: Id | None = None
    """Who dealt it."""
    treated: bool = False
    """It has had the care that it needs in order to heal with rest."""
    fresh: bool = False
    """No turn of the creature's has started since. `WINDED` and `REELING` allow no save in the first."""
    becomes: InjuryKind | None = None
    """The lingering injury that takes its place when the scene ends."""


class InjurySystem(Term):
    """Bojová, Přetrvávající or Drsná zranění; the harsh ones with one effect for all, or by damage type.
    `UNIFORM` is that one effect with no table, for weak opponents."""

    COMBAT = auto()
    LINGERING = auto()
    HARSH_UNIFORM = auto()
    HARSH_BY_TYPE = auto()
    UNIFORM = auto()


class InjuryTrigger(Term):
    """What puts a creature at risk of an injury."""

    CRITICAL_HIT = auto()
    FUMBLED_SAVE = auto()
    BELOW_HALF = auto()
    HALF_IN_ONE_HIT = auto()
    WAKING = auto()
    FAILED_DEATH_SAVE = auto()
    OVERKILL_BY_HALF = auto()
    OVERKILL_BY_LEVEL = auto()
    OWN_CHOICE = auto()


class InjurySave(Term):
    """What is added to the save against an injury."""

    FULL = auto()
    WITHOUT_PROFICIENCY = auto()
    BARE = auto()


@record
class InjuryRules:
    """How a table plays injuries."""

    system: InjurySystem = InjurySystem.COMBAT
    """Which of the systems."""
    triggers: Annotated[list[InjuryTrigger], Field(max_length=20)] = field(default_factory=list)
    """In place of the system's own: waking for lingering injuries, else a critical hit and a fumbled save."""
    dc: Dc = 15
    """Of the save that avoids an injury."""
    save: InjurySave = InjurySave.FULL
    """What is added to that save."""
    replaces_critical: bool = False
    """A critical hit on the creature deals plain damage, and only risks an injury."""
    takes_out: bool = False
    """For a weak opponent: an injury puts it out of the fight for good."""


@record
class InjuryRisk:
    """A save against an injury that a creature owes."""

    trigger: InjuryTrigger | None = None
    """What brought it about; null if the game master calls for it. `OWN_CHOICE` allows no save."""
    source_id: Id | None = None
    """Who dealt the hit."""
    damage_type: DamageType | None = None
    """The hit's main type, which picks a harsh injury."""
    damage: Points = 0
    """What the hit dealt, which burns increase by half."""
    death_save_failures: Annotated[int, Field(ge=0, le=3)] = 0
    """How many the creature suffered before it woke. Two give disadvantage."""
