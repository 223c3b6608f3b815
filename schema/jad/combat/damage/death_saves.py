"""Death saves, and first aid for the dying."""

from dataclasses import field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import D20Roll, InspirationUses, Outcome, Roller
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.records import record


@record
class DeathSaveOptions:
    """How a death save is rolled. Nothing is ever added to the die."""

    advantage: bool = False
    """From a source that the service cannot see."""
    disadvantage: bool = False
    """From a source that the service cannot see."""
    inspiration: InspirationUses = field(default_factory=list)
    """`ADVANTAGE`, `CANCEL_DISADVANTAGE`, or `PASS_DEATH_SAVE` for a success with no roll."""
    pass_out: bool = False
    """Under the `LAST_STRENGTH` variant: give in to unconsciousness, and be stable with no roll."""


@record
class DeathSaveRequest(Request, Deciding, DeathSaveOptions):
    """One save of a dying creature. Its `variants` set the DC and how many failures kill."""

    creature: Creature
    """Who is dying."""


@record
class DeathSaveOutcome(D20Roll):
    """How a death save went."""

    success: bool
    """Whether it counted towards living."""


@record
class DeathSaveResult(DeathSaveOutcome):
    """The save, and the creature after it."""

    creature: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""


@record
class StabilizeRequest(Request, Deciding, Roller):
    """First aid by `creature`, or by a bare `modifier`. A target that is stable already needs no check."""

    target: Creature
    """Who is at 0 hit points."""
    wait: bool = False
    """Let the hours pass, so that a stable target wakes with 1 hit point."""


@record
class StabilizeResult:
    """Whether the target is out of danger."""

    success: bool
    """Whether it is no longer dying."""
    check: Outcome | None
    """Wisdom (Medicine) at DC 10."""
    hours_until_waking: int | None
    """If nobody heals or hurts it; null while it is dying or cannot breathe."""
    creature: Creature | None
    """The helper, after paying for inspiration."""
    target: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
