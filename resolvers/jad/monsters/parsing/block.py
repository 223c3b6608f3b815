"""A stat block whose layout has been read: its figures as numbers, and the rest still in words."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from resolvers.jad.monsters.parsing.phrasebook import Pattern, Phrasebook
from resolvers.jad.monsters.parsing.text import Passage, fold, groups_of
from schema.jad.creature import Creature
from schema.jad.monsters.stat_blocks import Unread
from schema.jad.resources import Recovery
from schema.jad.terms import Ability, Skill

MAX_ENTRIES = 60
MAX_NAME_LENGTH = 90


class Section(Enum):
    """Where an entry stands, which says what it costs."""

    TRAITS = auto()
    ACTIONS = auto()
    BONUS_ACTIONS = auto()
    REACTIONS = auto()
    LEGENDARY_ACTIONS = auto()
    LAIR_ACTIONS = auto()


class Line(NamedTuple):
    """A list of terms after a label."""

    label: str
    text: str


class Usage(NamedTuple):
    """How often something can be used. Entries with the same usage share it, as a dragon's breaths do."""

    name: str
    recovery: Recovery
    total: int = 1
    recharge_on: int = 5


class ListedAttack(NamedTuple):
    """A part of a multiattack, in a format that lists them as data."""

    name: str
    times: int
    ranged: bool


@dataclass(eq=False)
class Entry:
    """A named trait or action."""

    section: Section
    name: str
    text: str
    usage: Usage | None = None
    legendary_cost: int = 1
    listed_attacks: list[list[ListedAttack]] = field(default_factory=list)
    """The alternatives of a multiattack."""

    @property
    def plain_name(self) -> str:
        """Without a note in brackets, such as the form that it needs."""
        return self.name.partition(" (")[0]

    @cached_property
    def passage(self) -> Passage:
        return Passage(self.text)

    def with_usage(self, note: Pattern) -> "Entry":
        """Moves the notes that say how often it can be used from its name into its usage and cost.

        The pattern captures `recharge`, `daily`, `short_rest`, `long_rest` or `cost`, or nothing for a note
        that the entry's text repeats.
        """
        name, found = self.name, dict[str, str]()
        for match in reversed(list(note.finditer(fold(name)))):
            name = name[: match.start()] + name[match.end() :]
            found |= groups_of(match)
        name = re.sub(r" ?\([ ,;]*\)", "", name).strip() or self.name
        usage = self.usage
        if "recharge" in found:
            usage = Usage(name, Recovery.RECHARGE, recharge_on=int(found["recharge"]))
        elif "daily" in found or "long_rest" in found:
            usage = Usage(name, Recovery.LONG_REST, int(found.get("daily", 1)))
        elif "short_rest" in found:
            usage = Usage(name, Recovery.SHORT_REST)
        return replace(self, name=name, usage=usage, legendary_cost=int(found.get("cost", 1)))


@dataclass
class StatBlock:
    creature: Creature
    """With the figures that are printed as they are: abilities, size, speeds, armor class, hit points."""
    book: Phrasebook
    """Of the language that it is written in."""
    saves: dict[Ability, int] = field(default_factory=dict)
    skills: dict[Skill, int] = field(default_factory=dict)
    passive_perception: int | None = None
    immunities: list[Line] = field(default_factory=list)
    """To damage and to conditions."""
    resistances: list[Line] = field(default_factory=list)
    vulnerabilities: list[Line] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    legendary_actions: int = 3
    unread: list[Unread] = field(default_factory=list)

    def add_unread(self, name: str, text: str) -> None:
        self.unread.append(Unread(name=name, text=text))
