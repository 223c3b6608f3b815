"""The canonical spelling of an expression: Czech dice, every count written out, plain ASCII signs."""

from schema.notation.syntax import (
    Bracket,
    Chain,
    Clamp,
    Comparison,
    Explode,
    Modifier,
    Negation,
    Node,
    Pool,
    Reroll,
    Select,
    Tagged,
)


def spell(node: Node) -> str:
    """Writes a tree as text that parses back into the same tree."""
    match node:
        case int():
            return str(node)
        case Pool(count, sides, modifiers):
            return f"{count}k{sides}" + "".join(_modifier(modifier, sides) for modifier in modifiers)
        case Negation(operand):
            return f"-{spell(operand)}"
        case Bracket(operand):
            return f"({spell(operand)})"
        case Tagged(operand, tag):
            return f"{spell(operand)}[{tag}]"
        case Chain(first, rest):
            return spell(first) + "".join(f" {sign} {spell(operand)}" for sign, operand in rest)


def _modifier(modifier: Modifier, sides: int) -> str:
    match modifier:
        case Select(keep, highest, count):
            return f"{'k' if keep else 'd'}{'h' if highest else 'l'}{count}"
        case Reroll(when, once):
            return ("ro" if once else "rr") + _comparison(when)
        case Explode(when):
            return "!" if when == Comparison("=", sides) else f"!{_comparison(when)}"
        case Clamp(at_least, bound):
            return f"{'min' if at_least else 'max'}{bound}"


def _comparison(when: Comparison) -> str:
    return str(when.number) if when.sign == "=" else f"{when.sign}{when.number}"
