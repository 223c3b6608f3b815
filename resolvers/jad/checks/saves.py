"""Saving throws: behind cover, and rolled by either side."""

from dataclasses import dataclass, replace

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, reverse_roll
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Degree
from schema.jad.checks.saves import SaveOutcome, Saver, SavingThrowRequest, SavingThrowResult
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Cover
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
    save = make_save(request, request.ability, request.dc, context, request.attacker, request.reversed)
    context.choices.settle(lambda: save.options(context))
    return SavingThrowResult(
        **vars(save.outcome(context)),
        creature=request.creature,
        attacker=request.attacker,
    )


@dataclass(slots=True)
class Save:
    """A save that lies on the table."""

    dc: int
    attempt: PendingRoll | None
    """None behind full cover."""
    reversed_dc: int | None = None
    """What the attacker's roll needs, if the attempt is the attacker's."""
    target: str | None = None
    """Whom the attacker rolls against."""

    @property
    def succeeds(self) -> bool:
        if self.attempt is None:
            return True
        if self.reversed_dc is None:
            return self.attempt.reaches(self.dc)
        return not self.attempt.reaches(self.reversed_dc)

    @property
    def fumbled(self) -> bool:
        worst = 1 if self.reversed_dc is None else 20
        return self.attempt is not None and self.attempt.rolled.natural == worst

    def options(self, context: RuleContext) -> list[Option]:
        roller_failed = self.succeeds != (self.reversed_dc is None)
        return self.attempt.options(roller_failed, context, self.target) if self.attempt else []

    def outcome(self, context: RuleContext) -> SaveOutcome:
        unrolled = vars(d20.no_roll())
        if self.attempt is None:
            return SaveOutcome(
                **unrolled, dc=self.dc, success=True, degree=Degree.SUCCESS, attacker_roll=None
            )
        test, rolled = self.attempt.test, self.attempt.rolled
        if self.reversed_dc is None:
            return SaveOutcome(**vars(d20.judge(test, rolled, self.dc, context)), attacker_roll=None)
        theirs = d20.judge(test, rolled, self.reversed_dc, context)
        # Meeting the reversed DC exactly is a save failed by one.
        degree = d20.degree_of(self.dc - 1 - (self.attempt.score - self.reversed_dc), self.dc)
        context.step("jad.reversed-save", self.target, degree=degree)
        return SaveOutcome(**unrolled, dc=self.dc, success=self.succeeds, degree=degree, attacker_roll=theirs)


def make_save(
    saver: Saver,
    ability: Ability | None,
    dc: int,
    context: RuleContext,
    attacker: Creature | None = None,
    reverse: bool = False,
) -> Save:
    test = d20.save_test(
        saver.creature, ability, options=replace(saver, inspiration=[]) if reverse else saver
    )
    test.opponent = attacker
    if saver.cover is Cover.FULL:
        context.step("jad.sheltered", test.actor)
        return Save(dc, None)
    if saver.cover is not Cover.NONE and ability in (Ability.DEXTERITY, None):
        test.bonus += COVER_BONUS[saver.cover]
        context.step("jad.cover", test.actor, cover=saver.cover, bonus=COVER_BONUS[saver.cover])
    if reverse and (turned := reverse_roll(test, dc, attacker, saver.inspiration, "reversed-save", context)):
        return Save(dc, turned, turned.dc, target=test.actor)
    return Save(dc, PendingRoll.make(test, context))
