"""Text in one spelling, however it was typed or copied, and what patterns find in it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise

Span = tuple[int, int]

_SIGNS = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("\ufeff\u200b\u200c\u200d\u2060", ""),
        "’": "'",
        "⁄": "/",
        "½": "1/2",
        "¼": "1/4",
        "⅛": "1/8",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "×": "x",
    }
)
_BASE_LETTERS = {code: unicodedata.normalize("NFD", chr(code))[0].lower() for code in range(0x180)}


def tidy(text: str) -> str:
    """With composed accents, plain dashes, single spaces and no empty lines."""
    composed = unicodedata.normalize("NFC", re.sub(r"\xad\s*", "", text)).translate(_SIGNS)
    return "\n".join(filter(None, map(one_line, composed.splitlines())))


def one_line(text: str) -> str:
    return " ".join(text.split())


def fold(text: str) -> str:
    """In lower case and without accents. Each character keeps its place, for quoting the original."""
    return text.translate(_BASE_LETTERS)


def blanked(text: str, *patterns: re.Pattern[str]) -> str:
    """With spaces for whatever the patterns match, so that the rest keeps its place."""
    for pattern in patterns:
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text


def groups_of(match: re.Match[str]) -> dict[str, str]:
    """The named groups that captured something. Trailing underscores only let a pattern repeat a name."""
    return {name.rstrip("_"): words for name, words in match.groupdict().items() if words}


def asides_of(match: re.Match[str]) -> list[Span]:
    """The places of the groups whose words are harmless, but are reported as unread."""
    return [
        match.span(name) for name, words in match.groupdict().items() if words and name.startswith("aside")
    ]


class Passage:
    """The words of one trait or action. Phrases are matched in `folded`, and quoted from `text`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = fold(text)
        stops = re.finditer(r"(?<![Mm]in)(?<![Mm]ax)[.;] ", text)
        self._starts = [0, *(stop.end() for stop in stops if text[stop.end() :][:1].isupper())]
        self.whole: Span = 0, len(text)
        self.sentences: list[Span] = list(pairwise([*self._starts, len(text)]))

    def sentence_at(self, position: int) -> Span:
        return self.sentences[bisect_right(self._starts, position) - 1]

    def quote(self, spans: Iterable[Span]) -> list[str]:
        """The words at these places, with neighbors joined."""
        joined: list[Span] = []
        for start, end in sorted(spans):
            if joined and len(self.text[joined[-1][1] : start].strip(" ,.;")) <= len("and"):
                joined[-1] = joined[-1][0], max(end, joined[-1][1])
            else:
                joined.append((start, end))
        quoted = (self.text[start : end + self.text.startswith(".", end)] for start, end in joined)
        return [words.strip(" ,;") for words in quoted if words.strip(" ,.;")]
