"""What both ways of measuring a journey share."""

from enum import auto

from schema.jad.checks.rolls import RollOptions
from schema.jad.creature import Creature
from schema.records import Term, record


class Pace(Term):
    """How fast a party travels (Tempo)."""

    SLOW = auto()
    NORMAL = auto()
    FAST = auto()


@record
class PaceEffects:
    """What a pace does besides setting the speed."""

    stealth_allowed: bool
    """Only a slow party can sneak."""
    passive_perception_modifier: int
    """−5 at a fast pace."""


@record
class BaseTraveler:
    """Someone on a journey, on foot or mounted."""

    creature: Creature
    """Who travels."""
    mount: Creature | None = None
    """The animal that carries or draws them. It faces fatigue first, and its rider only if it fails."""
    save: RollOptions | None = None
    """What the table adds to the creature's saves against fatigue."""
