"""A check by one creature or by a group, rolled or passive."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import D20Roll, Degree, Mode, Outcome, Roller
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.terms import MAX_CREATURES, Ability, Dc, Skill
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
class Task:
    """How hard something is."""

    dc: Dc | None = None
    """The number to meet or beat."""
    difficulty: Difficulty | None = None
    """A named DC, in place of `dc`."""


@record
class CheckRequest(Request, Deciding, Task, Roller):
    """A check on an ability, a skill or a tool. With no DC, the roll is only totalled."""

    needs_proficiency: bool = False
    """The optional rule for very demanding tasks, which only the proficient may try."""
    target: Creature | None = None
    """Whom a social check is aimed at. If the roller has charmed it, that gives advantage."""


@record
class CheckResult(D20Roll):
    """How the check went. Without a DC, `dc`, `success` and `degree` are null."""

    dc: int | None
    """The number to meet or beat."""
    success: bool | None
    """Whether it was met."""
    degree: Degree | None
    """By how much."""
    creature: Creature | None
    """After paying for inspiration."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""


@record
class GroupCheckRequest(Request, Deciding, Task):
    """A check that a group passes or fails as one. It needs `dc` or `difficulty`."""

    members: Annotated[list[Roller], Field(min_length=1, max_length=MAX_CREATURES)]
    """They roll in this order."""
    ability: Ability | None = None
    """For the members who name none of their own."""
    skill: Skill | None = None
    """For the members who name none of their own."""


@record
class MemberOutcome(Outcome):
    """One member's part in a group check."""

    id: str | None
    """Who rolled."""
    creature: Creature | None
    """After paying for inspiration."""


@record
class GroupCheckResult:
    """How the group did."""

    success: bool
    """Whether at least half succeeded."""
    degree: Degree
    """The best degree that at least half reached."""
    successes: int
    """How many succeeded."""
    needed: int
    """How many had to."""
    members: list[MemberOutcome]
    """In the order given."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""


@record
class PassiveCheckRequest(Request, Task, Roller):
    """A check with no die, such as passive Perception."""

    social_defense: bool = False
    """Gives the DC of a social roll against the creature: proficiency in the ability's save counts too."""


@record
class PassiveCheckResult:
    """The passive value."""

    total: int | None
    """10 and the bonus; null if the check fails by itself."""
    bonus: int
    """All that was added, with the 5 for advantage or disadvantage."""
    mode: Mode
    """With advantage, with disadvantage, or with neither."""
    success: bool | None
    """Whether it meets the DC, if one was given."""
    creature: Creature | None
    """After paying for inspiration."""
