"""The odds of any operation, found by running its own rule over the dice that might fall."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from resolvers.engine.branching import BranchingContext, TooManyWays, Tree
from resolvers.engine.budget import Budget
from resolvers.engine.context import FREE_STEPS, WORK_PER_STEP, RuleContext
from resolvers.engine.dice_source import DiceSource
from resolvers.engine.texts import Catalogue
from schema.engine.envelope import Chance, Odds, Request
from schema.records import Term
from schema.refusals import Refusal, TooCostly

MAX_SAMPLES = 2_500
MIN_SAMPLES = 100
# The normal quantile of 95%, times the largest standard deviation that a proportion can have.
_MARGIN = 1.96 * 0.5
_GOLDEN_RATIO = (1 + sqrt(5)) / 2
_WORK_PER_RUN = 200
_BYTES_PER_WORK_UNIT = 4
_WORK_PER_DIE = 25
_SHARE_KEPT_FOR_SAMPLING = 8
_RUNS_BEFORE_PROJECTING = 64
_RUNS_TO_AVERAGE = 5

Reading = tuple[object, ...] | None
"""The values at the paths asked for; None if the rules refused."""


@dataclass(frozen=True)
class Question:
    """`request` makes a fresh copy, since a rule changes its own. `size` is that of its state, in bytes."""

    rule: Callable[[Any, RuleContext], Any]
    request: Callable[[], Request]
    size: int
    paths: list[str]
    attributes: set[str]
    """The names that the paths go through."""
    read: Callable[[Any], tuple[object, ...]]
    catalogue: Catalogue

    def run(self, request: Request, context: RuleContext) -> Reading:
        try:
            return self.read(self.rule(request, context))
        except TooCostly:
            raise
        except Refusal:
            return None

    def cost(self, dice: int, steps: int = 0) -> int:
        """The work of one run, by its state and its dice, or by its steps where those show more."""
        by_size = _WORK_PER_RUN + self.size // _BYTES_PER_WORK_UNIT + dice * _WORK_PER_DIE
        return max(by_size, min(steps, FREE_STEPS) * WORK_PER_STEP)


def odds_of(question: Question, budget: Budget) -> list[Odds]:
    """Gives exact odds where the budget allows, and otherwise those of a sample."""
    with suppress(TooManyWays):
        return _tabulated(question, every_way(question, budget), samples=None)
    counts = sample(question, budget)
    size = counts.total()
    return _tabulated(question, {reading: Fraction(count, size) for reading, count in counts.items()}, size)


def every_way(question: Question, budget: Budget) -> dict[Reading, Fraction]:
    """Runs the rule once for each way that its dice can fall, and adds up the chance of each reading."""
    tree, kept_back = Tree(budget), budget.work_units // _SHARE_KEPT_FOR_SAMPLING
    # Fractions are slow to add, so numerators are gathered by denominator first.
    ways: dict[Reading, Counter[int]] = defaultdict(Counter)
    runs, progress = 0, 0.0
    while True:
        request = question.request()
        context = BranchingContext(request, tree, question.catalogue, question.attributes)
        reading = question.run(request, context)
        ways[reading][tree.out_of] += tree.ways
        cost = question.cost(tree.depth + len(context.dice_source.rolls), context.step_count)
        runs, progress = runs + 1, progress + 1 / tree.width
        budget.spend(cost)
        if not tree.advance():
            return {
                reading: sum((Fraction(top, bottom) for bottom, top in parts.items()), Fraction())
                for reading, parts in ways.items()
            }
        # The runs to come, if the rest of the tree is like the part behind. Early on that may be far out.
        coming = runs * (1 - progress) / progress / 2 if runs >= _RUNS_BEFORE_PROJECTING else 0
        if max(coming, 2) * cost > budget.work_units - kept_back:
            raise TooManyWays


class _SampleDice(DiceSource):
    """The first die usually decides most, so its faces are spread evenly over a sample of any size."""

    def __init__(self, request: Request, number: int) -> None:
        super().__init__(request, Budget(), str)
        self.seed = f"odds/{number}"
        self._spot = number * _GOLDEN_RATIO % 1

    def chance(self, sides: int) -> int:
        return super().chance(sides) if self.rolls else int(self._spot * sides) + 1


def sample(question: Question, budget: Budget) -> Counter[Reading]:
    """Counts the readings of many runs. Their seeds are fixed, so every request gets the same estimate."""
    counts: Counter[Reading] = Counter()
    at_first, dearest = budget.work_units, question.cost(0)
    for number in range(MAX_SAMPLES):
        # One long fight among the first runs says little about the others.
        usual = (at_first - budget.work_units) / max(number, _RUNS_TO_AVERAGE)
        if budget.work_units < max(max(usual, question.cost(0)) * (MIN_SAMPLES - number), dearest * 2):
            if number < MIN_SAMPLES:
                raise TooCostly("request.too-costly")
            break
        request, before = question.request(), budget.work_units
        context = RuleContext(_SampleDice(request, number), budget, question.catalogue, explain=False)
        context.hypothetical = True
        counts[question.run(request, context)] += 1
        budget.spend(
            min(question.cost(len(context.dice_source.rolls), context.step_count), budget.work_units)
        )
        dearest = max(dearest, before - budget.work_units)
    return counts


def _tabulated(question: Question, chances: dict[Reading, Fraction], samples: int | None) -> list[Odds]:
    """Splits the chances of whole readings into the odds of each path."""
    refused = chances.pop(None, Fraction())
    found = []
    for place, path in enumerate(question.paths):
        by_value: dict[Any, Fraction] = defaultdict(Fraction)
        for reading, chance in chances.items():
            by_value[reading and reading[place]] += chance
        found.append(
            Odds(
                field=path,
                exact=samples is None,
                outcomes=[
                    Chance(value=v, probability=float(by_value[v])) for v in sorted(by_value, key=_rank)
                ],
                mean=_mean(by_value),
                refused=float(refused),
                samples=samples,
                margin=round(_MARGIN / sqrt(samples), 4) if samples else None,
            )
        )
    return found


def _rank(value: Any) -> tuple[bool, Any]:
    """Null first; terms in the order of their enum, which for degrees and the like is from worst to best."""
    return value is not None, value.ordinal if isinstance(value, Term) else value


def _mean(by_value: dict[Any, Fraction]) -> float | None:
    numbers = {Fraction(value): chance for value, chance in by_value.items() if type(value) in (int, float)}
    if not numbers:
        return None
    return float(sum(value * chance for value, chance in numbers.items()) / sum(numbers.values()))
