"""What every request takes and every result gives: the characters, and an account of their changes."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.records import Term, record
from schema.rosa.character import MAX_CHARACTERS, Character

GAME_MASTER = "GM"

Ids = Annotated[list[Id], Field(max_length=MAX_CHARACTERS)]
Order = Annotated[list[Id], Field(min_length=1, max_length=MAX_CHARACTERS + 1)]
Award = Annotated[int, Field(ge=0, le=100)]


class Currency(Term):
    """What is gained or paid: experience (ZkB) of one kind, or wounds of one severity."""

    FREE_XP = auto()
    FIXED_XP = auto()
    LOCKED_XP = auto()
    BASHING = auto()
    LETHAL = auto()
    AGGRAVATED = auto()


class TrackKind(Term):
    """One of a character's three tracks."""

    PHYSICAL = auto()
    SOCIAL = auto()
    MENTAL = auto()


class Reason(Term):
    """Why something was gained or paid."""

    ARRIVAL = auto()
    PUNCTUALITY = auto()
    REFRESHMENTS = auto()
    EXCELLENT_REFRESHMENTS = auto()
    FEAST = auto()
    VENUE = auto()
    ORGANIZING = auto()
    JOURNAL = auto()
    LAPSED = auto()
    HEALING = auto()
    BACKGROUND_ACTION = auto()
    TRAINING = auto()
    STAYING_OUT = auto()
    REFUSING_SCENE = auto()
    JOINING_SCENE = auto()
    CANCELING_BURN = auto()
    BACKSTAGE = auto()
    FLASHBACK = auto()
    PRACTICE = auto()
    DANGER = auto()
    DEMAND_MET = auto()
    DEMAND_REFUSED = auto()
    KEEPING_POINT = auto()
    POLE = auto()
    BOTH_POLES = auto()
    CHAPTER_MOTIVATION = auto()
    BOOK_MOTIVATION = auto()
    CHANGING_MOTIVATION = auto()
    REQUEST_REFUSED = auto()
    REQUEST_GRANTED = auto()
    BEST_PLAYER = auto()
    LOCKING = auto()
    TRAIT_RISE = auto()


@record
class LedgerEntry:
    """One gain or payment."""

    actor_id: str
    """Whose it is."""
    amount: int
    """Positive for experience gained or wounds healed; negative for experience paid or wounds burnt."""
    currency: Currency
    """What it is counted in."""
    reason: Reason
    """Why."""
    track: TrackKind | None = None
    """For wounds, their track."""
    trait: str | None = None
    """For locked experience, its trait."""
    counterpart_id: str | None = None
    """The character that a free point came from or went to; null for the bank."""


@record
class OwedRequest:
    """An emotional request that Desire at degree 2 obliges a player to make before the chapter ends."""

    actor_id: str
    """Who must ask."""
    target_id: str
    """Whom."""


@record
class TableRequest(Request):
    """A request about the characters at a table."""

    characters: Annotated[list[Character], Field(min_length=1, max_length=MAX_CHARACTERS)]
    """Those concerned, or simply everyone."""


@record
class PlayerRequest(TableRequest):
    """A request about one player."""

    actor_id: Id
    """The player's character."""


@record
class TableResult:
    """The characters afterwards, and what changed."""

    characters: list[Character]
    """In the order in which they were given."""
    ledger: list[LedgerEntry]
    """Every change to experience and to the three tracks, in the order made."""
    owed_requests: list[OwedRequest]
    """Emotional requests that are still to be made in this chapter."""
