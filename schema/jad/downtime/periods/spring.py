"""The spring that ends a winter."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.checks import MemberOutcome
from schema.jad.checks.rolls import Degree, Roller
from schema.jad.choices import Deciding, RollChoice
from schema.jad.downtime.periods.start import PeriodLength
from schema.jad.downtime.scenes import Downtime
from schema.jad.terms import MAX_CREATURES, Dc, Modifier
from schema.records import record


@record
class WinterSurvivor(Roller):
    """A character at the end of winter, rolling on whatever they kept the others' spirits up with."""

    downtime: Downtime | None = None
    """Their winter, whose successes and failures make the morale."""


@record
class DowntimeSpringRequest(Request, Deciding):
    """The group check that ends a winter, as an arrival ends an expedition."""

    characters: Annotated[list[WinterSurvivor], Field(min_length=1, max_length=MAX_CREATURES)]
    """Who wintered together."""
    dc: Dc
    """How hard the winter was."""
    length: PeriodLength = PeriodLength.MEDIUM
    """Decides how long the renown of a great success lasts."""
    morale: Modifier | None = None
    """The game master's figure for all the rolls, in place of what the winter's scenes add up to."""
    max_inspiration: Annotated[int, Field(ge=1, le=100)] = 1
    """How many points of inspiration a character may hold."""


@record
class DowntimeSpringResult:
    """The state and the mood in which the new season begins."""

    success: bool
    """Whether the group as a whole succeeded."""
    degree: Degree
    """The best that at least half of them reached."""
    summary: str
    """What that means, in the request's language."""
    morale: int
    """What was added to each roll."""
    characters: list[MemberOutcome]
    """In the order given, each with the exhaustion, inspiration or effects that the group's result brings."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do about the rolls."""
