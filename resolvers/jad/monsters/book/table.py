"""The table that heads a stat block: a line of column titles, and one row of figures."""

import re
from fractions import Fraction

from resolvers.jad.monsters.book.entries import BULLET
from resolvers.jad.monsters.book.phrases import CZECH
from resolvers.jad.monsters.book.words import WORDS
from resolvers.jad.monsters.parsing.block import MAX_NAME_LENGTH, StatBlock
from resolvers.jad.monsters.parsing.text import fold, one_line
from schema.jad.creature import Abilities, Creature
from schema.jad.monsters.stat_blocks import Unread
from schema.jad.terms import Ability
from schema.refusals import Invalid

_NOTE = r"(?: ?/ ?\w{1,5}| ?\([^()]{1,30}\))?"
_MODIFIER = r"(?:[+-] ?)?(?:10|\d)"
_TITLES = re.compile(r"(?:jmeno )?n p v s ob od i m ch r pv vd? oc\b")
_ROW = re.compile(
    rf"(?<![^ ])(?P<rating>1 ?/ ?[248]|[12]?\d|30)(?P<N>{_NOTE}) (?:[a-z?/(),{BULLET}-]{{1,12}} ){{0,3}}?"
    rf"(?P<size>{WORDS.sizes.pattern})(?P<V>{_NOTE}) (?P<modifiers>(?:{_MODIFIER} ){{6}})"
    rf"(?P<speed>\d{{1,3}}|-)(?P<R>{_NOTE}) (?P<perception>\d\d?)(?P<PV>{_NOTE}) "
    rf"(?P<points>[1-9]\d{{0,4}})(?P<Vd>{_NOTE}) (?P<armor>\d\d?)(?P<OČ>{_NOTE})(?![^ ])",
    re.ASCII,
)
_ENGLISH = re.compile(r"\b(?:armor[ _]class|hit[ _]points)\b")
_NOTED_COLUMNS = ("N", "V", "R", "PV", "Vd", "OČ")
_LONGEST_HEADING = 60


def read_table(text: str) -> tuple[StatBlock, str]:
    """A block with the table's figures, and the text that follows the table."""
    folded = fold(text).replace("\n", " ")
    rows = list(_ROW.finditer(folded))
    if not rows and _ENGLISH.search(folded):
        raise Invalid("jad.stat-block-not-czech")
    if len(rows) != 1:
        raise Invalid("jad.stat-block-several") if rows else Invalid("jad.stat-block-no-table")
    row, titles = rows[0], _TITLES.search(folded, 0, rows[0].start())
    name_start = titles.end() if titles else text.rfind("\n", 0, max(row.start() - 1, 0)) + 1
    heading, _, introduction = text[: titles.start() if titles else name_start].strip().partition("\n")
    if len(heading) > _LONGEST_HEADING or heading.endswith("."):
        heading, introduction = "", f"{heading} {introduction}"
    name = one_line(text[name_start : row.start()]) or heading
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Invalid("jad.stat-block-no-name", limit=MAX_NAME_LENGTH)
    block = StatBlock(_creature(name, row), CZECH, passive_perception=int(row["perception"]))
    introduction = introduction.replace(BULLET, "")
    notes = [(name, introduction), *((column, text[slice(*row.span(column))]) for column in _NOTED_COLUMNS)]
    block.unread += [Unread(name=label, text=one_line(note)) for label, note in notes if note.strip()]
    return block, text[row.end() :].strip()


def _creature(name: str, row: re.Match[str]) -> Creature:
    """The book prints modifiers, so each score is the even one that gives its modifier."""
    modifiers = [int(one.replace(" ", "")) for one in re.findall(_MODIFIER, row["modifiers"])]
    if min(modifiers) < -5:
        raise Invalid("jad.stat-block-no-table")
    scores = {ability.lower(): max(10 + 2 * one, 1) for ability, one in zip(Ability, modifiers, strict=True)}
    return Creature(
        name=name,
        challenge_rating=float(Fraction(row["rating"].replace(" ", ""))),
        size=WORDS.sizes[row["size"]],
        abilities=Abilities(**scores),
        speed=int(row["speed"].replace("-", "0")),
        max_hit_points=int(row["points"]),
        armor_class=int(row["armor"]),
    )
