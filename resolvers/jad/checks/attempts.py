"""Checks and saves that inspiration may still change, alone or as a group."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from resolvers.jad.checks import d20
from resolvers.jad.creature.influences import without_injuries
from resolvers.jad.creature.inspiration import Decisions, Option
from resolvers.jad.creature.sways import Sway
from resolvers.play import Play
from schema.jad.checks.rolls import D20Roll, Degree, InspirationUse, Outcome, RollOptions
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.terms import RollKind

INSPIRED_BONUS = 2
LOWEST_SCORE = -1_000_000
"""Ranks a roll that fails by itself below every total."""

# Turning a roll round: the roller's bonus becomes a DC, and the DC a bonus, with the same odds.
BONUS_TO_DC = 12
DC_TO_BONUS = -10
_OPPOSITE = {Sway.ADVANTAGE: Sway.DISADVANTAGE, Sway.DISADVANTAGE: Sway.ADVANTAGE}


@dataclass(slots=True)
class Attempt:
    """A d20 that lies on the table."""

    test: d20.Test
    rolled: D20Roll
    rerolled: bool = False

    @classmethod
    def make(cls, test: d20.Test, play: Play) -> "Attempt":
        return cls(test, d20.roll(test, play))

    @property
    def score(self) -> int:
        return LOWEST_SCORE if self.rolled.total is None else self.rolled.total

    def reaches(self, dc: int) -> bool:
        return self.score >= dc

    def explain(self, play: Play) -> None:
        rolled = self.rolled
        if rolled.natural is not None:
            play.step(
                "jad.total", self.test.actor, natural=rolled.natural, bonus=rolled.bonus, total=rolled.total
            )

    def options(self, failed: bool, play: Play) -> list[Option]:
        """What its roller may do about it. A reroll stands, so there is only one."""
        if self.rolled.natural is None:
            return []
        actor, creature = self.test.actor, self.test.payer or self.test.creature
        found = [Option(RollChoiceKind.PLUS_TWO, actor, creature, lambda: self._add(INSPIRED_BONUS))]
        if failed and not self.rerolled:
            found.insert(0, Option(RollChoiceKind.REROLL, actor, creature, lambda: self.reroll(play)))
        return found

    def reroll(self, play: Play) -> None:
        """The d20 alone, with the same advantage. What was added to it stays."""
        play.discard(self.test.places)
        self.rolled.natural = d20.throw(self.test, self.rolled.mode, play)
        self.rerolled = True
        self._add(0)

    def _add(self, bonus: int) -> None:
        self.rolled.bonus += bonus
        self.rolled.total = (self.rolled.natural or 0) + self.rolled.bonus


def turn_round(
    test: d20.Test, dc: int, roller: Creature | None, uses: list[InspirationUse], purpose: str, play: Play
) -> tuple[Attempt, int] | None:
    """The other side's roll in place of a test, and what it needs. None if the test fails by itself."""
    defiant = without_injuries(roller) if roller and InspirationUse.ADVANTAGE in uses else None
    sources = d20.swayed_by(replace(test, opponent=defiant) if defiant else test)
    if Sway.FAILURE in sources:
        return None
    d20.note_critical(test, sources, play)
    options = RollOptions(modifier=dc + DC_TO_BONUS, inspiration=uses)
    turned = d20.Test(RollKind.CHECK, purpose, options, actor=roller.id if roller else None, payer=roller)
    turned.sways = [(_OPPOSITE[sway], source) for sway in _OPPOSITE for source in sources.get(sway, [])]
    made, theirs = Attempt.make(turned, play), d20.bonus_of(test, play, rolled=True)
    to_meet = theirs + BONUS_TO_DC
    play.step("jad.turned-round", turned.actor, dc=dc, bonus=options.modifier, theirs=theirs, needed=to_meet)
    return made, to_meet


def reconsider(attempts: Sequence[tuple[Attempt, int]], play: Play, decisions: Decisions) -> list[Outcome]:
    """Lets inspiration change rolls that have all been made, then judges each against its DC."""
    if decisions.concern(*(attempt.test.payer or attempt.test.creature for attempt, _ in attempts)):
        decisions.settle(
            lambda: [
                one for attempt, dc in attempts for one in attempt.options(not attempt.reaches(dc), play)
            ]
        )
    return [d20.judge(attempt.test, attempt.rolled, dc, play) for attempt, dc in attempts]


def attempt(test: d20.Test, dc: int, play: Play, decisions: Decisions) -> Outcome:
    """As `d20.against`, for a roll after which the operation throws no other dice."""
    return reconsider([(Attempt.make(test, play), dc)], play, decisions)[0]


def group_degree(outcomes: Iterable[Outcome]) -> Degree:
    """The best degree that at least half reached, which of an odd number is a majority."""
    # A check that fails by itself meets no DC, not even the lowest of the three.
    reached = (Degree.DESPERATE_FAILURE if one.total is None else one.degree for one in outcomes)
    degrees = sorted(reached, key=list(Degree).index, reverse=True)
    return degrees[(len(degrees) - 1) // 2]
