"""Suffering an injury."""

from dataclasses import field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryKind, InjuryRisk, InjuryRules
from schema.records import record


@record
class InjuryRequest(Request, Deciding, RollOptions):
    """One risk of an injury: the one given, or else the first of the creature's `injuryRisks` that is due."""

    creature: Creature
    """Who is at risk."""
    rules: InjuryRules | None = None
    """By default those in the creature's `variants`, or else combat injuries."""
    risk: InjuryRisk | None = None
    """What happened. It settles an owed one of the same trigger. With neither, the save is simply rolled."""
    injury: InjuryKind | None = None
    """One that the game master deals, with no save and no roll on the table."""


@record
class InjuryEntry:
    """An injury, in words."""

    code: InjuryKind
    """Which one."""
    name: str
    """In the request's language."""
    summary: str
    """What it does, in a few words."""


@record
class InjuryResult:
    """Whether the creature was injured, and how."""

    triggered: bool
    """`false` if these rules do not count that trigger."""
    save: Outcome | None
    """The Constitution save, if there was one."""
    injured: bool
    """Whether it was injured."""
    face: int | None
    """The k10 on the table."""
    injuries: list[InjuryEntry]
    """The one suffered; for a harsh injury, the lingering one and then what it does at once."""
    damage_dealt: int
    """What burns add to the hit."""
    creature: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
