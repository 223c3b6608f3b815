"""How long downtime takes, in scenes and in calendar time."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.records import Term, record

MAX_SCENES = 1000

Scenes = Annotated[int, Field(ge=0, le=MAX_SCENES)]
ScenesNeeded = Annotated[int, Field(ge=1, le=MAX_SCENES)]
Days = Annotated[int, Field(ge=0, le=100_000)]


class TimeUnit(Term):
    """A unit of the calendar."""

    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    YEAR = auto()


@record
class TimeSpan:
    """A stretch of calendar time. It is a guide only: scenes are what counts."""

    count: int
    """How many."""
    unit: TimeUnit
    """Of what."""
