"""Falling from a height."""

from dataclasses import field

from schema.engine.envelope import Request
from schema.jad.choices import Deciding, RollChoice
from schema.jad.combat.damage.hit_points import Harm
from schema.jad.creature import Creature
from schema.jad.terms import Distance, Points
from schema.records import record


@record
class FallRequest(Request, Deciding):
    """A fall from a height."""

    distance: Distance
    """In sáhy."""
    creature: Creature | None = None
    """Who falls. Without one, the damage is only rolled."""
    reduction: Points = 0
    """What a feature or a spell takes off the damage."""


@record
class FallResult(Harm):
    """How the fall ends."""

    dice_count: int
    """How many k6 it deals: one for every two sáhy, and 20 at most."""
    prone: bool
    """Whoever loses hit points by it lands prone."""
    creature: Creature | None
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided at 0 hit points."""
