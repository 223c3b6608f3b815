"""Journeys by movement points, over a map of hexes."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import distinct
from schema.jad.terms import Exhaustion, Load
from schema.jad.travel.movement import MAX_LEGS, InventoryLines
from schema.jad.travel.pace import BaseTraveler, Pace, PaceEffects
from schema.jad.travel.party import MAX_PARTY, PartyChoice, PartyChoices, PartyRoll
from schema.records import record, state


@state
class Leg:
    """Hexes in a row that cost the same."""

    hexes: Annotated[int, Field(ge=1, le=10_000)] = 1
    """How many."""
    difficult: bool = False
    """Difficult terrain adds 3 to each."""
    extra_cost: Annotated[int, Field(ge=0, le=100)] = 0
    """What anything else that slows the party adds to each."""


Route = Annotated[list[Leg], Field(max_length=MAX_LEGS)]
HexProgress = Annotated[int, Field(ge=0, le=1_000)]


@state
class Traveler(BaseTraveler):
    """Someone who travels by movement points."""

    load: Load | None = None
    """That of the mount, if there is one."""
    lines: InventoryLines | None = None
    """Inventory lines carried, in place of `load`. With a mount, all that it carries, its rider included."""


@record
class HexJourney:
    """A party, its way of traveling, and the way ahead."""

    route: Route
    """The hexes ahead, in order."""
    progress: HexProgress = 0
    """Movement points already spent on the first hex."""
    pace: Pace = Pace.NORMAL
    """Gives 3, 4 or 5 movement points a day."""
    load: Load = Load.LIGHT
    """The party's load. A traveler's heavier one counts in its place."""
    exhaustion: Exhaustion = 0
    """The party's exhaustion. A traveler's or mount's higher one counts in its place."""
    run: bool = False
    """Running or riding fast: one more point, and a save against fatigue."""
    forced_march: bool = False
    """Traveling all day long: one more point, and a save against fatigue."""
    extra_points: Annotated[int, Field(ge=0, le=100)] = 0
    """Points a day that the game master adds, as for fresh horses or magic."""
    travelers: Annotated[list[Traveler], Field(max_length=MAX_PARTY)] = field(default_factory=list)
    """The party keeps to the slowest of them, by load, exhaustion and injuries."""

    def __post_init__(self) -> None:
        distinct((traveler.creature.id for traveler in self.travelers), self, "travelers")


@record
class TravelCostRequest(HexJourney, Request):
    """A route to plan."""


@record
class LegCost:
    """What a leg takes."""

    hex_cost: int
    """Movement points for each of its hexes (Náročnost)."""
    cost: int
    """For all of it, less any progress already made."""
    hexes_per_day: float
    """How much of it a day covers."""
    arrival_day: int
    """The day on which it ends, from 1."""


@record
class TravelCostResult(PaceEffects):
    """How long the route takes, if nobody grows more exhausted on the way."""

    points_per_day: int
    """The movement points that a day gives."""
    total_cost: int
    """The movement points that the route takes."""
    days: float
    """The cost in days."""
    arrival_day: int
    """The day of arrival, from 1."""
    last_day_points: int
    """The points spent on that day, which tell the time of arrival."""
    points_left: int
    """The points still to spare on that day."""
    fatigue_dcs: list[int]
    """The Constitution saves that each day costs."""
    legs: list[LegCost]
    """The route, leg by leg."""


@record
class TravelDayRequest(HexJourney, Request):
    """A day on the road."""

    point_limit: Annotated[int, Field(ge=0, le=1_000)] | None = None
    """The most points to spend, for a party that travels only part of the day."""
    choices: PartyChoices = field(default_factory=list)
    """Inspiration spent after the saves."""


@record
class TravelDayResult(PaceEffects):
    """Where the day ends. `route`, `progress` and `travelers` go into the next."""

    arrived: bool
    """Whether the route is at its end."""
    hexes_crossed: int
    """Hexes finished today."""
    points_spent: int
    """Movement points used."""
    points_left: int
    """Those of the day's points that were not."""
    route: Route
    """What remains of it."""
    progress: HexProgress
    """Points already spent on its first hex."""
    fatigue_dcs: list[int]
    """The Constitution saves that the day cost."""
    saves: list[PartyRoll]
    """Those rolled for `travelers` and their mounts."""
    travelers: list[Traveler]
    """With any exhaustion gained."""
    choices: list[PartyChoice] = field(default_factory=list)
    """What inspiration could still change."""
