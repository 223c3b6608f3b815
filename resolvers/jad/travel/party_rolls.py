"""A party's checks and saves, numbered so that a choice can name one."""

from collections.abc import Callable, Iterable, Sequence

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, group_degree
from schema.jad.checks.rolls import Degree, Outcome
from schema.jad.choices import RollChoice
from schema.jad.creature import Creature
from schema.jad.travel.party import IndexedChoice, PartyChoice, PartyRoll

SUCCESSES = (Degree.SUCCESS, Degree.GREAT_SUCCESS)


class PartyRolls:
    """Makes a party's rolls, and offers the choices on them.

    A rule throws all the dice of the declined outcome, calls `settle`, and only then applies anything.
    `to_choice` turns such a choice and its roll's number into the operation's own record.
    """

    def __init__(
        self,
        party: Iterable[Creature],
        context: RuleContext,
        to_choice: Callable[[RollChoice, int], IndexedChoice] = PartyChoice.for_roll,
    ) -> None:
        self.made: list[PendingRoll] = []
        self._context, self._to_choice = context, to_choice
        self._can_change = any(map(can_change_rolls, party))
        self._deferred: list[Callable[[], None]] = []
        # Both are keyed by the roll's `id`.
        self._outcomes: dict[int, PartyRoll] = {}
        self._inspiration_paid: dict[int, int] = {}

    def roll(self, test: d20.D20Test, dc: int) -> PendingRoll:
        """Rolls a test. It is judged at once if no member could change it."""
        before = _inspiration(test)
        roll = PendingRoll.make(test, self._context, dc)
        self.made.append(roll)
        self._inspiration_paid[id(roll)] = before - _inspiration(test)
        if not self._can_change:
            self.outcome(roll)
        return roll

    def when_final(self, action: Callable[[], None]) -> None:
        """Runs the action after `settle`, or now if no roll can change, so that its steps follow the dice."""
        if self._can_change:
            self._deferred.append(action)
        else:
            action()

    def settle(self, worth_changing: Callable[[], list[PendingRoll]]) -> None:
        """Takes the choices on the rolls that are still worth changing."""
        if self._can_change or self._context.choices.any_made:
            self._context.choices.settle(lambda: self._options(worth_changing()))
        for action in self._deferred:
            action()

    def outcome(self, roll: PendingRoll) -> PartyRoll:
        """Judges a roll against its DC, and explains it the first time."""
        if id(roll) not in self._outcomes:
            self._outcomes[id(roll)] = with_actor(roll.judge(self._context), roll.test.actor)
        return self._outcomes[id(roll)]

    def group_outcome(self, rolls: Sequence[PendingRoll]) -> tuple[Degree, list[PartyRoll]]:
        """Judges one member's check, or a group check of several."""
        outcomes = [self.outcome(roll) for roll in rolls]
        return party_degree(outcomes, self._context), outcomes

    def take_back(self, roll: PendingRoll) -> None:
        """Discards a roll that a choice has made needless, and returns the inspiration spent on it."""
        roll.test.dice.discard()
        self._context.step("jad.roll-not-needed", roll.test.actor)
        if roll.test.creature:
            roll.test.creature.inspiration += self._inspiration_paid[id(roll)]

    def _options(self, rolls: list[PendingRoll]) -> list[Option]:
        wanted = set(map(id, rolls))
        return [
            option._replace(choice=self._to_choice(option.choice, index))
            for index, roll in enumerate(self.made)
            if id(roll) in wanted
            for option in roll.options(roll.fails, self._context)
        ]


def can_change_rolls(creature: Creature) -> bool:
    """Tells whether a creature has inspiration, or a resource that passes a failed save."""
    return bool(creature.inspiration) or any(one.passes_save for one in creature.resources)


def failed(rolls: Iterable[PendingRoll]) -> list[PendingRoll]:
    return [roll for roll in rolls if roll.fails]


def group_fails(rolls: Sequence[PendingRoll]) -> bool:
    """Tells whether more than half of the rolls fail."""
    return 2 * len(failed(rolls)) > len(rolls)


def decisive_failures(rolls: Sequence[PendingRoll]) -> list[PendingRoll]:
    """Lists the failures that keep a group check from succeeding."""
    return failed(rolls) if group_fails(rolls) else []


def party_degree(outcomes: Sequence[Outcome], context: RuleContext) -> Degree:
    """Returns the degree of a group check, with a step if more than one rolled."""
    degree = group_degree(outcomes)
    if len(outcomes) > 1:
        context.step("jad.party-degree", degree=degree)
    return degree


def with_actor(outcome: Outcome, actor_id: str | None) -> PartyRoll:
    return PartyRoll(**outcome.outcome_fields(), actor_id=actor_id)


def _inspiration(test: d20.D20Test) -> int:
    return test.creature.inspiration if test.creature else 0
