"""Treating injuries, and when they heal."""

from dataclasses import field
from enum import auto

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Outcome, Roller
from schema.jad.choices import Deciding, RollChoice
from schema.jad.combat.damage.injury import InjuryEntry
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Points
from schema.records import Term, record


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
