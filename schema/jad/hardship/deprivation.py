"""Going without food or water."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.records import published_as, record


@published_as("LeanDays")
@record
class Rations:
    """Days in a row with the same food and water."""

    count: Annotated[int, Field(ge=1, le=30)] = 1
    """How many."""
    food: bool = True
    """Whether the creature eats."""
    water: Annotated[float, Field(ge=0, le=100)] = 1
    """How much it drinks, where 1 is an ordinary day's need."""
    hot: bool = False
    """A hot day doubles that need."""


@record
class DeprivationRequest(Request, RollOptions, Deciding):
    """Days of hunger or thirst. What the table adds to a roll goes to each save against thirst."""

    creature: Creature
    """Who goes short. Its `HUNGER` and `THIRST` effects carry the count on from earlier days."""
    days: Annotated[list[Rations], Field(min_length=1, max_length=100)]
    """In order."""


@published_as("LeanDay")
@record
class DeprivationDay:
    """How one day ended."""

    from_hunger: int
    """Levels of exhaustion that hunger brought."""
    from_thirst: int
    """Levels that thirst brought."""
    save: Outcome | None
    """The save on too little water."""
    exhaustion: int
    """The creature's level in the evening."""


@record
class DeprivationResult:
    """What the days did."""

    exhaustion_gained: int
    """In levels."""
    safe_days_without_food: int
    """How many it can go without harm."""
    days: list[DeprivationDay]
    """Day by day. They stop at its death."""
    creature: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still change about the last day's save."""
