"""A single check."""

from enum import auto

from schema.envelope import Request
from schema.jad.checks.rolls import D20Roll, Degree, Roller
from schema.jad.terms import Dc
from schema.records import Term, record


class Difficulty(Term):
    """The named difficulties, DC 5 to 30."""

    VERY_EASY = auto()
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    VERY_HARD = auto()
    NEARLY_IMPOSSIBLE = auto()


@record
class CheckRequest(Request, Roller):
    """A check on an ability, a skill or a tool."""

    dc: Dc | None = None
    """The number to meet or beat. With neither this nor `difficulty`, the roll is only totalled."""
    difficulty: Difficulty | None = None
    """A named DC."""
    needs_proficiency: bool = False
    """The optional rule for very demanding tasks, which only the proficient may try."""


@record
class CheckResult(D20Roll):
    """How the check went. Without a DC, `dc`, `success` and `degree` are null."""

    dc: int | None
    """The number to meet or beat."""
    success: bool | None
    """Whether it was met."""
    degree: Degree | None
    """By how much."""
