"""Emotional requests, which are weighed at the end of a chapter."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.records import Term, record
from schema.rosa.character import MAX_CHARACTERS, Character, Stage, Text
from schema.rosa.ledger import TableResult


class Reply(Term):
    """The target's answer. To defer is to name an obstacle or, a stage later, to let the request deepen."""

    REFUSE = auto()
    DEFER = auto()
    GRANT = auto()


@record
class EmotionalRequest(Request):
    """One step of a Citová žádost: between two of `characters`, or by `stage` and `answer` alone."""

    answer: Reply
    """What the target says."""
    stage: Stage | None = None
    """The stage before this step. Needed without characters; with them, it is checked if given."""
    characters: Annotated[list[Character], Field(max_length=MAX_CHARACTERS)] = field(default_factory=list)
    """The two concerned, or simply everyone. Without them no limit is checked and no ledger kept."""
    actor_id: Id | None = None
    """The player who asks. Needed with characters."""
    target_id: Id | None = None
    """Who is asked. Needed with characters."""
    request_id: Id | None = None
    """Picks or names one of several requests. Without it, the oldest open one goes on, or one begins."""
    wish: Text | None = None
    """What is asked, to be noted on the character."""
    obstacle: Text | None = None
    """What the target says stands in the way, to be noted too."""


@record
class EmotionalRequestResult(TableResult):
    """Where the request stands, and who earned what."""

    stage: Stage
    """The stage after this step."""
    requester_xp: int
    """Fixed experience for the one who asked."""
    target_xp: int
    """Fixed experience for the one who was asked."""
    compulsory: bool
    """This step began a request that Desire had made a duty."""
