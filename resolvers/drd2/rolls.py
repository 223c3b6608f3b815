"""The game's one roll, 2k6 with a bonus, and the order of several."""

from dataclasses import dataclass

from resolvers.drd2.skills import best_skill, bonus_of
from resolvers.engine.context import RuleContext
from schema.drd2.characters import Sheet
from schema.drd2.tests import Attempt, Total
from schema.notation.grammar import parse

TWO_DICE = parse("2k6")
TARGET_NUMBER = 9


@dataclass(frozen=True)
class Rolled:
    natural: int
    bonus: int
    highest_die: int
    """0 where no tie could come down to it."""

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    def shown(self) -> Total:
        return Total(natural=self.natural, bonus=self.bonus, total=self.total)


def roll(who: Sheet, attempt: Attempt, purpose: str, context: RuleContext, *, by_die: bool = False) -> Rolled:
    """Single faces are read only `by_die`: the odds have fewer cases to try for a sum."""
    bonus = bonus_of(who, attempt)
    if bonus and who.hero and attempt.level is None:
        context.step("drd2.skill", who.id, skill=best_skill(who, attempt), bonus=bonus)
    if by_die:
        lower, higher = context.dice(2, 6, purpose, who.id)
        rolled = Rolled(lower + higher, bonus, higher)
    else:
        rolled = Rolled(context.roll(TWO_DICE, purpose, who.id), bonus, 0)
    context.step("drd2.roll", who.id, natural=rolled.natural, bonus=bonus, total=rolled.total)
    return rolled
