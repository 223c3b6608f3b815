"""Checks and saves that inspiration may still change, alone or as a group."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.roll_sources import describe_sources
from resolvers.jad.creature.inspiration import roll_option
from resolvers.jad.creature.resources import spend_resource
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.status_rules import without_injuries
from schema.jad.checks.rolls import D20Roll, Degree, InspirationUse, Outcome, RollOptions
from schema.jad.choices import RollChoice, RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.terms import RollKind

INSPIRED_BONUS = 2
LOWEST_SCORE = -1_000_000
"""Ranks a roll that fails by itself below every total."""

# Reversing a roll: the roller's bonus becomes a DC, and the DC a bonus, with the same odds.
BONUS_TO_DC = 12
DC_TO_BONUS = -10
_OPPOSITE = {RollEffect.ADVANTAGE: RollEffect.DISADVANTAGE, RollEffect.DISADVANTAGE: RollEffect.ADVANTAGE}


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
                "jad.total", self.test.actor, natural=rolled.natural, bonus=rolled.bonus, total=rolled.total
            )

    def options(self, failed: bool, context: RuleContext, target: str | None = None) -> list[Option]:
        """What its roller may do about it. A reroll stands, so there is only one."""
        test, payer = self.test, self.test.payer or self.test.creature
        found = pass_save_options(test, context, self) if failed else []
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


def pass_save_options(test: d20.D20Test, context: RuleContext, subject: PendingRoll) -> list[Option]:
    """Legendary resistance on a failed save, if the creature has a use left. A death save is none for it."""
    creature = test.creature
    if not (creature and creature.resources and test.kind is RollKind.SAVE and test.ability) or test.passed:
        return []
    resource = next((one for one in creature.resources if one.passes_save and one.spent < one.total), None)
    if resource is None:
        return []

    def take(made: RollChoice) -> None:
        spend_resource(creature, resource, 1, context)
        test.passed = True

    return [
        Option(RollChoice(kind=RollChoiceKind.PASS_SAVE, actor_id=test.actor, price=0), take, subject=subject)
    ]


def reverse_roll(
    test: d20.D20Test,
    dc: int,
    roller: Creature | None,
    uses: list[InspirationUse],
    purpose: str,
    context: RuleContext,
) -> PendingRoll | None:
    """Has the other side roll in place of a test, with the same odds. None if the test fails by itself."""
    defiant = without_injuries(roller) if roller and InspirationUse.ADVANTAGE in uses else None
    sources = d20.roll_effects_on(replace(test, opponent=defiant) if defiant else test)
    if RollEffect.FAILURE in sources:
        return None
    d20.note_critical(test, sources, context)
    options = RollOptions(modifier=dc + DC_TO_BONUS, inspiration=uses)
    reverse = d20.D20Test(RollKind.CHECK, purpose, options, actor=roller.id if roller else None, payer=roller)
    reverse.roll_effects = [
        (_OPPOSITE[effect], source)
        for effect in _OPPOSITE
        for source in describe_sources(sources.get(effect, []), context, reverse=True)
    ]
    roll, theirs = PendingRoll.make(reverse, context), d20.bonus_of(test, context, rolled=True)
    roll.dc = theirs + BONUS_TO_DC
    context.step(
        "jad.turned-round", reverse.actor, dc=dc, bonus=options.modifier, theirs=theirs, needed=roll.dc
    )
    return roll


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
    degrees = sorted(reached, key=list(Degree).index, reverse=True)
    return degrees[(len(degrees) - 1) // 2]
