"""Suffering an injury, and getting over it."""

from dataclasses import field
from enum import auto

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Outcome, Roller, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryKind, InjuryRisk, InjuryRules
from schema.jad.terms import Points
from schema.records import Term, record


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


class HealingTime(Term):
    """What heals an injury. A fresh long rest starts with all hit points and dice, and no exhaustion."""

    SCENE_END = auto()
    SHORT_REST = auto()
    LONG_REST = auto()
    FRESH_LONG_REST = auto()


@record
class InjuryRecoveryRequest(Request, Deciding):
    """Care for the injured, then the time that passes. The operations of rest heal injuries too."""

    creature: Creature
    """Who is injured."""
    healer: Roller | None = None
    """Rolls Wisdom (Medicine) with a healer's kit: DC 10 treats combat injuries, and 15 lingering ones."""
    magic_healing: Points | None = None
    """Hit points that a spell or a potion restored: any treat combat injuries, and 10 lingering ones."""
    restoration: bool = False
    """Magic that removes injuries outright."""
    after: HealingTime | None = None
    """The time that passes. A `LONG_REST` counts as fresh if the creature is so now;
    `FRESH_LONG_REST` is taken on trust."""


@record
class InjuryOutlook(InjuryEntry):
    """An injury that remains."""

    heals_after: HealingTime | None
    """What would heal it; null until it is treated."""


@record
class InjuryRecoveryResult:
    """What was treated, what healed, and what remains."""

    check: Outcome | None
    """The healer's, against the lowest DC that was of use."""
    kit_uses: int
    """Uses of the healer's kit that were spent."""
    treated: list[InjuryKind]
    """Newly treated."""
    healed: list[InjuryKind]
    """Gone."""
    remaining: list[InjuryOutlook]
    """Still there."""
    creature: Creature
    """Ready to be sent again."""
    healer: Roller | None
    """Ready to be sent again, with its uses of inspiration paid and gone."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
