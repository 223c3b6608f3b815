"""Lines of immunities, resistances and vulnerabilities."""

import re

from resolvers.jad.monsters.parsing.block import StatBlock
from resolvers.jad.monsters.parsing.phrasebook import Vocabulary
from resolvers.jad.monsters.parsing.text import blanked, fold
from schema.jad.creature import Creature
from schema.jad.damage import Defense
from schema.jad.terms import DamageProperty, DamageType

WEAPON_DAMAGE = (DamageType.PIERCING, DamageType.BLUDGEONING, DamageType.SLASHING)


def read_defenses(block: StatBlock) -> None:
    """Fills in the creature's defenses. Semicolons part a line into groups, each with its own exceptions."""
    creature, words = block.creature, block.book.words
    for defenses, lines in (
        (creature.immunities, block.immunities),
        (creature.resistances, block.resistances),
        (creature.vulnerabilities, block.vulnerabilities),
    ):
        for label, line in lines:
            for group in line.split(";"):
                items = group.split(",")
                if defenses is creature.immunities:
                    items = [item for item in items if not _read_condition(fold(item), creature, words)]
                rest = ",".join(items).strip(" ,.")
                found = _damage_defenses(fold(rest), words)
                defenses += [defense for defense in found if defense not in defenses]
                if rest and not found:
                    block.add_unread(label, rest)


def _read_condition(item: str, creature: Creature, words: Vocabulary) -> bool:
    """Takes an item of a list if it names nothing but conditions."""
    conditions, exhaustion = words.conditions.all_in(item), words.exhaustion.search(item)
    rest = blanked(item, words.conditions.any, words.exhaustion)
    if not (conditions or exhaustion) or _says_more(rest, words):
        return False
    creature.condition_immunities += [one for one in conditions if one not in creature.condition_immunities]
    creature.immune_to_exhaustion |= bool(exhaustion)
    return True


def _damage_defenses(group: str, words: Vocabulary) -> list[Defense]:
    """Where a group mixes the damage of weapons with other types, its exceptions are for the weapons."""
    types, bypasses = words.damage_types.all_in(group), words.bypasses.all_in(group)
    rest = blanked(group, words.damage_types.any, words.bypasses.any)
    if _says_more(rest, words) or (DamageProperty.MAGICAL not in bypasses and words.weapons.search(rest)):
        return []
    excepted = [kind for kind in types if kind in WEAPON_DAMAGE] or types
    return [Defense(type=kind, unless=list(bypasses) if kind in excepted else []) for kind in types]


def _says_more(rest: str, words: Vocabulary) -> bool:
    return bool(re.search(r"\w", blanked(rest, words.weapons, words.defense_filler)))
