"""The exact distribution of a whole expression, and what it will cost, known beforehand."""

from dataclasses import dataclass

from resolvers.engine.dice.pools import bits_of, method_for
from resolvers.engine.dice.weights import Weights, mapped, paired
from schema.notation.bounds import ARITHMETIC, Span, combined, span
from schema.notation.syntax import Chain, Expression, Negation, Node, Pool

# A step on short integers is the unit. These are the lengths at which long ones double its price.
_BITS_PER_WORK_UNIT = 1_000
_BITS_PER_PRODUCT = 700
# More than an outcome takes in time, because it takes memory too.
_WORK_PER_OUTCOME = 100


def distribution(node: Node) -> Weights:
    """Every total that the node can come to, with its exact weight."""
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Pool):
        return method_for(node).solve()
    if isinstance(node, Chain):
        weights = distribution(node.first)
        for sign, operand in node.rest:
            weights = paired(weights, distribution(operand), ARITHMETIC[sign])
        return weights
    weights = distribution(node.operand)
    return mapped(weights, lambda value: -value) if isinstance(node, Negation) else weights


@dataclass(frozen=True)
class _Estimate:
    """Bounds on solving a node: the work, the number of totals, their weights' length and their range."""

    work_units: int
    outcomes: int
    bits: int
    span: Span


def work_to_solve(expression: Expression) -> int:
    """A bound on the work of solving the expression and reading off its outcomes."""
    estimate = _estimate(expression.root)
    return estimate.work_units + estimate.outcomes * (
        _WORK_PER_OUTCOME + 4 * estimate.bits // _BITS_PER_WORK_UNIT
    )


def _estimate(node: Node) -> _Estimate:
    """Follows `distribution` with bounds in place of weights."""
    if isinstance(node, int):
        return _Estimate(1, 1, 1, (node, node))
    if isinstance(node, Pool):
        (low, high), bits = span(node), bits_of(node)
        price = _work_per_product(bits, bits // max(node.count, 1) if node.modifiers else 1)
        return _Estimate(method_for(node).work_units * price, high - low + 1, bits, (low, high))
    if not isinstance(node, Chain):
        inner = _estimate(node.operand)
        return _Estimate(inner.work_units + inner.outcomes, inner.outcomes, inner.bits, span(node))
    left = _estimate(node.first)
    for sign, operand in node.rest:
        right = _estimate(operand)
        low, high = combined(left.span, sign, right.span)
        pairs = left.outcomes * right.outcomes
        work_units = left.work_units + right.work_units + pairs * _work_per_product(left.bits, right.bits)
        left = _Estimate(work_units, min(pairs, high - low + 1), left.bits + right.bits, (low, high))
    return left


def _work_per_product(bits: int, other_bits: int) -> int:
    """The work of multiplying two weights and adding the product to a third."""
    return 1 + (bits + other_bits) // _BITS_PER_WORK_UNIT + bits * other_bits // _BITS_PER_PRODUCT**2
