"""Healing, death saves and first aid."""

from dataclasses import field
from enum import auto

from schema.engine.envelope import Request
from schema.engine.scalars import Dice
from schema.jad.checks.rolls import D20Roll, InspirationUses, Outcome, Roller
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.records import Term, record


class KeptPoints(Term):
    """Temporary hit points never add up, so one lot is given up."""

    HIGHER = auto()
    NEW = auto()
    OLD = auto()


@record
class HealRequest(Request):
    """Hit points, temporary hit points, or both."""

    target: Creature
    """Who gets them."""
    amount: Dice | None = None
    """Hit points to restore, such as `2k4 + 2`."""
    magical: bool = False
    """From a spell or a potion, which also treats injuries: lingering ones if it restores 10 or more."""
    temporary: Dice | None = None
    """Temporary hit points to grant."""
    keep: KeptPoints = KeptPoints.HIGHER
    """Which temporary hit points stay, if the target has some already."""


@record
class HealResult:
    """The target after it."""

    hit_points_regained: int
    """Hit points that came back, which the maximum may have cut short."""
    woke: bool
    """Whether it brought the target back from 0."""
    target: Creature
    """Ready to be sent again."""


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
