"""Works out the total of a syntax tree, and throws the dice of its pools."""

from collections.abc import Callable

from schema.dice.rolls import Die
from schema.engine.envelope import Roll
from schema.notation.bounds import ARITHMETIC, MAX_EXPLOSIONS, MAX_REROLLS, checked
from schema.notation.syntax import (
    Bracket,
    Chain,
    Clamp,
    Explode,
    Expression,
    Negation,
    Node,
    Pool,
    Reroll,
    Select,
    Tagged,
)


def evaluate(node: Node, total_of: Callable[[Pool], int]) -> int:
    """Does the arithmetic around the dice. Pools are asked for in the order in which they are written."""
    if isinstance(node, Pool):
        return total_of(node)
    if isinstance(node, int):
        return node
    if isinstance(node, Chain):
        total = evaluate(node.first, total_of)
        for sign, operand in node.rest:
            total = ARITHMETIC[sign](total, evaluate(operand, total_of))
        return total
    total = evaluate(node.operand, total_of)
    return -total if isinstance(node, Negation) else total


def throw_pool(pool: Pool, throw: Callable[[], Roll]) -> list[Die]:
    """Throws all the pool's dice, and then applies each modifier to those that still count."""
    thrown: list[tuple[Die, Roll]] = []

    def another() -> Die:
        roll = throw()
        thrown.append((Die(face=roll.face, value=roll.face), roll))
        return thrown[-1][0]

    for _ in range(pool.count):
        another()
    for modifier in pool.modifiers:
        counting = [die for die, _ in thrown if die.kept]
        match modifier:
            case Select():
                _select(counting, modifier)
            case Clamp():
                for die in counting:
                    die.value = modifier.apply(die.value)
            case Reroll() | Explode():
                for die in counting:
                    _reroll_or_explode(die, modifier, another)
    for die, roll in thrown:
        roll.kept = die.kept
    return [die for die, _ in thrown]


def _select(dice: list[Die], select: Select) -> None:
    """Drops the dice that a keep or drop modifier leaves out."""
    survivors = select.survivors(len(dice))
    # Of equal dice, the one thrown first stays.
    in_order = dice[::-1] if select.keep == select.highest else dice
    for rank, die in enumerate(sorted(in_order, key=lambda die: die.value)):
        if rank not in survivors:
            die.kept, die.dropped = False, True


def _reroll_or_explode(die: Die, modifier: Reroll | Explode, another: Callable[[], Die]) -> None:
    """Rerolls or explodes one die, and then each die that this brings, up to the cap."""
    once = isinstance(modifier, Reroll) and modifier.once
    for _ in range(max_extra_dice(modifier)):
        if not modifier.when.matches(die.value):
            return
        if isinstance(modifier, Explode):
            die.exploded = True
        else:
            die.kept, die.rerolled = False, True
        die = another()
    die.capped = not once and modifier.when.matches(die.value)


def max_extra_dice(modifier: Reroll | Explode) -> int:
    """The most dice that one die can bring after it."""
    if isinstance(modifier, Explode):
        return MAX_EXPLOSIONS
    return 1 if modifier.once else MAX_REROLLS


def at_highest(expression: Expression) -> int:
    """The total with every die at its highest face, and none rerolled or exploding."""

    def total_of(pool: Pool) -> int:
        count, value = pool.count, pool.sides
        for modifier in pool.modifiers:
            if isinstance(modifier, Select):
                count = len(modifier.survivors(count))
            elif isinstance(modifier, Clamp):
                value = modifier.apply(value)
        return count * value

    return evaluate(expression.root, total_of)


def with_pools(expression: Expression, replacement: Callable[[Pool], Node]) -> Expression:
    """Replaces each pool of an expression, and checks the result against the limits."""

    def rewrite(node: Node) -> Node:
        match node:
            case int():
                return node
            case Pool():
                return replacement(node)
            case Negation(operand) | Bracket(operand):
                return type(node)(rewrite(operand))
            case Tagged(operand, tag):
                return Tagged(rewrite(operand), tag)
            case Chain(first, rest):
                return Chain(rewrite(first), tuple((sign, rewrite(operand)) for sign, operand in rest))

    return checked(rewrite(expression.root))
