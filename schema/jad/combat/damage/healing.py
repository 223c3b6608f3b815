"""Healing, and temporary hit points."""

from enum import auto

from schema.engine.envelope import Request
from schema.engine.scalars import Dice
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
