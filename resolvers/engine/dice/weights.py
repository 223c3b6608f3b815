"""Exact arithmetic on distributions. A value's chance is its integer weight over the sum of all weights."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import lcm
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")

Weights = dict[int, int]


def fair_die(sides: int) -> Weights:
    return dict.fromkeys(range(1, sides + 1), 1)


def mapped(weights: dict[T, int], function: Callable[[T], U]) -> dict[U, int]:
    """The distribution of a function of one value."""
    result: dict[U, int] = defaultdict(int)
    for value, weight in weights.items():
        result[function(value)] += weight
    return dict(result)


def paired(left: dict[T, int], right: dict[U, int], function: Callable[[T, U], V]) -> dict[V, int]:
    """The distribution of a function of two independent values."""
    result: dict[V, int] = defaultdict(int)
    for a, weight_a in left.items():
        for b, weight_b in right.items():
            result[function(a, b)] += weight_a * weight_b
    return dict(result)


def mixed(cases: Iterable[tuple[int | Fraction, dict[T, int]]]) -> dict[T, int]:
    """One of several distributions, each picked with its own weight."""
    shares = [(Fraction(weight, sum(case.values())), case) for weight, case in cases if weight]
    common = lcm(*{share.denominator for share, _ in shares})
    result: dict[T, int] = defaultdict(int)
    for share, case in shares:
        scale = share.numerator * (common // share.denominator)
        for value, part in case.items():
            result[value] += scale * part
    return dict(result)


def sum_of_fair_dice(count: int, sides: int) -> Weights:
    """The distribution of a sum of fair dice.

    Its weights are the coefficients of ((1 − xˢ) / (1 − x))ⁿ. By the differential equation of that
    polynomial, each follows from three before it.
    """
    top = count * (sides - 1)
    ways = [1]
    for k in range(top):
        following = (k + count) * ways[k]
        if k + 1 >= sides:
            following += (k + 1 - sides - count * sides) * ways[k + 1 - sides]
        if k >= sides:
            following += (top - k + sides) * ways[k - sides]
        ways.append(following // (k + 1))
    return dict(enumerate(ways, start=count))


def sum_of(count: int, die: Weights) -> Weights:
    """The sum of like dice of any kind, by J. C. P. Miller's recurrence for the power of a polynomial."""
    if count == 1:
        return die
    low = min(die)
    above = sorted((value - low, weight) for value, weight in die.items() if value != low)
    ways = [die[low] ** count]
    for k in range(1, count * (max(die) - low) + 1):
        terms = ((j * (count + 1) - k) * weight * ways[k - j] for j, weight in above if j <= k)
        ways.append(sum(terms) // (k * die[low]))
    return {total: weight for total, weight in enumerate(ways, start=count * low) if weight}
