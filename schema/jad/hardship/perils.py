"""Falling, suffocating, and going without food or water."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.combat.damage import Harm
from schema.jad.creature import Creature
from schema.jad.terms import Distance, Points
from schema.records import Term, record, state

Rounds = Annotated[int, Field(ge=0, le=10_000)]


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


class BreathRule(Term):
    """How long a breath lasts: by a roll, or by 5E's fixed minutes."""

    ROLLED = auto()
    MINUTES = auto()


@state
class Breath:
    """What a creature without air has left. The game master may keep it from the player."""

    held_rounds: Rounds
    """Rounds until its breath runs out."""
    choking_rounds: Rounds
    """Rounds that it lasts after that."""


@record
class SuffocationRequest(Request):
    """Time without air."""

    creature: Creature
    """Who cannot breathe."""
    breath: Breath | None = None
    """From the last answer. Without it, the creature has just lost its air."""
    without_warning: bool = False
    """It had no chance to take a breath."""
    rule: BreathRule = BreathRule.ROLLED
    """How long a new breath lasts."""
    multiplier: Annotated[int, Field(ge=1, le=100)] = 5
    """Rounds for each point of a rolled breath."""
    rounds: Rounds = 0
    """Whole rounds that now pass."""
    exertions: Rounds = 0
    """Under the optional rule, strenuous actions in those rounds: each costs a round of held breath."""
    breathes: bool = False
    """After those rounds it reaches air."""


@record
class SuffocationResult:
    """How the creature is holding up."""

    rounds_left: int | None
    """Rounds until it drops to 0 hit points; null once it breathes."""
    dropped: bool
    """It ran out, and is at 0 hit points."""
    breath: Breath | None
    """To be sent again while it has no air."""
    creature: Creature
    """Ready to be sent again. If it dropped, it cannot be healed until it breathes."""


@record
class LeanDays:
    """Days in a row with the same food and water."""

    count: Annotated[int, Field(ge=1, le=30)] = 1
    """How many."""
    food: bool = True
    """Whether the creature eats."""
    water: Annotated[float, Field(ge=0, le=100)] = 1
    """How much it drinks, where 1 is an ordinary day's need."""
    hot: bool = False
    """A hot day doubles that need."""


@record
class DeprivationRequest(Request, RollOptions, Deciding):
    """Days of hunger or thirst. What the table adds to a roll goes to each save against thirst."""

    creature: Creature
    """Who goes short. Its `HUNGER` and `THIRST` effects carry the count on from earlier days."""
    days: Annotated[list[LeanDays], Field(min_length=1, max_length=100)]
    """In order."""


@record
class LeanDay:
    """How one day ended."""

    from_hunger: int
    """Levels of exhaustion that hunger brought."""
    from_thirst: int
    """Levels that thirst brought."""
    save: Outcome | None
    """The save on too little water."""
    exhaustion: int
    """The creature's level in the evening."""


@record
class DeprivationResult:
    """What the days did."""

    exhaustion_gained: int
    """In levels."""
    safe_days_without_food: int
    """How many it can go without harm."""
    days: list[LeanDay]
    """Day by day. They stop at its death."""
    creature: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still change about the last day's save."""
