"""A stronghold as the client keeps it: its seats and their benefits."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id, Name
from schema.jad.downtime.durations import Scenes
from schema.jad.terms import Skill
from schema.records import Term, record, state
from schema.refusals import Refusal

EPIC_RATING = 8

SeatRating = Annotated[int, Field(ge=0, le=EPIC_RATING)]


class SeatType(Term):
    """The six types of stronghold (Sídlo)."""

    FORTRESS = auto()
    PALACE = auto()
    TOWER = auto()
    LABORATORY = auto()
    TEMPLE = auto()
    REFUGE = auto()


class SeatBenefit(Term):
    """What a stronghold offers (Přínosy): eleven mundane benefits, then eleven wonders."""

    ENCLOSURE = auto()
    FORTIFICATION = auto()
    BARRACKS = auto()
    GRANARY = auto()
    WORKSHOPS = auto()
    HOSPITAL = auto()
    REVENUE = auto()
    LIBRARY = auto()
    HALLS = auto()
    LUXURY = auto()
    CONCEALMENT = auto()
    SCRYING = auto()
    GUARDIANS = auto()
    SMOKE_AND_MIRRORS = auto()
    PORTALS = auto()
    LIGHTNING = auto()
    GAS_CLOUDS = auto()
    ENGINE_ROOM = auto()
    BLESSING = auto()
    SANCTUARY = auto()
    SOURCE_OF_LIFE = auto()
    FRIENDSHIP_OF_NATURE = auto()


SeatBenefits = Annotated[list[SeatBenefit], Field(max_length=len(SeatBenefit))]


@record
class StrongholdSeat:
    """The part of a stronghold that is of one type, with a rating of its own."""

    type: SeatType
    """Decides which activities it supports and which wonders it may have."""
    rating: SeatRating = 0
    """0 until the first rating is built."""
    benefits: SeatBenefits = field(default_factory=list)
    """One for each point of rating."""
    added_benefits: SeatBenefits = field(default_factory=list)
    """Those that did not come with a rating, such as an enchanted wonder. Type and rating set no limit."""
    crafts: Annotated[list[Name], Field(max_length=EPIC_RATING)] = field(default_factory=list)
    """The tools that its workshops are fitted for, one for each point of rating."""
    subjects: Annotated[list[Skill], Field(max_length=4)] = field(default_factory=list)
    """The skills that its library covers, one for each odd point of rating."""
    usable_rating: SeatRating | None = None
    """In someone else's seat, how much of the rating the character may draw on."""
    advantages_used: SeatRating = 0
    """Scenes that it has given advantage to in this period."""
    scenes_done: Scenes = 0
    """Built toward the next rating."""
    scenes_this_period: Scenes = 0
    """Building scenes that all its builders have played in this period."""

    def __post_init__(self) -> None:
        if self.usable_rating is not None and self.usable_rating > self.rating:
            raise Refusal("jad.seat-share-over-rating", self, "usable_rating", rating=self.rating)


@state
class Stronghold:
    """One place of power. With more than one seat it is a combined stronghold."""

    id: Id | None = None
    """The caller's name for it."""
    seats: Annotated[list[StrongholdSeat], Field(max_length=len(SeatType))] = field(default_factory=list)
    """At most one of each type."""
    max_rating: Annotated[int, Field(ge=1, le=EPIC_RATING)] = 5
    """The world's limit: lower in a gritty one, up to 8 in an epic one."""
    in_chaos: bool = False
    """A neglected apprentice has upset it, and it gives nothing until a scene puts that right."""

    def __post_init__(self) -> None:
        for place, seat in enumerate(self.seats):
            if any(other.type is seat.type for other in self.seats[:place]):
                raise Refusal("jad.seat-type-twice", seat, "type", type=seat.type)
            if seat.rating > self.max_rating:
                raise Refusal("jad.rating-limit", seat, "rating", limit=self.max_rating)
