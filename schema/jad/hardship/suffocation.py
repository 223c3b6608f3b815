"""Time without air."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.creature import Creature
from schema.records import Term, record, state

Rounds = Annotated[int, Field(ge=0, le=10_000)]


class BreathRule(Term):
    """How long a breath lasts: by a roll, or by 5E's fixed minutes."""

    ROLLED = auto()
    MINUTES = auto()


@state
class Breath:
    """What a creature without air has left. The game master may keep it from the player."""

    held_rounds: Rounds
    """Rounds until its breath runs out."""
    choking_rounds: Rounds
    """Rounds that it lasts after that."""


@record
class SuffocationRequest(Request):
    """Time without air."""

    creature: Creature
    """Who cannot breathe."""
    breath: Breath | None = None
    """From the last answer. Without it, the creature has just lost its air."""
    without_warning: bool = False
    """It had no chance to take a breath."""
    rule: BreathRule = BreathRule.ROLLED
    """How long a new breath lasts."""
    multiplier: Annotated[int, Field(ge=1, le=100)] = 5
    """Rounds for each point of a rolled breath."""
    rounds: Rounds = 0
    """Whole rounds that now pass."""
    exertions: Rounds = 0
    """Under the optional rule, strenuous actions in those rounds: each costs a round of held breath."""
    breathes: bool = False
    """After those rounds it reaches air."""


@record
class SuffocationResult:
    """How the creature is holding up."""

    rounds_left: int | None
    """Rounds until it drops to 0 hit points; null once it breathes."""
    dropped: bool
    """It ran out, and is at 0 hit points."""
    breath: Breath | None
    """To be sent again while it has no air."""
    creature: Creature
    """Ready to be sent again. If it dropped, it cannot be healed until it breathes."""
