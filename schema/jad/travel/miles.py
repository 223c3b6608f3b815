"""Journeys by miles and hours."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import distinct
from schema.jad.travel.pace import BaseTraveler, Pace, PaceEffects
from schema.jad.travel.party import MAX_PARTY, PartyChoice, PartyChoices, PartyRoll
from schema.records import Term, record, state

MAX_EARLIER_SAVES = 1_000

SaveCount = Annotated[int, Field(ge=0, le=MAX_EARLIER_SAVES)]

Gallop = Annotated[int, Field(ge=1, le=24)]


class Conveyance(Term):
    """How a party travels in the variant with miles and hours."""

    FOOT = auto()
    MOUNT = auto()
    WAGON = auto()
    COACH = auto()
    VESSEL = auto()
    SWIMMING = auto()
    CLIMBING = auto()


@state
class TimedTraveler(BaseTraveler):
    """Someone who travels by miles and hours."""

    earlier_saves: SaveCount | None = None
    """Saves against fatigue that the creature has rolled so far. If left out, the request's."""
    mount_earlier_saves: SaveCount | None = None
    """The same for the mount."""


@record
class TimedJourney:
    """A party, its way of traveling, and its time on the way."""

    pace: Pace = Pace.NORMAL
    """Sets the speed of all but a vessel."""
    hours: Annotated[float, Field(ge=0, le=24)] = 8
    """Time on the way. More than 8 is a forced march."""
    difficult: bool = False
    """Difficult terrain halves the speed."""
    conveyance: Conveyance = Conveyance.FOOT
    """A `COACH` is a fine one with a team of horses, and a `VESSEL` a ship or a flying carpet."""
    gallops: Annotated[list[Gallop], Field(max_length=12)] = field(default_factory=list)
    """For mounts and coaches: the hours of each spell at double speed, with an easy hour after each."""
    vessel_speed: Annotated[float, Field(ge=0, le=1_000)] | None = None
    """A vessel's own miles an hour."""
    own_speed: bool = False
    """All have a swimming or climbing speed of their own. Those of `travelers` are seen by themselves."""
    earlier_saves: SaveCount = 0
    """Saves against fatigue rolled so far, each of which adds 1 to the DC of the next."""
    travelers: Annotated[list[TimedTraveler], Field(max_length=MAX_PARTY)] = field(default_factory=list)
    """If given, their saves are rolled."""

    def __post_init__(self) -> None:
        distinct((traveler.creature.id for traveler in self.travelers), self, "travelers")


@record
class TravelSpeedRequest(TimedJourney, Request):
    """Up to a day of travel in miles and hours, as in 5E."""

    choices: PartyChoices = field(default_factory=list)
    """Inspiration spent after the saves."""


@record
class TravelSpeedResult(PaceEffects):
    """How far the party gets."""

    miles: float
    """A mile is 1,000 sáhy."""
    kilometers: float
    """1.5 to a mile."""
    hours: float
    """Time on the way: less than was asked, if exhaustion stopped someone."""
    miles_per_hour: float
    """Without galloping."""
    sahy_per_minute: float
    """For short spans."""
    fatigue_dcs: list[int]
    """The Constitution saves of those who bear the strain, in order; the hardest, if theirs differ."""
    saves: list[PartyRoll]
    """Those rolled for `travelers` and their mounts."""
    travelers: list[TimedTraveler]
    """With any exhaustion gained, and their counts of saves."""
    choices: list[PartyChoice] = field(default_factory=list)
    """What inspiration could still change."""
