"""The limits of an expression, and the range of its totals, worked out before any die is thrown."""

import operator
from collections.abc import Callable

from schema.notation.spelling import spell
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
    nodes,
)
from schema.refusals import Invalid, TooManyDice

MAX_LENGTH = 1_000
MAX_DEPTH = 30
MAX_POOL = 1_000
MAX_SIDES = 10_000
MAX_DICE = 10_000
MAX_TOTAL = 2**31 - 1
MAX_EXPLOSIONS = 20
MAX_REROLLS = 100

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

Span = tuple[int, int]


def checked(root: Node, written: str | None = None) -> Expression:
    """Checks a tree against the limits and makes an `Expression` of it. Nothing else makes one."""
    pools = tuple(node for node in nodes(root) if isinstance(node, Pool))
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise TooManyDice("request.too-many-dice", limit=MAX_DICE)
    lowest, highest = span(root)
    # Subtotals are integers of the answer too.
    _within_32_bits(0, sum(max(map(abs, span(node))) for node in nodes(root) if isinstance(node, Tagged)))
    text = spell(root)
    # State must be accepted back, so canonical spacing may not push it past the limit.
    if written and len(text) > MAX_LENGTH:
        text = written
    return Expression(root, text, lowest, highest, pools)


def span(node: Node) -> Span:
    """Bounds on a node's totals. Refuses one that may overflow or divide by zero."""
    match node:
        case int():
            return _within_32_bits(node, node)
        case Pool():
            (fewest, most), (low, high) = pool_spans(node)
            return _within_32_bits(fewest * low, most * high)
        case Negation(operand):
            low, high = span(operand)
            return -high, -low
        case Bracket(operand) | Tagged(operand):
            return span(operand)
        case Chain(first, rest):
            left = span(first)
            for sign, operand in rest:
                left = combined(left, sign, span(operand))
            return left


def combined(left: Span, sign: str, right: Span) -> Span:
    """Bounds on the result of one operator, from the bounds on its operands."""
    if sign == "/" and right[0] <= 0 <= right[1]:
        raise Invalid("dice.division-by-zero")
    corners = [ARITHMETIC[sign](a, b) for a in left for b in right]
    return _within_32_bits(min(corners), max(corners))


def pool_spans(pool: Pool) -> tuple[Span, Span]:
    """Bounds on how many dice count in the end, and on the value of each."""
    fewest = most = pool.count
    low, high = 1, pool.sides
    for modifier in pool.modifiers:
        match modifier:
            case Select():
                fewest, most = len(modifier.survivors(fewest)), len(modifier.survivors(most))
            case Clamp():
                low, high = modifier.apply(low), modifier.apply(high)
            case Reroll() | Explode():
                low, high = min(low, 1), max(high, pool.sides)
                most *= 1 + MAX_EXPLOSIONS if isinstance(modifier, Explode) else 1
    return (fewest, most), _within_32_bits(low, high)


def _within_32_bits(low: int, high: int) -> Span:
    if low < -MAX_TOTAL or high > MAX_TOTAL:
        raise Invalid("dice.too-large", limit=MAX_TOTAL)
    return low, high
