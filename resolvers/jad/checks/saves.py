"""Saving throws: behind cover, and rolled by either side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import note_unused_in_save
from resolvers.jad.checks.legendary_resistance import legendary_resistance_options
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.checks.reversed_rolls import reverse_roll
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Degree
from schema.jad.checks.saves import SaveOutcome, Saver, SavingThrowRequest, SavingThrowResult
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Condition, Cover
from schema.refusals import needed

COVER_BONUS = {Cover.NONE: 0, Cover.HALF: 2, Cover.THREE_QUARTERS: 5}


@operation(
    example={
        "creature": {"id": "Adelaide", "level": 5, "abilities": {"dexterity": 17}, "saves": ["DEXTERITY"]},
        "ability": "DEXTERITY",
        "cover": "HALF",
        "dc": 15,
        "seed": "drak",
    }
)
def saving_throw(request: SavingThrowRequest, context: RuleContext) -> SavingThrowResult:
    """Rolls a save against a DC, or has the attacker roll against the save."""
    if request.creature:
        needed(request.ability, request, "ability")
    elif request.cover is Cover.NONE and not request.attacker:
        note_ignored(request, ["ability", "circumstances"], "jad.ignored-because-no-creature", context)
    if request.cover is Cover.FULL:
        note_ignored(request, ["reversed"], "jad.ignored-because-sheltered", context)
    note_unused_in_save(request, request.ability, context)
    save = make_save(request, request.ability, request.dc, context, request.attacker, request.reversed)
    context.choices.settle(lambda: save.options(context))
    outcome = save.outcome(context)
    return SavingThrowResult(
        **outcome.outcome_fields(),
        attacker_roll=outcome.attacker_roll,
        creature=request.creature,
        attacker=request.attacker,
    )


@dataclass(slots=True)
class Save:
    """A save that a choice may still change: the saver's own roll, or the attacker's against it."""

    test: d20.D20Test
    dc: int
    roll: PendingRoll | None
    """None behind full cover."""

    @property
    def is_reversed(self) -> bool:
        return self.roll is not None and self.roll.test is not self.test

    @property
    def succeeds(self) -> bool:
        return self.roll is None or self.test.passed or self.roll.fails == self.is_reversed

    @property
    def fumbled(self) -> bool:
        return self.roll is not None and self.roll.rolled.natural == (20 if self.is_reversed else 1)

    def options(self, context: RuleContext) -> list[Option]:
        if self.roll is None or self.test.passed:
            return []
        if not self.is_reversed:
            return self.roll.options(self.roll.fails, context)
        resisted = [] if self.succeeds else legendary_resistance_options(self.test, context, self.roll)
        return self.roll.options(self.roll.fails, context, self.test.actor) + resisted

    def outcome(self, context: RuleContext) -> SaveOutcome:
        """The final outcome, with the steps that explain it."""
        if self.roll and not self.is_reversed:
            return SaveOutcome(**self.roll.judge(context).outcome_fields(), attacker_roll=None)
        theirs, degree = None, Degree.SUCCESS
        if self.roll:
            theirs = self.roll.judge(context)
            if not self.test.passed:
                # Meeting the reversed DC exactly is a save failed by one.
                degree = d20.degree_of(self.dc - 1 - (self.roll.score - self.roll.dc), self.dc)
            context.step("jad.reversed-save", self.test.actor, degree=degree)
        unrolled = d20.no_roll().roll_fields()
        return SaveOutcome(**unrolled, dc=self.dc, success=self.succeeds, degree=degree, attacker_roll=theirs)


def make_save(
    saver: Saver,
    ability: Ability | None,
    dc: int,
    context: RuleContext,
    attacker: Creature | None = None,
    reverse: bool = False,
    conditions: Sequence[Condition] = (),
) -> Save:
    """Rolls a save behind its cover or, with `reverse`, has the attacker roll against it."""
    test = d20.save_test(
        saver.creature, ability, options=replace(saver, inspiration=[]) if reverse else saver
    )
    test.opponent, test.conditions = attacker, conditions
    if saver.cover is Cover.FULL:
        context.step("jad.sheltered", test.actor)
        return Save(test, dc, None)
    if saver.cover is not Cover.NONE and ability in (Ability.DEXTERITY, None):
        test.explained_bonus += COVER_BONUS[saver.cover]
        context.step("jad.cover", test.actor, cover=saver.cover, bonus=COVER_BONUS[saver.cover])
    if reverse and (turned := reverse_roll(test, dc, attacker, saver.inspiration, "reversed-save", context)):
        return Save(test, dc, turned)
    return Save(test, dc, PendingRoll.make(test, context, dc))
