"""The state of an expedition, which the client passes from preparation to arrival."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.event_table import ExpeditionEvent, TravelRole
from schema.jad.hardship.rests import AllowedRests
from schema.jad.travel.party import MAX_PARTY, Party, PartyIds, require_named
from schema.records import Term, published_as, record, state
from schema.refusals import Refusal

MAX_TALLY = 1_000
MAX_EXPEDITION_DC = 100

Tally = Annotated[int, Field(ge=0, le=MAX_TALLY)]
SignedTally = Annotated[int, Field(ge=-MAX_TALLY, le=MAX_TALLY)]
ExpeditionDc = Annotated[int, Field(ge=0, le=MAX_EXPEDITION_DC)]
InspirationCap = Annotated[int, Field(ge=1, le=100)]


class ExpeditionLength(Term):
    """Sets the number of events, the time to prepare, and how long the renown lasts."""

    SHORT = auto()
    MEDIUM = auto()
    LONG = auto()


class ExpeditionStatus(Term):
    """Where an expedition stands. The last three are final."""

    UNDERWAY = auto()
    RETURNING = auto()
    ARRIVED = auto()
    ABANDONED = auto()
    FAILED = auto()


@published_as("ExpeditionEdge")
class EventModifier(Term):
    """Advantage or disadvantage that waits for a later event."""

    POOR_SUPPLIES = auto()
    EXTRA_EQUIPMENT = auto()
    POOR_SCOUTING = auto()
    PURSUERS = auto()
    SCOUTED = auto()
    FALSE_NEWS = auto()
    DISCORD = auto()
    CONCORD = auto()
    GEAR_LOST = auto()
    GEAR_RUINED = auto()
    DISPUTED_ROLES = auto()
    STANDING_IN = auto()


@record
class RoleHolder:
    """One member in one role on the way."""

    role: TravelRole
    """The role. Several may share any but that of the leader, and then roll as a group."""
    actor_id: Id
    """The member. In any role after their first in the list, they roll at disadvantage."""


RoleHolders = Annotated[list[RoleHolder], Field(max_length=2 * MAX_PARTY)]


@record
class Readiness:
    """How well each role prepared the expedition."""

    planning: Degree = Degree.SUCCESS
    """By the planner, or by the leader after a change of goal."""
    supplies: Degree = Degree.SUCCESS
    """Bears on events of the environment. After a desperate failure, exhaustion comes every second event."""
    scouting: Degree = Degree.SUCCESS
    """Bears on encounters."""


@record
class MoraleDue:
    """The event that still waits for its morale roll."""

    failed: bool = False
    """A failed event gives the roll disadvantage."""
    involved_ids: PartyIds = field(default_factory=list)
    """Who had a large part in it. Anyone else rolls at advantage."""


@state
class Expedition:
    """An expedition. It holds what the game master may not want the players to see."""

    length: ExpeditionLength
    """Short, medium or long."""
    dc: ExpeditionDc
    """Its difficulty (Náročnost): the DC of its rolls."""
    party: Party
    """The travelers, each with an id. The dead stay in the list, and take no part."""
    events_left: Tally
    """Events before arrival, not counting planned stops."""
    status: ExpeditionStatus = ExpeditionStatus.UNDERWAY
    """Whether it goes on."""
    roles: RoleHolders = field(default_factory=list)
    """Who does what on the way."""
    readiness: Readiness = field(default_factory=Readiness)
    """What the preparation achieved."""
    stops_left: Tally = 0
    """Planned stops still to be made."""
    events_played: Tally = 0
    """So far, with stops and interruptions."""
    exhaustion_in: Annotated[int, Field(ge=1, le=MAX_TALLY)] = 3
    """After how many more events everyone gains a level of exhaustion."""
    aboard: bool = False
    """The party travels by ship, coach or the like, so the way does not exhaust it."""
    morale: SignedTally = 0
    """Added to every roll on arrival."""
    morale_due: MoraleDue | None = None
    """Set by each event, until `jad/expedition-morale` closes it."""
    delays: SignedTally = 0
    """How many times it has fallen behind, less the times that it has gained."""
    edges: Annotated[list[EventModifier], Field(max_length=20)] = field(default_factory=list)
    """Advantage and disadvantage carried in from earlier events."""
    reserve: bool = False
    """Its extra supplies are kept to make up for one failed event, rather than used for advantage."""
    pursued: bool = False
    """One of the events left is an attack by those whom the scout alerted."""
    fortunate: bool = False
    """One of the events left succeeds by itself, since shortcuts would have left none."""
    looks_ahead: Annotated[int, Field(ge=0, le=2)] = 0
    """How many more times the scout may ask about the next event."""
    next_event: ExpeditionEvent | None = None
    """The next event, once it is settled."""
    foreseen: bool = False
    """The party knows that event, so roles can no longer be swapped."""
    just_interrupted: bool = False
    """The last event was an interruption."""
    respite: AllowedRests = field(default_factory=AllowedRests)
    """The rests open before the next event."""

    def __post_init__(self) -> None:
        require_named(self.party, self)
        require_sound_roles(self.roles, self.party, self)


@record
class ExpeditionRequest(Request):
    """A step of an expedition."""

    expedition: Expedition
    """From the last step."""


def require_sound_roles(roles: list[RoleHolder], party: Party, owner: object) -> None:
    """Refuses a role for a stranger, the same role twice for one member, and a second leader."""
    ids, seen = {member.id for member in party}, set()
    for holder in roles:
        if holder.actor_id not in ids:
            raise Refusal("request.unknown-id", owner, "roles", id=holder.actor_id)
        if (holder.role, holder.actor_id) in seen:
            raise Refusal("request.repeated-id", owner, "roles", id=holder.actor_id)
        seen.add((holder.role, holder.actor_id))
    if sum(holder.role is TravelRole.LEADER for holder in roles) > 1:
        raise Refusal("jad.one-leader", owner, "roles")
