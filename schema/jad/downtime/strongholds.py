"""Building a stronghold, and what it gives."""

from dataclasses import field
from enum import auto

from schema.engine.envelope import Request
from schema.jad.damage import DamagePart
from schema.jad.downtime.durations import ScenesNeeded, TimeSpan
from schema.jad.downtime.money import CostTier, Lifestyle
from schema.jad.downtime.scenes import Activity, SceneResult, WorkScene
from schema.jad.downtime.stronghold_benefits import SeatBenefit, SeatBenefits, SeatType, Stronghold
from schema.jad.terms import Ability, Condition, DamageType
from schema.records import Term, record


class GuardianKind(Term):
    """What guards a seat."""

    ELEMENTALS = auto()
    CELESTIALS_OR_FIENDS = auto()
    WILD_CREATURES = auto()


@record
class StrongholdBuildRequest(Request, WorkScene):
    """A scene spent building. Without a `stronghold` it founds one."""

    type: SeatType
    """The seat to build. A type that the stronghold lacks is added to it."""
    new_benefits: SeatBenefits = field(default_factory=list)
    """Benefits to take, in this order. Those for which the rating has no room yet are left out."""
    scenes_needed: ScenesNeeded | None = None
    """The game master's figure for a rating, in place of the table's. Ratings over 5 need one."""


@record
class StrongholdBuildResult(SceneResult):
    """The stronghold after the scene."""

    rating: int
    """The seat's rating now."""
    ratings_gained: int
    """By how much it rose."""
    scenes_left: int | None
    """To the next rating; null at the highest."""
    open_benefits: int
    """How many more benefits the seat may take now."""
    cost_tier: CostTier | None
    """Roughly what all the ratings gained cost, or else the one worked on; null if the book does not say."""
    time: TimeSpan | None
    """The least time that the same ratings take; null if the book does not say."""


@record
class StrongholdRequest(Request):
    """A stronghold to read."""

    stronghold: Stronghold
    """Its seats and their benefits."""
    relevant_seat: SeatType | None = None
    """Where seats share a benefit, the one that the matter at hand concerns. Otherwise the highest counts."""


@record
class SeatFigures:
    """The numbers that follow from a seat's rating."""

    rating: int
    """As far as the character may draw on it."""
    check_dc: int
    """For a check against it."""
    save_dc: int
    """For a save against it."""
    bonus: int
    """What it adds, where it adds to a roll."""
    roll_bonus: int
    """What it rolls with, where it rolls by itself."""


@record
class SeatSupport(SeatFigures):
    """A seat's main benefit."""

    type: SeatType
    """Which seat."""
    activities: list[Activity]
    """What it supports."""
    advantages_left: int
    """Scenes that it can still give advantage to in this period."""
    scenes_saved: int
    """By how many it shortens those activities, to no fewer than one."""
    lifestyle: Lifestyle | None
    """The least that usually goes with such a seat."""
    open_benefits: int
    """How many more benefits it may take."""


@record
class BenefitInForce(SeatFigures):
    """A benefit with its numbers. Those that it has no use for are null or empty."""

    code: SeatBenefit
    """Which one."""
    name: str
    """In the request's language."""
    summary: str
    """What it does."""
    type: SeatType
    """The seat whose rating counts."""
    wonder: bool
    """Whether it is magical."""
    needs_attunement: bool
    """It serves only an owner attuned to the stronghold."""
    count: int | None = None
    """How many crafts, library subjects, guardians or bolts."""
    guardians: GuardianKind | None = None
    """What the guardians are; null in a mundane seat, where the game master says."""
    challenge_rating: float | None = None
    """Of each guardian."""
    damage: list[DamagePart] = field(default_factory=list)
    """Of one bolt, or of poison gas, as `jad/attack` and `jad/area-effect` take it."""
    save_ability: Ability | None = None
    """What resists the gas, or lets the undead and fiends enter a sanctuary."""
    conditions: list[Condition] = field(default_factory=list)
    """One of which the gas may cause in place of damage, until the victim's next turn starts."""
    resistance: DamageType | None = None
    """What everyone inside resists."""
    hit_dice_regained: int | None = None
    """On a short rest."""
    hit_die_bonus: int | None = None
    """Added to each hit die spent."""
    domain_rating: int | None = None
    """The domain that it counts as."""


@record
class StrongholdResult:
    """All that a stronghold gives. One in chaos gives nothing."""

    seats: list[SeatSupport]
    """Each seat that has a rating."""
    benefits: list[BenefitInForce]
    """Each once, in the table's order."""
