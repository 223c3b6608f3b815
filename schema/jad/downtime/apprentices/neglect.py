"""What a neglected apprentice gets up to."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Choice, Request
from schema.jad.downtime.apprentices.training import Apprentice, ApprenticeStanding
from schema.jad.downtime.durations import ScenesNeeded
from schema.jad.downtime.scenes import Downtime, DowntimeTrouble
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.records import Term, record


class NeglectEvent(Term):
    """The table of neglect, from 1 to 12."""

    DREADFUL_FAILURE = auto()
    IRRESPONSIBILITY = auto()
    DEADLY_FOLLY = auto()
    CHAOS = auto()
    EMBARRASSMENT = auto()
    LEAK = auto()
    BREAKAGE = auto()
    DEAL = auto()
    NEW_APPRENTICE = auto()
    MYSTERY = auto()
    QUIET_STUDY = auto()
    SUCCESSFUL_EXPERIMENTS = auto()


class NeglectChoiceKind(Term):
    """What the master may decide after the roll."""

    REROLL = auto()
    LEAVE_TO_IT = auto()


@record
class NeglectChoice(Choice):
    """A reroll that a stronghold allows, or leaving the apprentice to a deal of their own making.

    Its price is in the scenes that the apprentice would do for the master.
    """

    kind: NeglectChoiceKind
    """Which one."""


@record
class ApprenticeNeglectRequest(Request):
    """An apprentice left without teaching for too long."""

    apprentice: Apprentice
    """The pupil."""
    event: NeglectEvent | None = None
    """The game master's pick, in place of a roll."""
    stronghold: Stronghold | None = None
    """The master's. A seat of the apprentice's `seatType` may allow a reroll."""
    downtime: Downtime | None = None
    """The master's period, which takes any trouble."""
    scenes_needed: ScenesNeeded | None = None
    """The game master's figure for a rating, in place of the table's."""
    choices: Annotated[list[NeglectChoice], Field(max_length=2)] = field(default_factory=list)
    """Those of the result's `choices` that are taken."""


@record
class NeglectOutcome:
    """An entry of the table of neglect."""

    face: int
    """Its number on the k12."""
    code: NeglectEvent
    """Which one."""
    name: str
    """In the request's language."""
    summary: str
    """What happens."""
    trouble: DowntimeTrouble | None
    """What it leaves for a scene of amends."""
    scenes_owed: int
    """Scenes that the master must spend on it, at the least."""
    learns_language_or_tool: bool
    """The apprentice has picked one up, of the player's choice."""


@record
class ApprenticeNeglectResult(ApprenticeStanding):
    """What happened. Whatever it was, the apprentice counts a scene of training."""

    outcome: NeglectOutcome
    """The table's entry."""
    credited_scenes: int
    """Scenes that the apprentice did unasked, to be sent under this name to any activity."""
    ratings_gained: int
    """By how much their rating rose."""
    stronghold: Stronghold | None
    """Perhaps in chaos."""
    downtime: Downtime | None
    """With any new trouble."""
    choices: list[NeglectChoice] = field(default_factory=list)
    """What is still open."""
