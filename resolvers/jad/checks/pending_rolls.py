"""Checks and saves that inspiration may still change, alone or as a group."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.legendary_resistance import legendary_resistance_options
from resolvers.jad.creature.inspiration import roll_option
from schema.jad.checks.rolls import D20Roll, Degree, Outcome
from schema.jad.choices import RollChoiceKind
from schema.records import by_ordinal

INSPIRED_BONUS = 2
LOWEST_SCORE = -1_000_000
"""Ranks a roll that fails by itself below every total."""


@dataclass(slots=True)
class PendingRoll:
    """A d20 that has been rolled, and that a choice may still change."""

    test: d20.D20Test
    rolled: D20Roll
    dc: int = 0
    """Unused where the roll is compared with another."""
    rerolled: bool = False

    @classmethod
    def make(cls, test: d20.D20Test, context: RuleContext, dc: int = 0) -> "PendingRoll":
        return cls(test, d20.roll(test, context), dc)

    @property
    def score(self) -> int:
        """The total, for ranking."""
        return LOWEST_SCORE if self.rolled.total is None else self.rolled.total

    @property
    def fails(self) -> bool:
        return not self.reaches(self.dc)

    def reaches(self, dc: int) -> bool:
        return self.score >= dc or self.test.passed

    def judge(self, context: RuleContext) -> Outcome:
        """The final outcome against its DC, with the step that explains it."""
        return d20.judge(self.test, self.rolled, self.dc, context)

    def explain(self, context: RuleContext) -> None:
        """Adds the step for a roll that has no DC."""
        rolled = self.rolled
        if rolled.natural is not None:
            context.step(
                "jad.total",
                self.test.actor,
                what=d20.rolled_for(self.test, context),
                natural=rolled.natural,
                bonus=rolled.bonus,
                total=rolled.total,
            )

    def options(self, failed: bool, context: RuleContext, target: str | None = None) -> list[Option]:
        """What its roller may do about it. A reroll stands, so there is only one."""
        test, payer = self.test, self.test.payer or self.test.creature
        found = legendary_resistance_options(test, context, self) if failed else []
        if (
            self.rolled.natural is None
            or test.passed
            or not (context.choices.any_made or (payer and payer.inspiration))
        ):
            return found
        uses = {RollChoiceKind.PLUS_TWO: lambda: self.add(INSPIRED_BONUS)}
        if failed and not self.rerolled:
            uses = {RollChoiceKind.REROLL: lambda: self.reroll(context), **uses}
        return [
            roll_option(kind, test.actor, payer, take, context, target, self) for kind, take in uses.items()
        ] + found

    def options_if_failed(self, context: RuleContext) -> list[Option]:
        """The options of a roll for which only success matters."""
        return self.options(True, context) if self.fails else []

    def reroll(self, context: RuleContext) -> None:
        """Throws the d20 again, with the same advantage. What was added to it stays."""
        self.test.dice.discard()
        self.rolled.natural = d20.throw(self.test, self.rolled.mode, context)
        self.rerolled = True
        self.add(0)

    def add(self, bonus: int) -> None:
        self.rolled.bonus += bonus
        self.rolled.total = (self.rolled.natural or 0) + self.rolled.bonus


def roll_and_offer(test: d20.D20Test, dc: int, context: RuleContext) -> PendingRoll:
    """Rolls a check or a save, and offers the choices on its failure. The caller settles them."""
    roll = PendingRoll.make(test, context, dc)
    context.choices.offer(lambda: roll.options_if_failed(context))
    return roll


def settle_rolls(rolls: Sequence[PendingRoll], context: RuleContext) -> list[Outcome]:
    """Lets inspiration change rolls that have all been made, then judges each against its DC."""
    context.choices.settle(lambda: [option for roll in rolls for option in roll.options(roll.fails, context)])
    return [roll.judge(context) for roll in rolls]


def roll_with_choices(test: d20.D20Test, dc: int, context: RuleContext) -> Outcome:
    """Rolls a check or a save, and settles the choices on it before any other die is thrown."""
    return settle_rolls([PendingRoll.make(test, context, dc)], context)[0]


def group_degree(outcomes: Iterable[Outcome]) -> Degree:
    """The best degree that at least half reached, which of an odd number is a majority."""
    # A check that fails by itself meets no DC, not even the lowest of the three.
    reached = (Degree.DESPERATE_FAILURE if one.total is None else one.degree for one in outcomes)
    degrees = sorted(reached, key=by_ordinal, reverse=True)
    return degrees[(len(degrees) - 1) // 2]
