"""Getting and passing on inspiration. It is spent through the roll that it changes."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.creature import Creature
from schema.records import Term, record

InspirationPoints = Annotated[int, Field(ge=1, le=100)]


class InspirationAction(Term):
    """An award, a gift to another, the refill as a session starts, or a point spent on a stroke of luck."""

    GAIN = auto()
    GIVE = auto()
    REFILL = auto()
    BEND_LUCK = auto()


@record
class InspirationRequest(Request):
    """A change to a creature's inspiration that involves no roll."""

    creature: Creature
    """Who gains, gives or spends it."""
    action: InspirationAction = InspirationAction.GAIN
    """What happens."""
    points: InspirationPoints = 1
    """How many are gained, given or spent; for `REFILL`, the number to top up to."""
    max_inspiration: InspirationPoints | None = None
    """The most that anyone may hold: by default 1, or a refill's `points`. 100 stands for no limit."""
    recipient: Creature | None = None
    """Who is given it."""


@record
class InspirationResult:
    """The points after the change."""

    change: int
    """What the creature gained, or lost if negative."""
    creature: Creature
    """Ready to be sent again."""
    recipient: Creature | None
    """Ready to be sent again."""
