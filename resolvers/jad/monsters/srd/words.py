"""The English terms of the 5e SRD. Most are the names of the game's own terms."""

import re
from collections.abc import Iterable
from typing import TypeVar

from resolvers.jad.monsters.parsing.phrasebook import Labels, Vocabulary, Words
from schema.jad.terms import (
    Ability,
    Circumstance,
    Condition,
    DamageProperty,
    DamageType,
    Maneuver,
    Size,
    Skill,
)
from schema.records import Term

T = TypeVar("T", bound=Term)

FEET_PER_SAH = 5


def _by_name(terms: Iterable[T]) -> Words[T]:
    return Words({term: term.lower().replace("_", "[ _-]") for term in terms})


SKILLS = _by_name(Skill)
WORDS = Vocabulary(
    abilities=Words({ability: f"{ability.lower()}|{ability.lower()[:3]}" for ability in Ability}),
    damage_types=_by_name(DamageType),
    conditions=_by_name(Condition),
    sizes=_by_name(Size),
    senses=Words({Circumstance.NEEDS_SIGHT: "sight", Circumstance.NEEDS_HEARING: "hearing"}),
    maneuvers=Words({Maneuver.DISENGAGE: "disengage", Maneuver.HIDE: "hide", None: "dash"}),
    numbers=Words(
        {
            1: "one|once|an?",
            2: "two|twice",
            3: "three",
            4: "four",
            5: "five",
            6: "six",
            7: "seven",
            8: "eight",
            9: "nine",
            10: "ten",
        }
    ),
    turns=Words({1: "rounds?", 10: "minutes?", 600: "hours?", 14_400: "days?"}),
    bypasses=Words(
        {
            DamageProperty.MAGICAL: "non[ -]?magical",
            DamageProperty.SILVERED: "(?:non-?)?silver(?:ed)?",
            DamageProperty.ADAMANTINE: "adamantine",
        }
    ),
    exhaustion=re.compile(r"\bexhaust(?:ion|ed)\b"),
    weapons=re.compile(r"\b(?:from|weapons|attacks|that|aren't|are|not|made|with|or)\b"),
    defense_filler=re.compile(r"\b(?:and|damage)\b"),
    stem=lambda word: word.removesuffix("s"),
    units_per_sah=FEET_PER_SAH,
)
LABELS = Labels(
    thrown="thrown",
    grapple="grapple",
    exposed="exposed",
    legendary_actions="Legendary Actions",
    saves="Saving Throws",
    passive_perception="Passive Perception",
    maneuvers={Maneuver.DISENGAGE: "Disengage", Maneuver.HIDE: "Hide", None: "Dash"},
)
