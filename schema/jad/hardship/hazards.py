"""Traps, rockfalls, quicksand and other hazards (Rizika prostředí)."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Name, distinct
from schema.jad.checks.rolls import D20Roll, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart, SaveEffect
from schema.jad.terms import (
    MAX_CREATURES,
    Ability,
    Condition,
    DamageType,
    Dc,
    Level,
    Modifier,
    RollKind,
    Skill,
)
from schema.records import Term, record


class HazardSeverity(Term):
    """How dangerous a hazard is."""

    NASTY = auto()
    DANGEROUS = auto()
    DEADLY = auto()


class HazardRelief(Term):
    """What resisting an escalating hazard achieves."""

    HOLD = auto()
    STEP_BACK = auto()
    BREAK_FREE = auto()


@record
class HazardEscalation:
    """A hazard that takes hold by stages, one for each failure."""

    name: Name
    """Names the effect on a creature that remembers its stage."""
    stages: Annotated[list[Condition], Field(min_length=1, max_length=10)]
    """The condition at each stage, in order."""
    relief: HazardRelief = HazardRelief.STEP_BACK
    """What a success does for a creature that is already caught."""


@record
class HazardTarget(RollOptions):
    """A creature in harm's way. What it adds to a roll goes to its save or check."""

    creature: Creature = field(default_factory=Creature)
    """Who it is."""
    careful: bool = False
    """It knows of the hazard and goes carefully: it rolls at advantage, or is attacked at disadvantage."""
    unresisting: bool = False
    """It is busy with something else, and fails without a roll."""


@record
class Hazard:
    """A hazard, apart from those whom it threatens."""

    severity: HazardSeverity | None = None
    """The table's column."""
    level: Level = 1
    """The level of the characters that it is meant for."""
    roll: RollKind = RollKind.SAVE
    """Each target saves or makes a check, or the hazard attacks it."""
    ability: Ability | None = None
    """Of the save or check. If left out, Dexterity, or the skill's own."""
    skill: Skill | None = None
    """Of the check."""
    dc: Dc | None = None
    """If left out, the lowest of the severity's range."""
    attack_bonus: Modifier | None = None
    """If left out, the lowest of the severity's range."""
    damage: Annotated[list[DamagePart], Field(max_length=20)] | None = None
    """If left out, the table's; but an escalating hazard then deals none. Send an empty list for none."""
    damage_type: DamageType = DamageType.BLUDGEONING
    """Of the table's damage."""
    on_success: SaveEffect = SaveEffect.NONE
    """What is left of the damage after a save, a passed check or a miss."""
    condition: Condition | None = None
    """Put on those who do not avoid it."""
    lesser_condition: Condition | None = None
    """Put on those who do."""
    escalation: HazardEscalation | None = None
    """For a hazard that is resolved again and again, and grows worse."""


@record
class HazardRequest(Hazard, Request, Deciding):
    """A hazard. The table gives its figures by `severity` and `level`, and any of them may be set instead."""

    targets: Annotated[list[HazardTarget], Field(max_length=MAX_CREATURES)] = field(default_factory=list)
    """With none, the answer only gives the figures."""

    def __post_init__(self) -> None:
        distinct((target.creature.id for target in self.targets), self, "targets")


@record
class HazardGuide:
    """The table's figures for a severity and a level."""

    lowest_dc: int
    """The DC, from."""
    highest_dc: int
    """The DC, to."""
    lowest_attack_bonus: int
    """The attack bonus, from."""
    highest_attack_bonus: int | None
    """The attack bonus, to; null if it has no limit."""
    damage: str
    """The dice."""


@record
class HazardOutcome:
    """What the hazard did to one creature."""

    avoided: bool
    """It saved, passed its check, or was missed."""
    roll: D20Roll | None
    """Its own roll or the hazard's attack; null if it did not resist."""
    critical: bool
    """The attack was a critical hit."""
    damage_dealt: int
    """After defenses."""
    concentration_dc: int | None
    """The DC of the Constitution save that it now owes, if it is concentrating."""
    stage: int | None
    """How far an escalating hazard has it, from 0 for not at all."""
    last_stage: bool
    """It is at the worst stage."""
    creature: Creature
    """Ready to be sent again."""


@record
class HazardResult:
    """The hazard's figures, and what it did."""

    guide: HazardGuide | None
    """From the table, if a severity was given."""
    dc: int | None
    """The DC used; null for an attack."""
    attack_bonus: int | None
    """The bonus used, for an attack."""
    targets: list[HazardOutcome]
    """In the order given."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
