"""The parts that a move is made of."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.jad.terms import Size
from schema.records import Term, record


class Gait(Term):
    """A way of moving."""

    WALK = auto()
    SWIM = auto()
    CLIMB = auto()
    CRAWL = auto()
    FLY = auto()


@record
class Stretch:
    """A part of a path that is alike all the way."""

    distance: Annotated[int, Field(ge=0, le=10_000)]
    """In sáhy. A diagonal step on a grid is one, like any other."""
    gait: Gait = Gait.WALK
    """How it is crossed. Where they would walk, the `SUBMERGED` swim and the prone crawl."""
    difficult: bool = False
    """Difficult terrain, which includes another creature's space."""
    space: Size | None = None
    """The largest size that fits here. A creature one size larger squeezes through, and no larger one can."""
