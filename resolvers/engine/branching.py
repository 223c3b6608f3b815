"""A `RuleContext` whose dice go through every way that they could fall, one run of the rule at a time."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from math import comb, factorial, prod
from typing import Any

from resolvers.engine.budget import Budget
from resolvers.engine.context import RuleContext
from resolvers.engine.dice.distribution import distribution, work_to_solve
from resolvers.engine.dice.weights import Weights, fair_die, mixed, paired
from resolvers.engine.dice_source import DiceSource
from resolvers.engine.texts import Catalogue
from schema.engine.envelope import Request
from schema.notation.syntax import Expression

# Past these, going through the ways is hopeless, whatever is left of the budget.
_MAX_PATH_WIDTH = 10**9
_MAX_FORK_WIDTH = 5_000
_MAX_FORK_WORK = 400_000
_MAX_TIED = 6
_WORK_PER_ADDEND = 100


class TooManyWays(Exception):
    """The ways cannot all be gone through, so a sample must do."""


@dataclass(frozen=True, slots=True)
class _Fork:
    options: list[tuple[Any, int]]
    total: int


class Tree:
    """The forks that a rule meets, walked depth first. A run replays the last up to its final open fork."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._known: dict[object, _Fork] = {}
        self._path: list[tuple[_Fork, int]] = []
        self.depth = 0
        self.width = self.ways = self.out_of = 1
        """Of the run so far: the product of its forks' sizes, and its chance as a fraction."""

    def take(self, key: object, weights: Callable[[], dict[Any, int]]) -> Any:
        """Returns the value that this run takes at its next fork. `weights` is called once for each key."""
        if self.depth == len(self._path):
            if key not in self._known:
                options = weights()
                self._known[key] = _Fork(sorted(options.items()), sum(options.values()))
            self._path.append((self._known[key], 0))
        fork, taken = self._path[self.depth]
        value, weight = fork.options[taken]
        self.depth += 1
        self.width *= len(fork.options)
        self.ways *= weight
        self.out_of *= fork.total
        if self.width > _MAX_PATH_WIDTH:
            raise TooManyWays
        return value

    def advance(self) -> bool:
        """Turns to the next way. False once there is none."""
        self.depth, self.width, self.ways, self.out_of = 0, 1, 1, 1
        while self._path:
            fork, taken = self._path.pop()
            if taken + 1 < len(fork.options):
                self._path.append((fork, taken + 1))
                return True
        return False


class _BranchingDice(DiceSource):
    def __init__(self, request: Request, tree: Tree) -> None:
        super().__init__(request, Budget(), str)
        self._tree = tree

    def chance(self, sides: int) -> int:
        return int(self._tree.take(sides, lambda: fair_die(sides)))


class BranchingContext(RuleContext):
    """Forks once on what a method returns. Where a given face is waiting, it goes die by die instead."""

    hypothetical = True

    def __init__(self, request: Request, tree: Tree, catalogue: Catalogue, asked: Set[str]) -> None:
        super().__init__(_BranchingDice(request, tree), tree.budget, catalogue, explain=False)
        self._tree = tree
        self._asked = asked

    def dice(self, count: int, sides: int, purpose: str, actor: str | None = None) -> list[int]:
        if self.dice_source.holds_face_for(sides):
            return super().dice(count, sides, purpose, actor)
        return list(self._tree.take(("hands", count, sides), lambda: _hands(count, sides)))

    def roll_twice(self, sides: int, purpose: str, actor: str | None, *, higher: bool, rule: str) -> int:
        if self.dice_source.holds_face_for(sides):
            return super().roll_twice(sides, purpose, actor, higher=higher, rule=rule)

        def weights() -> dict[int, int]:
            return {face: 2 * (face if higher else sides + 1 - face) - 1 for face in range(1, sides + 1)}

        return int(self._tree.take(("twice", sides, higher), weights))

    def roll(self, expression: Expression, purpose: str, actor: str | None = None) -> int:
        if self._has_given_faces(expression):
            return super().roll(expression, purpose, actor)

        def weights() -> dict[int, int]:
            _afford(work_to_solve(expression), self.budget)
            return distribution(expression.root)

        return int(self._tree.take(expression.text, weights))

    def addends(self, whose: object, **parts: Callable[[RuleContext], int]) -> tuple[int, ...]:
        """One way to make each sum stands for all the others."""
        if self.dice_source.unused_faces() or not self._asked.isdisjoint(parts):
            return super().addends(whose, **parts)

        def weights() -> dict[tuple[int, ...], int]:
            ways: dict[tuple[int, ...], int] = {(): 1}
            for part in parts.values():
                ways = _extended(ways, self._weights_of(part), self.budget)
            return ways

        return tuple(self._tree.take(("addends", whose), weights))

    def _weights_of(self, part: Callable[[RuleContext], int]) -> Weights:
        """Finds the distribution of one addend by walking a tree of its own."""
        tree = Tree(self.budget)
        context = BranchingContext(Request(), tree, self.catalogue, self._asked)
        ways: list[tuple[Fraction, Weights]] = []
        while True:
            value = part(context)
            ways.append((Fraction(tree.ways, tree.out_of), {value: 1}))
            _afford(_WORK_PER_ADDEND, self.budget)
            if len(ways) > _MAX_FORK_WIDTH:
                raise TooManyWays
            if not tree.advance():
                return mixed(ways)

    def roll_off(self, tied: Sequence[str], dice: Expression, purpose: str) -> list[str]:
        """With the same dice for all, every order is as likely, however often they would tie again."""
        if self._has_given_faces(dice):
            return super().roll_off(tied, dice, purpose)
        if len(tied) > _MAX_TIED:
            raise TooManyWays
        order = self._tree.take(
            ("order", len(tied)), lambda: dict.fromkeys(permutations(range(len(tied))), 1)
        )
        return [tied[place] for place in order]

    def _has_given_faces(self, expression: Expression) -> bool:
        return any(self.dice_source.holds_face_for(pool.sides) for pool in expression.pools)


def _afford(work_units: int, budget: Budget) -> None:
    """Pays for solving a fork, or gives up on exact odds if it costs too much."""
    if work_units > min(_MAX_FORK_WORK, budget.work_units // 2):
        raise TooManyWays
    budget.spend(work_units)


def _extended(ways: dict[tuple[int, ...], int], part: Weights, budget: Budget) -> dict[tuple[int, ...], int]:
    """With one more addend, and again one way for each sum."""
    _afford(len(ways) * len(part), budget)
    first: dict[int, tuple[int, ...]] = {}
    return paired(ways, part, lambda way, value: first.setdefault(sum(way) + value, (*way, value)))


def _hands(count: int, sides: int) -> dict[tuple[int, ...], int]:
    """Lists every sorted set of faces, with the number of ways in which it falls."""
    if comb(count + sides - 1, count) > _MAX_FORK_WIDTH:
        raise TooManyWays
    return {
        hand: factorial(count) // prod(map(factorial, Counter(hand).values()))
        for hand in combinations_with_replacement(range(1, sides + 1), count)
    }
