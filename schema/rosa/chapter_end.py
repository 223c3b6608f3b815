"""The end of a chapter: the vote for the best player, and locking experience."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id
from schema.records import record
from schema.rosa.chapter_start import Allocations
from schema.rosa.character import MAX_CHARACTERS
from schema.rosa.ledger import Ids, PlayerRequest, TableRequest, TableResult


@record
class Vote:
    """One player's vote."""

    actor_id: Id
    """Who votes."""
    target_id: Id
    """For which other player."""


@record
class BestPlayerRequest(TableRequest):
    """The vote for the chapter's best player."""

    votes: Annotated[list[Vote], Field(min_length=1, max_length=MAX_CHARACTERS)]
    """At most one from each player."""
    prizes: Annotated[int, Field(ge=1, le=3)] = 1
    """How many players the game master rewards: with 1 point, with 2 and 1, or with 3, 2 and 1."""
    tie_break_ids: Ids = field(default_factory=list)
    """Players as the game master ranks them, the best first. Needed only if a tie decides a prize."""


@record
class Standing:
    """How a player did in the vote."""

    actor_id: str
    """The player's character."""
    vote_count: int
    """Votes received."""
    xp: int
    """The prize, or 0."""


@record
class BestPlayerResult(TableResult):
    """The outcome of the vote."""

    winner_id: str
    """The best player, who also names the next chapter."""
    standings: list[Standing]
    """Every player: the prize winners from the first, then the rest by their votes."""


@record
class SpendExperienceRequest(PlayerRequest):
    """How a player divides their experience as the chapter closes."""

    allocations: Allocations = field(default_factory=list)
    """They must add up to all the character's free and fixed points."""


@record
class Rise:
    """A trait that went up."""

    trait: str
    """Its name."""
    level: int
    """Its level now."""


@record
class SpendExperienceResult(TableResult):
    """The characters, with all the player's experience locked."""

    rises: list[Rise]
    """The traits that went up."""
