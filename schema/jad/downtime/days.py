"""Training, searching and recovery counted in days, as in 5E."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.downtime.durations import Days
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.records import Term, record


class DayActivity(Term):
    """What 5E counts days for."""

    TRAINING = auto()
    SEARCH = auto()
    RECOVERY = auto()


@record
class DowntimeDaysRequest(Request, Deciding, RollOptions):
    """Days spent on one activity. The roll's options are for the save that ends a recovery."""

    activity: DayActivity
    """What they are spent on."""
    days: Days | None = None
    """How many are at hand. If left out, as many as it takes."""
    days_done: Days = 0
    """Spent on it before."""
    days_needed: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """The game master's figure. A search needs one; training takes 250 and recovery 3."""
    creature: Creature | None = None
    """Who recovers."""
    stronghold: Stronghold | None = None
    """Where they recover. A hospital, a sanctuary or a source of life gives advantage."""


@record
class DowntimeDaysResult:
    """Where the activity stands."""

    days_spent: int
    """Of the days at hand."""
    days_done: Days
    """In all, ready to be sent again."""
    days_left: int
    """Still to go."""
    complete: bool
    """Whether all its days are done. A search may still have found nothing."""
    cost: int
    """Gold for the days spent, on top of the lifestyle."""
    save: Outcome | None
    """The Constitution save at the end of a recovery."""
    advantage_hours: int
    """For how long a recovery gives advantage on saves against the disease or poison."""
    creature: Creature | None
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do about the roll."""
