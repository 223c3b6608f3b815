"""What a format must say about its language: its words, and the phrases that carry a rule.

Patterns match folded text: lower case, no accents. Every repetition in them is bounded or cannot be
retried. What a group named `aside…` captures is recognized as harmless, but reported as unread.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Generic, TypeVar

from schema.jad.actions import Trigger
from schema.jad.terms import Ability, Circumstance, Condition, DamageProperty, DamageType, Maneuver, Size

T = TypeVar("T")
Pattern = re.Pattern[str]
Match = re.Match[str]
Phrases = Sequence[tuple[T, Pattern]]
ClauseReader = Callable[..., bool]
"""A method of `Outcome` or `Feature`. It takes a clause, with the groups that its phrase captured."""


class Shape(Enum):
    """The shape of an area. Its phrases capture a `size`."""

    CONE = auto()
    LINE = auto()
    CUBE = auto()
    RADIUS = auto()
    OWN_SPACE = auto()


class Sign(StrEnum):
    """What a word of a multiattack is. A sentence becomes a string of these, which patterns then read."""

    FILLER = ""
    COUNT = "#"
    NAME = "N"
    KIND = "K"
    USES = "U"
    AND = "&"
    OR = "/"
    COMMA = ","
    COLON = ":"
    THEN = ">"
    INSTEAD_OF = "X"
    REPLACES = "Y"
    ANY = "A"
    ONLY = "O"
    DIFFERENT = "D"


class Words(Generic[T]):
    """The words for a set of terms, each as a pattern that covers its forms."""

    def __init__(self, patterns: Mapping[T, str]) -> None:
        self._terms = list(patterns)
        self.any = re.compile(r"\b(?:" + "|".join(f"({one})" for one in patterns.values()) + r")\b")
        self.pattern = "(?:" + "|".join(patterns.values()) + r")\b"

    def all_in(self, folded: str) -> list[T]:
        """The terms that the text names, each once and in its order."""
        found = (self._terms[(match.lastindex or 1) - 1] for match in self.any.finditer(folded))
        return list(dict.fromkeys(found))

    def __getitem__(self, word: str) -> T:
        return self.all_in(word)[0]


class Patterns:
    """Compiles patterns in which `{name}` stands for a part that several of them share."""

    def __init__(self, **parts: str) -> None:
        self._parts = parts

    def __call__(self, pattern: str) -> Pattern:
        return re.compile(self._expand(pattern), re.ASCII)

    def phrases(self, *rows: tuple[T, str], ending: str = r"(?![a-z0-9])") -> Phrases[T]:
        """Patterns with what each means, in the order in which they are tried."""
        return [(meaning, self(f"(?:{pattern}){ending}")) for meaning, pattern in rows]

    def _expand(self, pattern: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", lambda part: f"(?:{self._expand(self._parts[part[1]])})", pattern)


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """A language's game terms."""

    abilities: Words[Ability]
    damage_types: Words[DamageType]
    conditions: Words[Condition]
    sizes: Words[Size]
    senses: Words[Circumstance]
    maneuvers: Words[Maneuver | None]
    """None stands for a dash."""
    numbers: Words[int]
    turns: Words[int]
    """Units of time, by the turns in each."""
    bypasses: Words[DamageProperty]
    """What a defense does not hold against."""
    exhaustion: Pattern
    weapons: Pattern
    """The words of an exception to a defense, besides its `bypasses`."""
    defense_filler: Pattern
    """The words of a line of defenses that say nothing by themselves."""
    stem: Callable[[str], str]
    """A word without the ending that it takes in a sentence."""
    units_per_sah: int

    def count_in(self, groups: Mapping[str, str]) -> int:
        """The `count` that a phrase captured, in figures or in words. With none it is 1."""
        word = groups.get("count", "1")
        return int(word) if word.isdigit() else self.numbers[word]

    def sahy(self, distance: str) -> int:
        """A printed distance in sáhy, the game's unit of five feet."""
        return int(distance) // self.units_per_sah


@dataclass(frozen=True, kw_only=True)
class Labels:
    """Names for the parts of a creature that a stat block does not name, in the block's language."""

    thrown: str
    grapple: str
    exposed: str
    legendary_actions: str
    saves: str
    passive_perception: str
    maneuvers: Mapping[Maneuver | None, str]


@dataclass(frozen=True, kw_only=True)
class TargetPhrases:
    """The words of a limit on targets, besides the conditions."""

    size: Pattern
    """Captures the largest `size`."""
    held: Pattern
    not_held: Pattern
    either: Pattern
    denial: Pattern
    """A sign that the states which are named are not ones that the target must have."""
    filler: Pattern


@dataclass(frozen=True, kw_only=True)
class AreaPhrases:
    """The words before a save that say who must make it."""

    triggers: Phrases[Trigger]
    """The words that make it an aura or a burst."""
    state: Pattern
    """A target with the state that it must be in."""
    shapes: Phrases[Shape]
    everyone: Pattern
    distance: Pattern
    """Captures a `size`."""
    bolts: Pattern
    """Captures a `count`."""
    one_target: Pattern
    description: Pattern
    """Words that need no rule. An `aside` in them is a limit on the targets."""
    precondition: Pattern
    """Something must be so first, which leaves the whole action unread."""
    side_effect: Pattern
    """The sentence does more than aim, and is reported."""
    magical: Pattern


@dataclass(frozen=True, kw_only=True)
class Phrasebook:
    words: Vocabulary
    labels: Labels
    attacks: Sequence[Pattern]
    """An attack up to its damage: `bonus`, `reach`, `range`, `long`, `ranged`, `limit`, `count`."""
    spell_attack: Pattern
    charge: Pattern
    """A charge up to what it does. It captures the `attack`."""
    targets: TargetPhrases
    areas: AreaPhrases
    clauses: Phrases[ClauseReader]
    """What an action does, each with the method of `Outcome` that reads it."""
    joiner: Pattern
    """What may stand between two clauses, if anything."""
    qualifier: Pattern
    """Starts unknown words that narrow the clause before them."""
    addition: Pattern
    """Starts unknown words that leave the clause before them whole, even with no joiner."""
    ends_early: Pattern
    """In unread words, a sign that a condition can end sooner than was read."""
    halves: Pattern
    """In unread words, a sign that a successful save still takes damage."""
    features: Phrases[ClauseReader]
    """The sentences of well-known entries, each with the method of `Feature` that reads it."""
    multiattack: Pattern
    """Its name."""
    further_option: Pattern
    """Within a sentence of a multiattack, starts words that only offer more."""
    signs: Phrases[Sign]
    """Those of a `COUNT` capture `count`, and those of a `KIND` may capture `ranged`."""
    heads: Pattern
    """How many heads a creature has, as a `count`."""
    attack_per_head: Pattern
    """Captures the `attack`."""
