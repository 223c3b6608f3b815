"""Konflikt: the one object that a client passes from move to move, and the moves."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.drd2.actions import Action, ActionResult, Ids, Protection, Reaction
from schema.drd2.characters import MAX_PARTICIPANTS, MAX_POINTS, Character, Points
from schema.drd2.payments import Accounts, Funding, LedgerEntry, PayableRequest
from schema.drd2.tests import Attempt, TestRoll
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
class ConflictResult(ConflictState):
    """A conflict after a move that rolls no dice."""

    ledger: list[LedgerEntry]
    """The fate or edge that was gained."""


@record
class ConflictStartRequest(Request):
    """Those who enter a conflict."""

    participants: Annotated[list[Character], Field(min_length=1, max_length=MAX_PARTICIPANTS)]
    """Each with the threat that the game master sets."""
    conflict: Conflict | None = None
    """A conflict in progress, for them to join late."""


@record
class Resistance(Attempt):
    """A participant who spends their initiative on a challenge against the environment."""

    actor_id: Id
    """Who resists."""


@record
class Environment:
    """Akce prostředí: a blast, a wave, anything that is no participant's doing."""

    target_ids: Annotated[Ids, Field(min_length=1)]
    """All whom it touches."""
    challenges: Annotated[list[Resistance], Field(max_length=MAX_PARTICIPANTS)] = field(default_factory=list)
    """Those of them who resist, rolling as listed. The rest accept the consequences."""
    takes_out: bool = False
    """Whoever suffers it is out of the conflict. Otherwise its consequences belong to the story."""


@record
class ConflictRoundRequest(PayableRequest):
    """The start of a round."""

    conflict: Conflict
    """Once everyone has acted, reacted or deferred."""
    first_id: Id | None = None
    """Who goes first without rolling, after a surprise."""
    environment: Environment | None = None
    """Resolved once initiative is rolled."""


@record
class ConflictRoundResult(Accounts, ConflictState):
    """The new round."""

    challenges: list[TestRoll]
    """The rolls of those who resisted the environment."""
    affected_ids: list[str]
    """Those who suffer the environment's action."""


@record
class Counteraction(Reaction):
    """A participant's answer to the action."""

    actor_id: Id
    """Who reacts."""
    protects: Protection | None = None
    """Whether this would stop an area action, get them clear of it, or cover one target. Needed against
    such an action, except from someone outside it who harms the actor: that stops it."""
    defense: bool = False
    """Obrana: one resource of this counter-action's attribute, to react with the initiative spent."""
    defense_funding: Funding | None = None
    """Edge or a scar to pay for the defense with."""


@record
class Move(Request):
    """Something that one participant does or gets."""

    conflict: Conflict
    """The state from the last answer."""
    actor_id: Id
    """The participant."""


@record
class ConflictActionRequest(Action, PayableRequest, Move):
    """The action of the one whose turn it is, with all the counter-actions declared against it."""

    target_ids: Ids = field(default_factory=list)
    """Whom it is aimed at. Two or more make it an area action; help with no target goes to the actor."""
    counteractions: Annotated[list[Counteraction], Field(max_length=MAX_PARTICIPANTS)] = field(
        default_factory=list
    )
    """They roll after the actor, as listed. With none, the action is a test."""


@record
class ConflictActionResult(ConflictState, ActionResult):
    """How the action went, and the conflict after it."""


@record
class ConflictDeferRequest(Move):
    """The one whose turn it is gives up their action, to wait for someone else's."""


@record
class ConflictEdgeRequest(Move):
    """The game master's reward for good play."""

    amount: Annotated[int, Field(ge=1, le=MAX_POINTS)] = 1
    """How much edge."""


@record
class ConflictEndRequest(Request):
    """A conflict that the table considers decided."""

    conflict: Conflict
    """At any point of a round."""


@record
class ConflictEndResult:
    """What outlasts a conflict."""

    participants: list[Character]
    """Everyone, without edge and back at the usual threat."""
    ledger: list[LedgerEntry]
    """The edge that was lost."""
