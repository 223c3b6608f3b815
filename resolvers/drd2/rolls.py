"""The game's one roll: 2k6 with a bonus."""

from dataclasses import dataclass
from typing import TypedDict

from resolvers.drd2.skills import best_skill, bonus_of
from resolvers.drd2.wording import note_ignored
from resolvers.engine.context import RuleContext
from schema.drd2.characters import Sheet
from schema.drd2.checks import Attempt
from schema.notation.grammar import parse

TWO_DICE = parse("2k6")
TARGET_NUMBER = 9

_ROLLED_FOR = {
    "test": "drd2.for-test",
    "challenge": "drd2.for-challenge",
    "action": "drd2.for-action",
    "counteraction": "drd2.for-counteraction",
}


class TotalFields(TypedDict):
    natural: int
    bonus: int
    total: int


@dataclass(frozen=True)
class RollResult:
    natural: int
    bonus: int
    highest_die: int
    """0 where no tie could come down to it."""

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    def total_fields(self) -> TotalFields:
        return {"natural": self.natural, "bonus": self.bonus, "total": self.total}


def roll(
    who: Sheet, attempt: Attempt, purpose: str, context: RuleContext, *, by_die: bool = False
) -> RollResult:
    """Rolls 2k6 and adds the bonus. Single faces are read only `by_die`, since a sum is cheaper for odds."""
    bonus, uses_skills = bonus_of(who, attempt), who.hero and attempt.level is None
    if bonus and uses_skills:
        context.step("drd2.skill", who.id, skill=best_skill(who, attempt), bonus=bonus)
    elif attempt.skills and attempt.attribute and not uses_skills:
        note_ignored("skills", "drd2.ignored-because-no-skill-bonus", who.id, context)
    if by_die:
        lower, higher = context.dice(2, 6, purpose, who.id)
        rolled = RollResult(lower + higher, bonus, higher)
    else:
        rolled = RollResult(context.roll(TWO_DICE, purpose, who.id), bonus, 0)
    if context.explain:
        added = context.text("drd2.with-bonus", bonus=bonus, total=rolled.total) if bonus else ""
        purpose = context.text(_ROLLED_FOR[purpose])
        context.step("drd2.roll", who.id, purpose=purpose, natural=rolled.natural, added=added)
    return rolled
