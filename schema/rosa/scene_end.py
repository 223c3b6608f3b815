"""The end of a scene: emotional demands and dramatic poles."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id
from schema.records import Term, record
from schema.rosa.character import MAX_CHARACTERS, MAX_DEMANDS, Pole
from schema.rosa.ledger import Award, PlayerRequest, TableRequest, TableResult


class DemandOutcome(Term):
    """What came of an emotional demand. One that was slight or left uncertain has faded too."""

    MET = auto()
    REFUSED = auto()
    FADED = auto()


@record
class Opinions:
    """What each side says came of a demand. The first of these that is given decides."""

    target: DemandOutcome | None = None
    """The word of the one who was asked."""
    game_master: DemandOutcome | None = None
    """The game master's."""
    actor: DemandOutcome | None = None
    """That of the one who asked."""


@record
class Demand:
    """An Emocionální požadavek: what one character wanted from another in the scene."""

    actor_id: Id
    """The player who wanted it."""
    target_id: Id
    """Who was asked."""
    outcome: DemandOutcome | None = None
    """What the table agrees came of it."""
    opinions: Opinions | None = None
    """Where the table does not agree. Read only if `outcome` is left out."""
    keep_point: bool = False
    """Whoever would pay a free point takes a lethal mental wound instead, and the bank pays."""


@record
class EmotionalDemandRequest(TableRequest):
    """The demands of a scene."""

    demands: Annotated[list[Demand], Field(min_length=1, max_length=MAX_DEMANDS * MAX_CHARACTERS)]
    """Settled as listed. A player has at most two targets in a scene, and one must be a player."""


@record
class Settlement:
    """How a demand was settled."""

    outcome: DemandOutcome
    """What came of it."""
    recipient_id: str | None
    """Who got the free point; null if it faded."""
    payer_id: str | None
    """Who paid it; null if the bank did, or nobody."""


@record
class EmotionalDemandResult(TableResult):
    """The characters, with the free points moved."""

    settlements: list[Settlement]
    """One for each demand."""


@record
class DramaticPoleRequest(PlayerRequest):
    """The poles that a player brought out in the scene."""

    expressed: Annotated[list[Pole], Field(min_length=1, max_length=2)]
    """One pole, or both if the tension between them showed."""
    xp: Award | None = None
    """The game master's award for both poles: 3 or more. Without it, 3."""
