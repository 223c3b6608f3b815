"""Reads the figures of a monster in the JSON of the 5e SRD API."""

import re
from collections.abc import Mapping

from pydantic import ValidationError

from resolvers.jad.monsters.parsing.block import Line, Section, StatBlock
from resolvers.jad.monsters.parsing.text import fold
from resolvers.jad.monsters.srd.document import MAX_BONUS, Monster
from resolvers.jad.monsters.srd.entries import entries_of
from resolvers.jad.monsters.srd.phrases import ENGLISH
from resolvers.jad.monsters.srd.words import SKILLS, WORDS
from schema.jad.creature import Abilities, Creature
from schema.jad.resources import HitDice
from schema.jad.terms import Ability, Skill
from schema.refusals import Invalid

_MAX_FAULTS = 15
_SECTIONS = {
    "special_abilities": Section.TRAITS,
    "actions": Section.ACTIONS,
    "bonus_actions": Section.BONUS_ACTIONS,
    "reactions": Section.REACTIONS,
    "legendary_actions": Section.LEGENDARY_ACTIONS,
    "lair_actions": Section.LAIR_ACTIONS,
}
_SPEED = re.compile(r"(?:(walk|fly|swim|climb) )?(\d{1,4})\b(?: ?f(?:ee)?t\.?)?", re.ASCII)
_PASSIVE_PERCEPTION = re.compile(r"passive[ _]perception (\d\d?)", re.ASCII)
_SPEED_FIELDS = {"walk": "speed", "fly": "fly_speed", "swim": "swim_speed", "climb": "climb_speed"}
# The first version of the API had a field for each of these.
_OLD_BONUSES = [*(f"{ability.lower()}_save" for ability in Ability), *(skill.lower() for skill in Skill)]


def read_monster(data: object) -> StatBlock:
    monster = _validated(data)
    block = StatBlock(_creature(monster), ENGLISH)
    _read_speeds(monster, block)
    _read_bonuses(monster, block)
    block.immunities = [Line("Damage Immunities", line) for line in monster.damage_immunities]
    block.immunities += [Line("Condition Immunities", line) for line in monster.condition_immunities]
    block.resistances = [Line("Damage Resistances", line) for line in monster.damage_resistances]
    block.vulnerabilities = [Line("Damage Vulnerabilities", line) for line in monster.damage_vulnerabilities]
    for armor in monster.armor_class[1:]:
        source = ", ".join(filter(None, [*armor.armor, armor.spell, armor.condition])) or armor.type
        block.add_unread("Armor Class", f"{armor.value} ({source})")
    for sense in _items(monster.senses):
        if passive := _PASSIVE_PERCEPTION.fullmatch(fold(sense)):
            block.passive_perception = int(passive[1])
        else:
            block.add_unread("Senses", sense)
    for field, section in _SECTIONS.items():
        block.entries += [
            entry for ability in getattr(monster, field) for entry in entries_of(ability, section)
        ]
    return block


def _validated(data: object) -> Monster:
    try:
        return Monster.model_validate(data if isinstance(data, dict) else {})
    except ValidationError as error:
        paths = (
            fault["loc"][: 3 if fault["loc"][0] not in ("speed", "senses") else 1] for fault in error.errors()
        )
        fields = list(dict.fromkeys(".".join(map(str, path)) for path in paths))
        raise Invalid("jad.monster-lacks", fields=fields[:_MAX_FAULTS]) from None


def _creature(monster: Monster) -> Creature:
    sizes = WORDS.sizes.all_in(fold(monster.size))
    if not sizes:
        raise Invalid("jad.monster-lacks", fields=["size"])
    dice = re.match(r"([1-9]\d?)d(4|6|8|10|12|20)\b", monster.hit_dice, re.ASCII)
    return Creature(
        name=monster.name,
        challenge_rating=monster.challenge_rating,
        proficiency_bonus=monster.proficiency_bonus,
        size=sizes[0],
        abilities=Abilities(**{ability.lower(): getattr(monster, ability.lower()) for ability in Ability}),
        speed=0,
        armor_class=monster.armor_class[0].value,
        max_hit_points=monster.hit_points,
        hit_dice=[HitDice(total=int(dice[1]), sides=int(dice[2]))] if dice else [],
    )


def _items(field: Mapping[str, object] | str) -> list[str]:
    """Speeds or senses, each as words such as `fly 60 ft.`, whether they came as an object or as one text."""
    if isinstance(field, str):
        return [item.strip() for item in re.findall(r"(?:\([^()]{0,200}\)|[^,])+", field) if item.strip()]
    return [key if value is True else f"{key} {value}" for key, value in field.items() if value]


def _read_speeds(monster: Monster, block: StatBlock) -> None:
    for item in _items(monster.speed):
        if speed := _SPEED.match(fold(item)):
            setattr(block.creature, _SPEED_FIELDS[speed[1] or "walk"], WORDS.sahy(speed[2]))
        if not speed or speed.end() < len(item):
            block.add_unread("Speed", item)


def _read_bonuses(monster: Monster, block: StatBlock) -> None:
    extra = monster.model_extra or {}
    printed = [(one.name, one.value) for one in monster.proficiencies]
    for name, value in [*printed, *((name, extra[name]) for name in _OLD_BONUSES if name in extra)]:
        words = fold(name).replace("_save", " sav")
        abilities, skills = WORDS.abilities.all_in(words), SKILLS.all_in(words)
        if type(value) is not int or abs(value) > MAX_BONUS:
            raise Invalid("jad.monster-lacks", fields=[name])
        if skills:
            block.skills[skills[0]] = value
        elif abilities and "sav" in words:
            block.saves[abilities[0]] = value
        else:
            block.add_unread("Proficiencies", f"{name} {value:+}")
