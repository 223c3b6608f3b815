"""The syntax tree of a dice expression. It is immutable, since parsed expressions are cached."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Comparison:
    """Picks the dice that a reroll or an explosion applies to."""

    sign: Literal["=", "<", "<=", ">", ">="]
    number: int

    def matches(self, value: int) -> bool:
        if value == self.number:
            return "=" in self.sign
        return ("<" if value < self.number else ">") in self.sign


@dataclass(frozen=True, slots=True)
class Select:
    """`kh`, `kl`, `dh` and `dl`."""

    keep: bool
    highest: bool
    count: int

    def survivors(self, size: int) -> range:
        """The ranks that stay, out of `size` dice sorted from the lowest."""
        count = min(self.count, size)
        staying = count if self.keep else size - count
        return range(size - staying, size) if self.keep == self.highest else range(staying)


@dataclass(frozen=True, slots=True)
class Reroll:
    """`ro` rerolls a matching die once, and `rr` until it no longer matches."""

    when: Comparison
    once: bool


@dataclass(frozen=True, slots=True)
class Explode:
    """`!`: each matching die adds another."""

    when: Comparison


@dataclass(frozen=True, slots=True)
class Clamp:
    """`min` and `max`."""

    at_least: bool
    bound: int

    def apply(self, value: int) -> int:
        return max(value, self.bound) if self.at_least else min(value, self.bound)


Modifier = Select | Reroll | Explode | Clamp


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind with their modifiers, such as `4k6kh3`."""

    count: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Negation:
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Bracket:
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Tagged:
    """A part with a tag, such as `2k6[oheň]`."""

    operand: "Node"
    tag: str


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, left to right. It is flat, so that a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node = int | Pool | Negation | Bracket | Tagged | Chain


@dataclass(frozen=True, slots=True)
class Expression:
    """A tree that is known to end, to stay within the limits and never to divide by zero."""

    root: Node
    text: str
    lowest: int
    highest: int
    pools: tuple[Pool, ...]

    def __str__(self) -> str:
        return self.text


def nodes(node: Node) -> Iterator[Node]:
    """The node and all beneath it, in the order in which they are written."""
    yield node
    match node:
        case Chain(first, rest):
            yield from nodes(first)
            for _, operand in rest:
                yield from nodes(operand)
        case Negation(operand) | Bracket(operand) | Tagged(operand):
            yield from nodes(operand)
