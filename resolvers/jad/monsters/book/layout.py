"""Splits a stat block into its table and sections. Markdown and copied text are first made to look alike."""

import re
from collections.abc import Iterator

from resolvers.jad.monsters.book.entries import BULLET, entries_in, mask_brackets
from resolvers.jad.monsters.book.phrases import CZECH
from resolvers.jad.monsters.book.table import read_table
from resolvers.jad.monsters.book.words import SKILLS, WORDS
from resolvers.jad.monsters.parsing.block import Entry, Line, Section, StatBlock
from resolvers.jad.monsters.parsing.text import fold, one_line, tidy

_MARKUP = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"</?[a-zA-Z]{1,10} ?/?>|&nbsp;", " "),
        (r"^(?:> ?)++|^[ |:-]++$|^#++", ""),
        (r"^ ?(?:\* (?=\S)|[+-] (?=[*_\\(A-ZÁČĎÉÍŘŠÚŽ]|\d\)))|[◦▪●·]", f"{BULLET} "),
        (r"[*_\\]", ""),
        (r"\|", " "),
        # A word that was broken at the end of a line.
        (r"(?<=[^\W\d])-\s(?=[a-záčďéěíňóřšťúůýž])", ""),
    )
]
_SECTIONS = {
    "utoky": Section.ACTIONS,
    "utok": Section.ACTIONS,
    "akce": Section.ACTIONS,
    "sch": Section.TRAITS,
    "schopnosti": Section.TRAITS,
    "bonusova akce": Section.BONUS_ACTIONS,
    "bonusove akce": Section.BONUS_ACTIONS,
    "reakce": Section.REACTIONS,
    "legendarni akce": Section.LEGENDARY_ACTIONS,
    "akce doupete": Section.LAIR_ACTIONS,
    "regionalni efekty": Section.TRAITS,
}
_BONUSES = ("zh", "zd")
_DEFENSES = {"im": "immunities", "stavy": "immunities", "od": "resistances", "zr": "vulnerabilities"}
_LABELS = "|".join(
    label.replace(" ", r"\s") for label in (*_SECTIONS, *_BONUSES, *_DEFENSES) if label != "utok"
)
_LABEL = re.compile(
    rf"(?:\A|(?<=[.,;:\n{BULLET}])|(?<=\bim)) ?(?P<label>{_LABELS}|\Autok)"
    rf"(?: \((?P<count>[1-9])[^()]{{0,20}}\))?"
    r"(?: ?:|(?<=\bim)(?=\sstavy)|(?<=\b(?:zh|zd))(?= [a-z]{3,15} \+))"
)
_BONUS = re.compile(rf" ?(?:({WORDS.abilities.pattern})|({SKILLS.pattern})):? ?([+-] ?[0-4]?\d)\b", re.ASCII)
_ACTION = re.compile(r"\+\d\d?,|jako akci")
"""How an action starts, which some blocks list among their traits."""
_SPEED = re.compile(r"(letani|plavani|splhani):? (\d{1,3})\b(?: sah[uy]?)?", re.ASCII)
_SPEED_FIELDS = {"letani": "fly_speed", "plavani": "swim_speed", "splhani": "climb_speed"}


def read_text(text: str) -> StatBlock:
    """Reads the figures of a printed block, and finds its entries."""
    text = tidy(text)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    block, body = read_table(tidy(text))
    for label, count, content in _sections(body):
        key = fold(label)
        if key in _BONUSES:
            _read_bonuses(label, _list_of(content, block), block)
        elif key in _DEFENSES:
            getattr(block, _DEFENSES[key]).append(Line(label, _list_of(content, block)))
        else:
            section = _SECTIONS.get(key, Section.TRAITS)
            if count and section is Section.LEGENDARY_ACTIONS:
                block.legendary_actions = count
            _add_entries(content, section, label, block)
    return block


def _sections(body: str) -> Iterator[tuple[str, int | None, str]]:
    """Each label, the number in brackets after it if any, and what follows. The first has no label."""
    label, count, start = "", None, 0
    for match in _LABEL.finditer(mask_brackets(body)):
        if body[match.start("label")].isupper():
            yield label, count, body[start : match.start()]
            label, start = one_line(body[slice(*match.span("label"))]), match.end()
            count = int(match["count"]) if match["count"] else None
    yield label, count, body[start:]


def _list_of(content: str, block: StatBlock) -> str:
    """A list of terms on one line. Entries that follow it with no label, such as spells, are traits."""
    title = re.search(r"(?<=[.;\n])[^.,;:\n]{1,60}:", mask_brackets(content))
    end = title.start() if title else len(content)
    _add_entries(content[end:], Section.TRAITS, "", block)
    return one_line(content[:end].replace(BULLET, " "))


def _read_bonuses(label: str, line: str, block: StatBlock) -> None:
    """Saves and skills are told apart by their names, since the book sometimes swaps the two labels."""
    for item in re.finditer("[^,;.]+", mask_brackets(line)):
        start, end = item.span()
        while bonus := _BONUS.match(item.string, start, end):
            ability, skill, printed = bonus[1], bonus[2], int(bonus[3].replace(" ", ""))
            if ability:
                block.saves[WORDS.abilities[ability]] = printed
            else:
                block.skills[SKILLS[skill]] = printed
            start = bonus.end()
        if line[start:end].strip():
            block.add_unread(label, line[item.start() : end].strip())


def _add_entries(content: str, section: Section, label: str, block: StatBlock) -> None:
    for entry in entries_in(content.strip(), section, label):
        if section is Section.TRAITS and _read_speed(entry, block):
            continue
        is_action = _ACTION.match(fold(entry.text)) or CZECH.multiattack.match(fold(entry.name))
        if section is Section.TRAITS and is_action:
            entry.section = Section.ACTIONS
        block.entries.append(entry)


def _read_speed(entry: Entry, block: StatBlock) -> bool:
    """Takes a trait that is a speed. A note on it, such as hovering, is unread."""
    words = entry.text if entry.text.startswith(entry.name) else f"{entry.name} {entry.text}"
    if speed := _SPEED.match(fold(words)):
        setattr(block.creature, _SPEED_FIELDS[speed[1]], int(speed[2]))
        if note := words[speed.end() :].strip(" .,;"):
            block.add_unread(entry.name, note)
    return bool(speed)
