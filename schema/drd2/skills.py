"""Attributes, professions and their skills."""

from enum import auto

from schema.records import Term


class Attribute(Term):
    """Tělo, Duše or Vliv: what an action falls under, and where resources come from."""

    BODY = auto()
    SOUL = auto()
    INFLUENCE = auto()


class Profession(Term):
    """Povolání: bojovník, lovec or kejklíř."""

    WARRIOR = auto()
    HUNTER = auto()
    TRICKSTER = auto()


class SkillGroup(Term):
    """A heading of related skills, as a hero's sheet lists them."""

    CLOSE_COMBAT = auto()
    STRENGTH = auto()
    WARRIOR_LORE = auto()
    CONFIDENCE = auto()
    MARKSMANSHIP = auto()
    WILDERNESS_MOVEMENT = auto()
    WILDERNESS_SURVIVAL = auto()
    HUNTING = auto()
    DEALING_WITH_ANIMALS = auto()
    LEADING_ANIMALS = auto()
    THROWN_WEAPONS = auto()
    ACROBATICS = auto()
    TRICKS = auto()
    CITY_SURVIVAL = auto()
    SWAYING_FEELINGS = auto()


class Skill(Term):
    """Dovednost. The table `skills` gives the profession and the attribute of each."""

    MELEE = auto()
    WEAPON_HANDLING = auto()
    BRUTE_FORCE = auto()
    LEGENDS = auto()
    ARMS_LORE = auto()
    BOASTING = auto()
    PRAISE_AND_SCORN = auto()
    INTIMIDATING_PEOPLE = auto()
    SHOOTING = auto()
    TARGET_SHOOTING = auto()
    WATER_MOVEMENT = auto()
    WILDERNESS_STEALTH = auto()
    HARDINESS = auto()
    SENSES = auto()
    WOODCRAFT = auto()
    WILDERNESS_ORIENTATION = auto()
    WILDERNESS_HIDING = auto()
    HUNTING_TRAPS = auto()
    FISHING = auto()
    TRACKING = auto()
    DRESSING_GAME = auto()
    ANIMAL_LORE = auto()
    INFLUENCING_ANIMALS = auto()
    INTIMIDATING_ANIMALS = auto()
    TRAINING_ANIMALS = auto()
    COMMANDING_ANIMALS = auto()
    THROWING = auto()
    TARGET_THROWING = auto()
    AGILITY = auto()
    MOBILITY = auto()
    RIDING = auto()
    TRICK_RIDING = auto()
    QUICK_FINGERS = auto()
    THIEVERY = auto()
    CITY_STEALTH = auto()
    CITY_ORIENTATION = auto()
    CITY_HIDING = auto()
    PRETENSE = auto()
    DISGUISE = auto()
    ACTING = auto()
    ART = auto()
