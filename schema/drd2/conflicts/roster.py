"""The state of a conflict, which a client passes from each answer to the next request."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.drd2.actions import Ids
from schema.drd2.characters import MAX_PARTICIPANTS, Character, Points
from schema.engine.envelope import Request
from schema.engine.scalars import Id, distinct
from schema.records import Term, record, state
from schema.refusals import Refusal


class Status(Term):
    """What a participant has done with this round's initiative. `OUT` lasts to the end of the conflict."""

    READY = auto()
    DEFERRED = auto()
    ACTED = auto()
    REACTED = auto()
    OUT = auto()


@record
class Participant(Character):
    """A character in a conflict."""

    initiative: Annotated[int, Field(ge=2, le=12)] | None = None
    """What they rolled for this round, if they did."""
    status: Status = Status.READY
    """Whether they may still act or react."""


@state
class Conflict:
    """The whole state of a conflict. Pass it from each answer to the next request."""

    participants: Annotated[list[Participant], Field(min_length=1, max_length=MAX_PARTICIPANTS)]
    """In the order they joined, including those who are out."""
    fate: Points = 0
    """Sudba, which all enemies share."""
    round: Points = 0
    """The round in progress; 0 before the first."""
    order: Ids = field(default_factory=list)
    """This round's order of play, from the highest initiative."""

    def __post_init__(self) -> None:
        ids = [participant.id for participant in self.participants]
        distinct(ids, self, "participants")
        distinct(self.order, self, "order")
        if unknown := [actor_id for actor_id in self.order if actor_id not in ids]:
            raise Refusal("request.unknown-id", self, "order", id=unknown[0])


@record
class ConflictState:
    """A conflict after a move."""

    conflict: Conflict
    """The new state."""
    next_actor_id: str | None
    """Whose turn it is. Null when it is time for `conflict-round`."""


@record
class ParticipantRequest(Request):
    """Something that one participant does or gets."""

    conflict: Conflict
    """The state from the last answer."""
    actor_id: Id
    """The participant."""
