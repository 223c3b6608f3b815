"""Parses the text of an expression into a syntax tree.

sum      = product average? (("+" | "-") product average?)*
average  = "(" number ")"
product  = signed (("*" | "/") signed)*
signed   = ("+" | "-")* atom tag?
atom     = number | number? ("k" | "d") (number | "%") modifier* | number? "(" sum ")"
modifier = ("kh" | "kl" | "dh" | "dl") number? | ("ro" | "rr") comparison
         | "!" comparison? | ("min" | "max") number

A number beside a bracket is the average that stat blocks print: `7 (1k8 + 3)` or `1k6 + 2 (5)`.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from schema.notation.bounds import MAX_DEPTH, MAX_LENGTH, MAX_POOL, MAX_SIDES, checked, span
from schema.notation.syntax import (
    Bracket,
    Chain,
    Clamp,
    Comparison,
    Explode,
    Expression,
    Modifier,
    Negation,
    Node,
    Pool,
    Reroll,
    Select,
    Tagged,
    nodes,
)
from schema.refusals import Invalid

# One character for one, so that an error's position is that of the text as typed.
_PRINTED_SIGNS = str.maketrans("–—−‐‑×·÷\ufeff\u200b", "-----**/  ")
_PRINTED_COMPARISONS = str.maketrans({"≤": "<=", "≥": ">="})
_GROUPED_NUMBER = r"[0-9]{1,3}(?: [0-9]{3})+(?![0-9])|[0-9]+"
# Long expressions are rare, and would make the cache's entries large.
_MAX_CACHED_LENGTH = 80
# Up to this, a number that touches a bracket, as in 3(1k6), is as likely a factor as an average.
_MAX_LIKELY_FACTOR = 5


def parse(text: str) -> Expression:
    """Reads an expression, or raises `Invalid` with the position of the fault."""
    if len(text) > MAX_LENGTH:
        raise Invalid("dice.too-long", limit=MAX_LENGTH)
    return (_parse_cached if len(text) <= _MAX_CACHED_LENGTH else _parse)(text)


def _parse(text: str) -> Expression:
    parser = _Parser(text)
    root = parser.sum()
    if not parser.take(r"\Z"):
        raise parser.fault("dice.expected-operator")
    if isinstance(root, Bracket) and root is parser.after_average:
        root = root.operand
    return checked(root, text)


_parse_cached = lru_cache(maxsize=1024)(_parse)


class _Parser:
    """A recursive descent parser, with one method for each rule of the grammar."""

    def __init__(self, written: str) -> None:
        self.written = written
        self.text = re.sub(r"\s", " ", written.translate(_PRINTED_SIGNS))
        self.position = 0
        self.depth = 0
        self.after_average: Bracket | None = None
        """The last bracket that only set dice off from their printed average."""

    def peek(self, pattern: str) -> re.Match[str] | None:
        """Matches what comes next, after any spaces, without moving on."""
        return re.compile(f" *(?:{pattern})", re.IGNORECASE | re.ASCII).match(self.text, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Matches what comes next, and moves past it."""
        if match := self.peek(pattern):
            self.position = match.end()
        return match

    def fault(self, rule: str, **details: object) -> Invalid:
        """A refusal that points at the next character, counted from 1."""
        position = len(self.text) - len(self.text[self.position :].lstrip(" ")) + 1
        return Invalid(rule, position=position, **details)

    def sum(self) -> Node:
        terms = [("+", self.product())]
        first_unaveraged = 0
        while True:
            if average := self.peek(r"\( *([0-9]+) *\)"):
                _require_average(int(average[1]), _chain(terms[first_unaveraged:]))
                self.position, first_unaveraged = average.end(), len(terms)
            if not (sign := self.take(r"([-+])")):
                return _chain(terms)
            terms.append((sign[1], self.product()))

    def product(self) -> Node:
        factors = [("*", self.signed())]
        while sign := self.take(r"([*/x])"):
            factors.append(("/" if sign[1] == "/" else "*", self.signed()))
        return _chain(factors)

    def signed(self) -> Node:
        negative = False
        while sign := self.take(r"([-+])"):
            negative ^= sign[1] == "-"
        node = self.atom()
        if self.peek(r"\["):
            node = Tagged(node, self.tag())
        return Negation(node) if negative else node

    def tag(self) -> str:
        tag = self.take(r"\[ *([^\[\] ][^\[\]]*?) *\]")
        if not tag:
            raise self.fault("dice.expected-tag")
        return unicodedata.normalize("NFC", self.written[tag.start(1) : tag.end(1)])

    def atom(self) -> Node:
        if self.take(r"\("):
            return self.bracket()
        if dice := self.take(rf"({_GROUPED_NUMBER})? *([kd])"):
            return self.pool(_number(dice[1] or "1"), english=dice[2] in "dD")
        if average := self.take(r"([0-9]+)( *)\((?! *[0-9]+ *\))"):
            return self.averaged_dice(int(average[1]), touching=not average[2])
        if number := self.take(_GROUPED_NUMBER):
            return _number(number[0])
        raise self.fault("dice.expected-term")

    def bracket(self) -> Bracket:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.fault("dice.too-deep", limit=MAX_DEPTH)
        inner = self.sum()
        if not self.take(r"\)"):
            raise self.fault("dice.expected-bracket")
        self.depth -= 1
        return Bracket(inner)

    def averaged_dice(self, average: int, touching: bool) -> Bracket:
        """Reads the dice in the bracket after a printed average."""
        dice = self.bracket()
        if touching and average <= _MAX_LIKELY_FACTOR:
            raise Invalid("dice.factor-or-average", number=average)
        _require_average(average, dice)
        self.after_average = dice
        return dice

    def pool(self, count: int, english: bool) -> Pool:
        if count > MAX_POOL:
            raise Invalid("dice.pool-too-large", count=count, limit=MAX_POOL)
        written = self.peek(r"([0-9]+|%)")
        sides = 0 if not written else 100 if written[1] == "%" else int(written[1])
        if not written or not 1 <= sides <= MAX_SIDES:
            raise self.fault("dice.expected-sides", limit=MAX_SIDES)
        self.position = written.end()
        modifiers: list[Modifier] = []
        while modifier := self.modifier(sides):
            modifiers.append(modifier)
        if sum(isinstance(modifier, Explode) for modifier in modifiers) > 1:
            raise Invalid("dice.explodes-twice")
        self.refuse_dialects(english)
        return Pool(count, sides, tuple(modifiers))

    def modifier(self, sides: int) -> Modifier | None:
        if select := self.take(r"([kd])([hl])(?: *([0-9]+))?"):
            return Select(keep=select[1] in "kK", highest=select[2] in "hH", count=int(select[3] or 1))
        if clamp := self.take(r"(min|max)"):
            return Clamp(at_least=clamp[1].lower() == "min", bound=self.number())
        if self.take("ro"):
            return Reroll(self.comparison(), once=True)
        if self.take("rr"):
            return Reroll(_require_ending(self.comparison(), sides), once=False)
        if self.take("!"):
            when = self.comparison() if self.peek(r"[<>=≤≥0-9]") else Comparison("=", sides)
            return Explode(_require_ending(when, sides))
        return None

    def comparison(self) -> Comparison:
        match = self.take(r"([<>]=?|[=≤≥])")
        sign: Any = match[1].translate(_PRINTED_COMPARISONS) if match else "="
        return Comparison(sign, self.number())

    def number(self) -> int:
        if number := self.take(r"[0-9]+"):
            return int(number[0])
        raise self.fault("dice.expected-number")

    def refuse_dialects(self, english: bool) -> None:
        """Refuses the spellings that Roll20, Foundry and Avrae each read in their own way."""
        if self.peek("k"):
            raise self.fault("dice.ambiguous-keep")
        if self.peek("d"):
            raise self.fault("dice.ambiguous-drop")
        if self.peek("r"):
            raise self.fault("dice.ambiguous-reroll")
        if self.peek(r"[<>=≤≥]"):
            raise self.fault("dice.ambiguous-comparison")
        if english and self.text.startswith(("x", "X"), self.position):
            raise self.fault("dice.ambiguous-x")


def _chain(operands: list[tuple[str, Node]]) -> Node:
    """Joins operands by their signs. The sign of the first is left out."""
    (_, first), *rest = operands
    return Chain(first, tuple(rest)) if rest else first


def _require_average(number: int, dice: Node) -> None:
    """Refuses a number that is not the average of these plain dice, rounded either way."""
    pools = [node for node in nodes(dice) if isinstance(node, Pool)]
    if not pools or any(pool.modifiers for pool in pools) or abs(2 * number - sum(span(dice))) > 1:
        raise Invalid("dice.not-average", number=number)


def _number(digits: str) -> int:
    return int(digits.replace(" ", ""))


def _require_ending(when: Comparison, sides: int) -> Comparison:
    """Refuses a comparison that every face meets, since rerolls or explosions on it would never end."""
    if when.matches(1) and when.matches(sides):
        raise Invalid("dice.endless", sides=sides)
    return when
