"""Splits a passage into the phrases that are known and the words that are not."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from resolvers.jad.monsters.parsing.phrasebook import Match, Pattern, Phrases
from resolvers.jad.monsters.parsing.text import Passage, Span
from schema.notation.grammar import parse
from schema.notation.syntax import Expression

T = TypeVar("T")


@dataclass(frozen=True)
class Clause(Generic[T]):
    meaning: T | None
    """None for unknown words, which run to the end of their sentence."""
    span: Span
    groups: dict[str, str]
    asides: list[Span]
    opens_sentence: bool
    attached: bool
    """No comma or conjunction parts it from the clause before."""


def clauses_of(passage: Passage, start: int, phrases: Phrases[T], joiner: Pattern) -> Iterator[Clause[T]]:
    text, position = passage.folded, start
    while (begin := _after(joiner, text, position)) < len(text):
        sentence = passage.sentence_at(begin)
        opens, attached = sentence[0] >= position, not text[position:begin].strip()
        for meaning, pattern in phrases:
            if match := pattern.match(text, begin):
                clause = Clause(meaning, match.span(), groups_of(match), asides_of(match), opens, attached)
                break
        else:
            clause = Clause(None, (begin, sentence[1]), {}, [], opens, attached)
        yield clause
        position = clause.span[1]


def _after(pattern: Pattern, text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def groups_of(match: Match) -> dict[str, str]:
    """The named groups that captured something. Trailing underscores only let a pattern repeat a name."""
    return {name.rstrip("_"): words for name, words in match.groupdict().items() if words}


def asides_of(match: Match) -> list[Span]:
    return [
        match.span(name) for name, words in match.groupdict().items() if words and name.startswith("aside")
    ]


def dice_of(words: str) -> Expression:
    """Printed dice in the game's own notation."""
    return parse(words.replace(" ", "").replace("d", "k").replace("+", " + ").replace("-", " - "))
