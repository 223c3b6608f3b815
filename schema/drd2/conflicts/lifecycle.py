"""Starting and ending a conflict, and awarding edge during one."""

from typing import Annotated

from pydantic import Field

from schema.drd2.characters import MAX_PARTICIPANTS, MAX_POINTS, Character
from schema.drd2.conflicts.roster import Conflict, ConflictState, ParticipantRequest
from schema.drd2.payments import LedgerEntry
from schema.engine.envelope import Request
from schema.records import record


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
class ConflictEdgeRequest(ParticipantRequest):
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
