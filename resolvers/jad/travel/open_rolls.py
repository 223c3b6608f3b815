"""A party's checks and saves, from the throw until nobody spends any more inspiration on them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from resolvers.choices import Choices, Chosen
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.creature.inspiration import Option, spend_inspiration
from resolvers.jad.travel.party import signed, verdict_of
from resolvers.play import Play
from schema.jad.checks.rolls import Degree
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.travel.party import PartyRoll
from schema.records import Term

_USES = (RollChoiceKind.REROLL.name, RollChoiceKind.PLUS_TWO.name)
_STEPS_PER_ROLL = 10


class Aimed(Chosen, Protocol):
    @property
    def check_index(self) -> int | None: ...


C = TypeVar("C", bound=Aimed)


@dataclass(slots=True)
class OpenRoll:
    attempt: Attempt
    dc: int
    index: int
    paid: int
    """The inspiration spent on it before the throw."""
    outcome: PartyRoll | None = None

    @property
    def fails(self) -> bool:
        return not self.attempt.reaches(self.dc)

    def judge(self, play: Play) -> PartyRoll:
        if self.outcome is None:
            test = self.attempt.test
            self.outcome = signed(d20.judge(test, self.attempt.rolled, self.dc, play), test.actor)
        return self.outcome

    def take_back(self, play: Play) -> None:
        """It was thrown so that no die moves, and turned out not to be called for."""
        test = self.attempt.test
        play.discard(test.places)
        play.step("jad.roll-not-needed", test.actor)
        if test.creature:
            test.creature.inspiration += self.paid


def failed(rolls: Iterable[OpenRoll]) -> list[OpenRoll]:
    return [roll for roll in rolls if roll.fails]


def group_fails(rolls: Sequence[OpenRoll]) -> bool:
    return 2 * len(failed(rolls)) > len(rolls)


def to_blame(rolls: Sequence[OpenRoll]) -> list[OpenRoll]:
    """The failures that keep a group check from succeeding."""
    return failed(rolls) if group_fails(rolls) else []


def judge_together(rolls: Sequence[OpenRoll], play: Play) -> tuple[Degree, list[PartyRoll]]:
    """One member's check, or a group check of several."""
    outcomes = [roll.judge(play) for roll in rolls]
    return verdict_of(outcomes, play), outcomes


class OpenRolls(Generic[C]):
    """Takes `REROLL` and `PLUS_TWO` out of a request's choices, whose other kinds differ by operation.

    A rule throws all the dice of the declined outcome, settles, and only then applies anything.
    """

    def __init__(
        self,
        made: Sequence[C],
        choice: Callable[..., C],
        kinds: type[Term],
        party: Iterable[Creature],
        play: Play,
    ) -> None:
        self.made = [one for one in made if one.kind.name in _USES]
        self.others = [one for one in made if one.kind.name not in _USES]
        self._choice, self._kinds, self._play = choice, kinds, play
        self._at_once = not self.made and not any(creature.inspiration for creature in party)
        self._count = 0
        self._conclusions: list[Callable[[], None]] = []

    def throw(self, tests: Iterable[d20.Test], dc: int) -> list[OpenRoll]:
        rolls = []
        for test in tests:
            before = _points(test)
            rolls.append(OpenRoll(Attempt.make(test, self._play), dc, self._count, before - _points(test)))
            self._count += 1
            if self._at_once:
                # Nothing can change it, so its step may follow its dice.
                rolls[-1].judge(self._play)
        return rolls

    def then(self, conclude: Callable[[], None]) -> None:
        """Concludes once the rolls so far are final: now if nobody could change them, so steps keep order."""
        if self._at_once:
            conclude()
        else:
            self._conclusions.append(conclude)

    def settle(self, changeable: Callable[[], list[OpenRoll]]) -> list[C]:
        """Takes the choices in the order made, and returns those still open."""
        if self._at_once:
            return []
        for made in self.made:
            matcher = Choices([made], self._play)
            for option, choice in self._options(changeable()):
                if made.check_index in (None, choice.check_index) and matcher.offer(choice):
                    spend_inspiration(option.creature, option.kind, self._play)
                    option.take()
                    break
            matcher.still_open()
        for conclude in self._conclusions:
            conclude()
        return [choice for option, choice in self._options(changeable()) if option.offered]

    def _options(self, rolls: list[OpenRoll]) -> list[tuple[Option, C]]:
        self._play.budget.spend(len(rolls) * _STEPS_PER_ROLL)
        return [
            (
                one,
                self._choice(
                    kind=self._kinds[one.kind.name], actor_id=one.actor, price=1, check_index=roll.index
                ),
            )
            for roll in rolls
            for one in roll.attempt.options(roll.fails, self._play)
            if one.affordable
        ]


def _points(test: d20.Test) -> int:
    return test.creature.inspiration if test.creature else 0
