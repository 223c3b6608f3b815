"""A stat block whose layout has been read: its figures as numbers, and the rest still in words."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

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


@dataclass
class StatBlock:
    creature: Creature
    """With the figures that are printed as they are: abilities, size, speeds, armor class, hit points."""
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
