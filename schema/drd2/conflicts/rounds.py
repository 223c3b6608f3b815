"""The start of a round (kolo)."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.drd2.actions import Ids
from schema.drd2.characters import MAX_PARTICIPANTS
from schema.drd2.checks import Attempt, TestRoll
from schema.drd2.conflicts.roster import Conflict, ConflictState
from schema.drd2.payments import Accounts, PayableRequest
from schema.engine.scalars import Id
from schema.records import record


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
