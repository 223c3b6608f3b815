"""Preparing an expedition."""

from dataclasses import field
from enum import auto
from typing import Annotated, Self

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Degree
from schema.jad.choices import RollChoice, RollChoiceKind
from schema.jad.expeditions.expedition import Expedition, ExpeditionLength, RoleHolders, require_sound_roles
from schema.jad.travel.party import MAX_PARTY, Approach, IndexedChoice, Party, PartyRoll, require_named
from schema.records import Term, published_as, record

EventCount = Annotated[int, Field(ge=0, le=100)]
DcShift = Annotated[int, Field(ge=-10, le=50)]


class PreparationRole(Term):
    """The three roles in preparation: Plánovač, Zásobovač, Zvěd."""

    PLANNER = auto()
    QUARTERMASTER = auto()
    SCOUT = auto()


class ExpeditionSeason(Term):
    """How the time of year suits the way: +0, +2, or +4 for the worst season of an extreme climate."""

    SUITABLE = auto()
    UNSUITABLE = auto()
    EXTREME = auto()


class ExpeditionLocals(Term):
    """Who lives along the way: +0, +2, +4 or +6."""

    FRIENDLY = auto()
    UNCERTAIN = auto()
    NOBODY = auto()
    HOSTILE = auto()


@published_as("ExpeditionTemper")
class Predictability(Term):
    """A calm expedition takes the lower of two rolls for its events, and a wild one the higher."""

    CALM = auto()
    ORDINARY = auto()
    WILD = auto()


@record
class Preparer(Approach):
    """One member in one role of the preparation."""

    role: PreparationRole
    """Several in one role roll as a group. In any role after their first, a member has disadvantage."""


@record
class JudgedReadiness:
    """Degrees that the game master sets, as after a preparation that was played out. These are not rolled."""

    planning: Degree | None = None
    """The planner's."""
    supplies: Degree | None = None
    """The quartermaster's."""
    scouting: Degree | None = None
    """The scout's."""


class PlanningChoiceKind(Term):
    """What may be decided once a plan is rolled. The last two cost a point of inspiration."""

    CALL_OFF = auto()
    HARDER_WAY = auto()
    KEEP_RESERVE = auto()
    REROLL = auto()
    PLUS_TWO = auto()


@record
class PlanningChoice(IndexedChoice):
    """A decision about a roll, a desperate failure, or extra supplies."""

    kind: PlanningChoiceKind
    """What is decided."""
    extra_events: EventCount = 0
    """For `HARDER_WAY`: events beyond the one that any failed plan adds."""
    extra_dc: Annotated[int, Field(ge=0, le=50)] = 0
    """For `HARDER_WAY`: how much the difficulty rises."""

    @classmethod
    def for_roll(cls, use: RollChoice, index: int) -> Self:
        """Offers a use of inspiration on the roll with this number."""
        kind = PlanningChoiceKind.REROLL if use.kind is RollChoiceKind.REROLL else PlanningChoiceKind.PLUS_TWO
        return cls(kind=kind, actor_id=use.actor_id, price=use.price, check_index=index)


PlanningChoices = Annotated[list[PlanningChoice], Field(max_length=100)]


@record
class ExpeditionPrepareRequest(Request):
    """A planned expedition, and who prepares it."""

    length: ExpeditionLength
    """1k3, 1k4 + 1 or 1k6 + 2 events, and 7, 30 or 90 days to prepare."""
    party: Party
    """The travelers, each with an id."""
    preparers: Annotated[list[Preparer], Field(max_length=3 * MAX_PARTY)] = field(default_factory=list)
    """Someone for each role whose degree is not `judged`."""
    roles: RoleHolders = field(default_factory=list)
    """Who does what on the way. These may also be given with the first event."""
    difficult_terrain: bool = False
    """Mostly mountains, swamp, jungle or desert: +2."""
    unknown_terrain: bool = False
    """Much of the way is unknown: +2."""
    season: ExpeditionSeason = ExpeditionSeason.SUITABLE
    """The time of year."""
    locals: ExpeditionLocals = ExpeditionLocals.FRIENDLY
    """Who lives along the way."""
    dc_modifier: DcShift = 0
    """What the game master adds to the difficulty besides."""
    preparation_days: Annotated[int, Field(ge=0, le=10_000)] | None = None
    """The time that there is. If left out, just enough."""
    unprepared: bool = False
    """The optional rule for setting out at once: every role that is not `judged` fails without a roll."""
    judged: JudgedReadiness = field(default_factory=JudgedReadiness)
    """Degrees that are not to be rolled."""
    events: Annotated[int, Field(ge=1, le=100)] | None = None
    """The number of events, if the game master sets it."""
    temper: Predictability = Predictability.ORDINARY
    """How that number is rolled otherwise."""
    stops: EventCount = 0
    """Planned stops, each an added event. The far end of a journey there and back is one."""
    aboard: bool = False
    """By ship, coach or the like."""
    choices: PlanningChoices = field(default_factory=list)
    """Decisions after the rolls."""

    def __post_init__(self) -> None:
        require_named(self.party, self)
        require_sound_roles(self.roles, self.party, self)


@record
class RolePreparation:
    """How one role did."""

    role: PreparationRole
    """Which."""
    degree: Degree
    """How well."""
    summary: str
    """What that means for the expedition."""
    checks: list[PartyRoll]
    """The rolls, unless the degree was set."""


@record
class ExpeditionPrepareResult:
    """The expedition, ready for its first event."""

    expedition: Expedition
    """Send it with each further step."""
    base_events: int
    """The number of events before the preparation changed it."""
    preparations: list[RolePreparation]
    """The planner's, the quartermaster's and the scout's."""
    choices: list[PlanningChoice] = field(default_factory=list)
    """What may still be decided."""
