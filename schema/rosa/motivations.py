"""Motivations, which are judged and chosen at the end of a chapter."""

from dataclasses import field
from enum import auto

from schema.records import Term, record
from schema.rosa.character import Text
from schema.rosa.ledger import PlayerRequest
from schema.rosa.scene import RewardResult


class MotivationOutcome(Term):
    """How a motivation ended."""

    MET = auto()
    SPOILED = auto()


@record
class MotivationReview:
    """The verdict on a motivation, the choice of a new one, or both in that order."""

    outcome: MotivationOutcome | None = None
    """Left out while it is neither met nor beyond meeting."""
    new: Text | None = None
    """The motivation that the player chooses."""


@record
class MotivationRequest(PlayerRequest):
    """A player's motivations at the end of a chapter."""

    chapter: MotivationReview = field(default_factory=MotivationReview)
    """A new one is for the next chapter."""
    book: MotivationReview = field(default_factory=MotivationReview)
    """The first of a book is free. Replacing an open one burns an aggravated mental wound."""
    mystic: MotivationReview = field(default_factory=MotivationReview)
    """For the awakened. A new one may be chosen only if there is none, or it is spoiled."""


@record
class MotivationResult(RewardResult):
    """What the motivations earned."""

    may_meet_avatar: bool
    """The mystic motivation was met, which earns a talk with the avatar about raising Gnosis."""
