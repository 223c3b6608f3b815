"""Rolling an expression, and its exact odds."""

from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import LabeledDice
from schema.notation.bounds import MAX_TOTAL
from schema.records import record


@record
class RollRequest(Request):
    """An expression to roll."""

    expression: LabeledDice
    """Czech or English notation, such as `2k6 + 3`, `4d6kh3` or `1k8[SLASHING] + 2k6[oheň]`.

    Words after it, or anything after `#`, are its label. A first word such as `výhoda` or `dis` gives its one
    k20 advantage or disadvantage.
    """
    repeat: Annotated[int, Field(ge=1, le=100)] = 1
    """How many times to roll it."""


@record
class Die:
    """One die of a term. A reroll or an explosion adds a die after those before it."""

    face: int
    """What it showed."""
    value: int
    """What it counts for if kept: the face, unless `min` or `max` changed it."""
    kept: bool = True
    """Whether it counts towards the total."""
    dropped: bool = False
    """A keep or drop modifier left it out."""
    rerolled: bool = False
    """Another die was thrown in its place."""
    exploded: bool = False
    """It brought another die."""
    capped: bool = False
    """It would have been rerolled or exploded, but the cap on those was reached, so it stands."""


@record
class RolledTerm:
    """The dice of one term."""

    expression: str
    """The term in canonical spelling."""
    tag: str | None
    """The nearest tag that covers it."""
    total: int
    """The sum of its kept dice."""
    dice: list[Die]
    """Each die, in the order thrown."""


@record
class Subtotal:
    """What the parts with one tag add up to."""

    tag: str
    """The tag as first written. Tags that differ only in letter case are one."""
    total: int
    """Their sum, each with its sign, before any multiplication or division outside the tagged part."""


@record
class Throw:
    """One roll of the expression."""

    total: int
    """What the expression came to."""
    terms: list[RolledTerm]
    """Each term that has dice, as written."""
    subtotals: list[Subtotal]
    """One for each tag."""


@record
class RollResult(Throw):
    """The rolled expression. `total`, `terms` and `subtotals` are those of the first roll."""

    expression: str
    """The expression in canonical spelling."""
    label: str | None
    """The words that followed the expression, if there were any."""
    capped: bool
    """Whether any die reached the cap on explosions or rerolls."""
    repeats: list[Throw]
    """Every roll, the first included, when `repeat` is over 1."""


@record
class OddsRequest(Request):
    """An expression to solve."""

    expression: LabeledDice
    """Anything that `dice/roll` takes."""
    at_least: Annotated[int, Field(ge=-MAX_TOTAL, le=MAX_TOTAL)] | None = None
    """A total to meet or beat."""


@record
class Outcome:
    """One possible total."""

    value: int
    """The total."""
    probability: float
    """Its exact chance, rounded once, to the nearest floating-point number."""


@record
class OddsResult:
    """The exact distribution of an expression."""

    expression: str
    """The expression in canonical spelling."""
    label: str | None
    """The words that followed the expression, if there were any."""
    min: int
    """The lowest possible total."""
    max: int
    """The highest possible total."""
    mean: float
    """The expected total."""
    standard_deviation: float
    """The spread around the mean."""
    probability_at_least: float | None
    """The chance of `atLeast` or more, if it was given."""
    outcomes: list[Outcome]
    """Each possible total, in ascending order."""
