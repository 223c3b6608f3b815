"""Splits a passage into the phrases that are known and the words that are not."""

from collections.abc import Iterator
from dataclasses import dataclass

from resolvers.jad.monsters.parsing.phrasebook import ClauseReader, Pattern, Phrases
from resolvers.jad.monsters.parsing.text import Passage, Span, asides_of, groups_of


@dataclass(frozen=True)
class Clause:
    reader: ClauseReader | None
    """None for unknown words, which run to the end of their sentence."""
    span: Span
    groups: dict[str, str]
    asides: list[Span]
    opens_sentence: bool
    attached: bool
    """No comma or conjunction parts it from the clause before."""


def clauses_of(
    passage: Passage, start: int, phrases: Phrases[ClauseReader], joiner: Pattern
) -> Iterator[Clause]:
    """The clauses from `start` on, each by the first of the phrases that matches there."""
    text, position = passage.folded, start
    while (begin := _after(joiner, text, position)) < len(text):
        sentence = passage.sentence_at(begin)
        opens, attached = sentence[0] >= position, not text[position:begin].strip()
        for reader, pattern in phrases:
            if match := pattern.match(text, begin):
                clause = Clause(reader, match.span(), groups_of(match), asides_of(match), opens, attached)
                break
        else:
            clause = Clause(None, (begin, sentence[1]), {}, [], opens, attached)
        yield clause
        position = clause.span[1]


def _after(pattern: Pattern, text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
