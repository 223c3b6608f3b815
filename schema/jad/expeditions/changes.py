"""A new goal, an interruption, or the end of an expedition short of its goal."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.expedition import Expedition, ExpeditionDc, ExpeditionLength, ExpeditionRequest
from schema.jad.expeditions.preparation import PlanningChoice, PlanningChoices
from schema.jad.travel.party import Approach, Approaches, PartyRoll
from schema.records import Term, record
from schema.refusals import Refusal


@record
class NewGoal:
    """Another destination, for which the leader plans anew."""

    length: ExpeditionLength | None = None
    """The expedition's length from now on, which may not be greater."""
    approach: Approach | None = None
    """What the leader brings to the roll. If there is no leader, who stands in at disadvantage."""
    supplies: Degree | None = None
    """What the supplies are worth on the new way, if that changes."""
    scouting: Degree | None = None
    """What the scout's news is worth on the new way, if that changes."""


@record
class Interruption:
    """A search for a place to recover in."""

    approaches: Approaches = field(default_factory=list)
    """Who searches, and on what. Several roll as a group."""
    dc: ExpeditionDc | None = None
    """If left out, the expedition's."""
    found: bool | None = None
    """The game master's verdict, in place of a roll."""


class AbandonmentKind(Term):
    """How an expedition ends short of its goal: by turning back, by staying, or in a rout."""

    TURN_BACK = auto()
    STAY = auto()
    ROUT = auto()


@record
class Abandonment:
    """Giving up, or being stopped."""

    kind: AbandonmentKind
    """How."""
    events: Annotated[int, Field(ge=1, le=2)] = 1
    """For turning back: the events on the way home."""
    dc: ExpeditionDc | None = None
    """For turning back: their DC. If left out 10, or the expedition's if that is lower."""


@record
class ExpeditionChangeRequest(ExpeditionRequest):
    """One of three changes to an expedition."""

    new_goal: NewGoal | None = None
    """Head somewhere else."""
    interruption: Interruption | None = None
    """Break the journey, to take it up again."""
    abandonment: Abandonment | None = None
    """End it."""
    choices: PlanningChoices = field(default_factory=list)
    """Inspiration spent after the roll, and decisions after a new plan has failed desperately."""

    def __post_init__(self) -> None:
        if [self.new_goal, self.interruption, self.abandonment].count(None) != 2:
            raise Refusal("jad.one-change", self)


@record
class ExpeditionChangeResult:
    """How the change went."""

    success: bool | None
    """Of the new plan or the search; null for an abandonment."""
    degree: Degree | None
    """Of the roll, if there was one."""
    checks: list[PartyRoll]
    """One for each who rolled."""
    exhaustion_gained: int
    """1 if a failed search counted as an event, and cost everyone a level of exhaustion."""
    expedition: Expedition
    """After the change."""
    choices: list[PlanningChoice] = field(default_factory=list)
    """What may still be decided."""
