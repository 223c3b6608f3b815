"""Checks against each other (Střety)."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import D20Roll, Roller
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.terms import MAX_CREATURES, Dc
from schema.records import record


@record
class Contestant(Roller):
    """One side of a contest. It needs an id, its own or its creature's."""

    passive: bool = False
    """Counts as if the die showed 10. That is a DC, so a roll that equals it wins."""
    total: Dc | None = None
    """An earlier roll that still stands, as that of someone who keeps sneaking."""


@record
class ContestRequest(Request, Deciding):
    """Two or more who cannot all succeed."""

    participants: Annotated[list[Contestant], Field(min_length=2, max_length=MAX_CREATURES)]
    """They roll in this order."""


@record
class Standing(D20Roll):
    """What one side came to. `natural` is null for one that did not roll."""

    id: str
    """Whose it is."""
    creature: Creature | None
    """Ready to be sent again."""


@record
class ContestResult:
    """Who came out on top."""

    winner: str | None
    """The id with the highest total; null on a tie, which leaves things as they were."""
    standings: list[Standing]
    """From the highest total; equals stay in the order given."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
