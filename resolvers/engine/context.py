"""All that a rule may touch besides its request: the dice, the choices, the explanation, and words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, TypeVar

from resolvers.engine.budget import Budget
from resolvers.engine.choices import Choices
from resolvers.engine.dice.evaluation import evaluate, throw_pool
from resolvers.engine.dice_source import DiceSource, UnrecordedDice
from resolvers.engine.texts import Catalogue
from schema.dice.rolls import Die
from schema.engine.envelope import Roll, Step
from schema.notation.bounds import MAX_EXPLOSIONS, MAX_REROLLS
from schema.notation.syntax import Expression, Pool
from schema.records import Term

T = TypeVar("T")

WORK_PER_STEP = 30
"""A step stands for the rule that it explains, so a long run of rules is paid for even without a `spend`."""
FREE_STEPS = 500
_WORK_PER_MODIFIED_DIE = 2
_FREE_CHARACTERS = 40


@dataclass(slots=True, eq=False)
class Tentative(Generic[T]):
    """What was rolled, with the dice behind it."""

    value: T
    rolls: Sequence[Roll] = ()

    def discard(self) -> None:
        """Marks the dice as not kept after all."""
        for roll in self.rolls:
            roll.kept = False


class RuleContext:
    """One resolution in progress.

    Ask for no more than the rule reads: `roll` for a total, `roll_twice` for the die that counts. Odds
    branch on what these methods return, so a sum of eight dice is 41 cases to them rather than 6⁸.
    `purpose` is a stable word for clients, such as `damage`, and `actor` the id of whoever rolls.
    """

    hypothetical = False
    """True while odds try the dice that might have fallen."""
    table_rules: tuple[str, ...] = ()
    """The optional rules that hold for every roll of the request, by the names that its game gives them."""

    def __init__(self, dice_source: DiceSource, budget: Budget, catalogue: Catalogue, explain: bool) -> None:
        self.dice_source = dice_source
        self.budget = budget
        self.catalogue = catalogue
        self.explain = explain
        self.steps: list[Step] = []
        self.step_count = 0
        self.choices = Choices((), budget)
        self.names: dict[str, str] = {}
        """What steps show in place of an id."""
        self.observers: dict[str, Callable[[Any, dict[str, Any]], None]] = {}
        """By rule: what is called with the actor and the details of its step, explained or not."""

    def step(self, rule: str, actor: str | None = None, /, **details: object) -> None:
        """Explains a rule. The actor goes in front, so that no text has to decline a name."""
        if rule in self.observers:
            self.observers[rule](actor, details)
        self.step_count += 1
        if self.step_count > FREE_STEPS:
            self.budget.spend(WORK_PER_STEP)
        if self.explain:
            if self.names:
                actor, details = self._named(actor), self._named(details)
            text = self.catalogue.template(rule)(details)
            self.steps.append(Step(rule, f"{actor}: {text}" if actor else text))

    def unrecorded(self, seed_suffix: str) -> "RuleContext":
        """A context on the same budget that keeps no steps or rolls, with dice from a seed of its own."""
        dice = UnrecordedDice(self.dice_source.full_seed(seed_suffix), self.budget)
        return RuleContext(dice, self.budget, self.catalogue, explain=False)

    def notify(self, happening: str, actor: str | None, /, **details: object) -> None:
        """Tells an observer of something that has no single step of its own."""
        if happening in self.observers:
            self.observers[happening](actor, details)

    def _named(self, value: Any) -> Any:
        """Puts names in place of the ids in an actor or in a step's details."""
        if type(value) is dict:
            return {key: self._named(item) for key, item in value.items()}
        if type(value) is list:
            return [self._named(item) for item in value]
        return self.names.get(value, value) if type(value) is str else value

    def text(self, rule: str, /, **details: object) -> str:
        return self.catalogue.template(rule)(details)

    def name(self, term: Term) -> str:
        return self.catalogue.name(term)

    def summary(self, term: Term) -> str:
        return self.catalogue.summary(term)

    def die(self, sides: int, purpose: str, actor: str | None = None) -> int:
        return self.dice_source.face(sides, purpose, actor)

    def dice(self, count: int, sides: int, purpose: str, actor: str | None = None) -> list[int]:
        """Faces from the lowest, for a rule that reads more of them than their sum."""
        return sorted(self.die(sides, purpose, actor) for _ in range(count))

    def roll_twice(self, sides: int, purpose: str, actor: str | None, *, higher: bool, rule: str) -> int:
        """The higher or lower of two dice. The text of `rule` explains it with `{kept}` and `{dropped}`."""
        kept, dropped = (
            self.dice_source.throw(sides, purpose, actor),
            self.dice_source.throw(sides, purpose, actor),
        )
        if dropped.face > kept.face if higher else dropped.face < kept.face:
            kept, dropped = dropped, kept
        dropped.kept = False
        self.step(rule, actor, kept=kept.face, dropped=dropped.face)
        return kept.face

    def roll(self, expression: Expression, purpose: str, actor: str | None = None) -> int:
        def total(pool: Pool) -> int:
            if pool.modifiers:
                return sum(die.value for die in self.pool(pool, purpose, actor) if die.kept)
            points = 0
            for _ in range(pool.count):
                points += self.dice_source.face(pool.sides, purpose, actor)
            return points

        if len(expression.text) > _FREE_CHARACTERS:
            self.budget.spend(len(expression.text))
        return evaluate(expression.root, total)

    def addends(self, whose: object, **parts: Callable[["RuleContext"], int]) -> tuple[int, ...]:
        """Rolls each part in turn, for a rule that reads only their sum. A part may only roll and explain.

        Name each as the result does, so that odds keep it apart when they are asked about it.
        `whose` tells this sum from the others of the resolution.
        """
        return tuple([part(self) for part in parts.values()])

    def pool(self, pool: Pool, purpose: str, actor: str | None = None) -> list[Die]:
        """One term, die by die."""

        def throw() -> Roll:
            if len(pool.modifiers) > 1:  # each goes through every die, and a die's own price covers one
                self.budget.spend(len(pool.modifiers) * _WORK_PER_MODIFIED_DIE)
            return self.dice_source.throw(pool.sides, purpose, actor)

        dice = throw_pool(pool, throw)
        if any(die.capped for die in dice):
            self.step("dice.capped", actor, explosions=MAX_EXPLOSIONS, rerolls=MAX_REROLLS)
        return dice

    def tentative(self, roll: Callable[[], T]) -> "Tentative[T]":
        """Rolls something that a later choice may make needless, and keeps hold of its dice."""
        rolls = self.dice_source.rolls
        first = len(rolls)
        return Tentative(roll(), rolls[first:])

    def shuffle(self, items: Sequence[T], purpose: str, actor: str | None = None) -> list[T]:
        """The published shuffle. Like the generator, it never changes."""
        shuffled = list(items)
        for i in range(len(shuffled) - 1, 0, -1):
            j = self.die(i + 1, purpose, actor) - 1
            shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
        return shuffled

    def roll_off(self, tied: Sequence[str], dice: Expression, purpose: str) -> list[str]:
        """Orders the tied by the same dice, highest first. Those who tie again roll again."""
        order: list[str] = []
        pending = [list(tied)]
        while pending:
            group = pending.pop(0)
            if len(group) > 1:
                pending[:0] = ranks({actor: (self.roll(dice, purpose, actor),) for actor in group})
            else:
                order += group
        return order


def ranks(scores: Mapping[str, tuple[int, ...]]) -> list[list[str]]:
    """From the highest score, with equals together and as listed."""
    ordered = sorted(scores, key=scores.__getitem__, reverse=True)
    return [list(equals) for _, equals in groupby(ordered, key=scores.get)]
