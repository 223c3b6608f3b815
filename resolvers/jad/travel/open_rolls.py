"""A party's checks and saves, numbered so that a choice can name one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.travel.party import verdict_of, with_actor
from schema.jad.checks.rolls import Degree
from schema.jad.creature import Creature
from schema.jad.travel.party import AimedChoice, PartyChoice, PartyRoll


@dataclass(slots=True)
class OpenRoll:
    attempt: PendingRoll
    index: int
    paid: int
    """The inspiration spent on it before the throw."""
    outcome: PartyRoll | None = None

    @property
    def fails(self) -> bool:
        return self.attempt.fails

    def judge(self, context: RuleContext) -> PartyRoll:
        if self.outcome is None:
            self.outcome = with_actor(self.attempt.judge(context), self.attempt.test.actor)
        return self.outcome

    def take_back(self, context: RuleContext) -> None:
        """It was thrown so that no die moves, and turned out not to be called for."""
        test = self.attempt.test
        test.dice.discard()
        context.step("jad.roll-not-needed", test.actor)
        if test.creature:
            test.creature.inspiration += self.paid


def failed(rolls: Iterable[OpenRoll]) -> list[OpenRoll]:
    return [roll for roll in rolls if roll.fails]


def group_fails(rolls: Sequence[OpenRoll]) -> bool:
    return 2 * len(failed(rolls)) > len(rolls)


def to_blame(rolls: Sequence[OpenRoll]) -> list[OpenRoll]:
    """The failures that keep a group check from succeeding."""
    return failed(rolls) if group_fails(rolls) else []


def judge_together(rolls: Sequence[OpenRoll], context: RuleContext) -> tuple[Degree, list[PartyRoll]]:
    """One member's check, or a group check of several."""
    outcomes = [roll.judge(context) for roll in rolls]
    return verdict_of(outcomes, context), outcomes


class OpenRolls:
    """Throws a party's rolls, and offers `REROLL` and `PLUS_TWO` on them in the operation's own record.

    A rule throws all the dice of the declined outcome, settles, and only then applies anything.
    """

    def __init__(
        self, party: Iterable[Creature], context: RuleContext, record: type[AimedChoice] = PartyChoice
    ) -> None:
        self._record, self._context = record, context
        self._at_once = not any(one.inspiration for one in party)
        self._count = 0
        self._conclusions: list[Callable[[], None]] = []

    def throw(self, tests: Iterable[d20.D20Test], dc: int) -> list[OpenRoll]:
        rolls = []
        for test in tests:
            before = _points(test)
            rolls.append(
                OpenRoll(PendingRoll.make(test, self._context, dc), self._count, before - _points(test))
            )
            self._count += 1
            if self._at_once:
                # Nothing can change it, so its step may follow its dice.
                rolls[-1].judge(self._context)
        return rolls

    def then(self, conclude: Callable[[], None]) -> None:
        """Concludes once the rolls so far are final: now if nobody could change them, so steps keep order."""
        if self._at_once:
            conclude()
        else:
            self._conclusions.append(conclude)

    def settle(self, changeable: Callable[[], list[OpenRoll]]) -> None:
        """Takes the choices on the rolls that are still worth changing."""
        if not self._at_once or self._context.choices.any_made:
            self._context.choices.settle(
                lambda: [one for roll in changeable() for one in self._options(roll)]
            )
        for conclude in self._conclusions:
            conclude()

    def _options(self, roll: OpenRoll) -> list[Option]:
        return [
            option._replace(choice=self._record.on_roll(option.choice, roll.index))
            for option in roll.attempt.options(roll.fails, self._context)
        ]


def _points(test: d20.D20Test) -> int:
    return test.creature.inspiration if test.creature else 0
