"""Finds where each trait or action starts, in text that may have lost its bullets and its line ends."""

import re
from collections.abc import Iterator
from dataclasses import replace

from resolvers.jad.monsters.book.phrases import USAGE_NOTE
from resolvers.jad.monsters.parsing.block import MAX_NAME_LENGTH, Entry, Section
from resolvers.jad.monsters.parsing.text import fold, one_line

BULLET = "•"

# It matches where no word follows too, or a long run of bullets would be read again from each of them.
_BOUNDARY = re.compile(rf"(?:\A|(?<=[.,;:\n{BULLET}]))[\s{BULLET}]*+(?=(?P<word>\w)?)")
_NAME = r"[a-z][a-z'/-]{0,24}(?: [a-z'/-]{1,24}){0,4}"
_NUMBER = re.compile(r"[1-9]\) ?")
_TITLE = re.compile(
    rf"(?!(?:ne)?uspech:|utok \+|(?:[a-z]{{1,24}} ){{0,4}}utoci\b)({_NAME}(?: ?\([^()]{{1,60}}\)){{0,2}})"
    r"(?: ?:|\.?(?= \+\d\d?, [(\d]))"
)
_ANY_TITLE = re.compile(r"([^:.;()]{1,60}):")
_CHOICE = re.compile(r"$|[^.]{0,60}\b(?:jeden|jednu|jedno) z")
_COMMON_TRAITS = (
    "bystr[ye] [a-z, ]{4,20}?|citlivost na slunecni svetlo|dabelsky zrak"
    "|echolokace|obojzivelnik|vodni dech|hejno"
    "|hmyzi jed|taktika [a-z]{5,6}|magicke (?:odolani|zbrane)"
    "|nehmotny pohyb|nemenna podoba|legendarni odolani"
    "|mimozrakove vnimani|videni ve tme|pravdive videni|telepatie|letani"
    "|plavani|splhani|hrabani|zadrzeni dechu"
)
_UNTITLED = re.compile(
    rf"(?:{_COMMON_TRAITS})(?= ?[.,;(\d{BULLET}]| na \d| *\Z)"
    rf"|(?:jeden )?utok [a-z]{{1,20}}(?= ?[.,;{BULLET}]| *\Z| nebo )"
    rf"|{_NAME} \(za \d akce\)|teleport (?:az|do|i) "
)
_SPELLS = re.compile("(?:prirozena )?kouzla|(?:prirozene )?sesilani")


def mask_brackets(text: str) -> str:
    """Folds the text, and blanks the punctuation in brackets, which ends no entry or section."""
    return re.sub(r"\([^()]{1,200}\)", lambda match: re.sub("[.,;:\n]", " ", match[0]), fold(text))


def entries_in(text: str, section: Section, label: str) -> list[Entry]:
    """The entries of one section.

    Numbered ones are lair actions, or options that share the uses of the entry before them, or else its text.
    """
    starts = sorted({0, *_starts(text)})
    entries: list[Entry] = []
    choice = None
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        words = one_line(text[start:end].replace(BULLET, " ")).rstrip(" ,;")
        number = _NUMBER.match(words)
        entry = _entry(words[number.end() :] if number else words, section)
        if not number:
            is_choice = entry.name and _NUMBER.match(text, end) and _CHOICE.match(fold(entry.text))
            choice = entry if is_choice else None
            entries += [entry] * bool(entry.name and not is_choice)
        elif choice:
            entries.append(replace(entry, name=entry.name or choice.name, usage=entry.usage or choice.usage))
        elif section is Section.LAIR_ACTIONS or not entries:
            entries.append(Entry(section, f"{label} {words[0]}".strip(), words[number.end() :]))
        else:
            entries[-1].text += f" {words}"
    return entries


def _starts(text: str) -> Iterator[int]:
    """An entry with no title ends at any punctuation. Another runs to a sure sign of the next."""
    masked = mask_brackets(text)
    flat = masked.replace("\n", " ")
    titled = spells = False
    taken = -1
    for boundary in (found for found in _BOUNDARY.finditer(masked) if found["word"]):
        start = boundary.end()
        if start < taken:
            continue
        before = masked[max(boundary.start() - 2, 0) : start].replace(" ", "").replace("\n", "")[-1:]
        number = _NUMBER.match(flat, start)
        title = _TITLE.match(flat, number.end() if number else start)
        if taken < 0 or number or before == BULLET:
            begins = True
        elif not text[start].isupper() or before == ":":
            begins = False
        elif _UNTITLED.match(flat, start):
            begins = bool(title) or not titled or (before in ".;" and not spells)
        else:
            begins = bool(title) or (not titled and before in ".,;")
        if begins:
            titled, spells = bool(title or number), bool(title and _SPELLS.match(title[1]))
            taken = title.end() if title else start + 1
            yield start


def _entry(words: str, section: Section) -> Entry:
    """An entry with no title is its own text, and is named by its words up to the first figure."""
    title = _TITLE.match(fold(words)) or _ANY_TITLE.match(words)
    if title and title.end(1) <= MAX_NAME_LENGTH:
        entry = Entry(section, words[: title.end(1)].strip(), words[title.end() :].strip())
        return entry.with_usage(USAGE_NOTE)
    entry = Entry(section, words.rstrip(" .;,"), "").with_usage(USAGE_NOTE)
    name = re.split(r"(?: na| do| až| při)? [\d(]", entry.name, maxsplit=1)[0][:MAX_NAME_LENGTH]
    return replace(entry, name=name, text=entry.name, usage=entry.usage and entry.usage._replace(name=name))
