"""The three professions and their skills, and what they add to a roll."""

from dataclasses import dataclass

from resolvers.engine.declarations import Table
from schema.drd2.characters import Hero, Sheet
from schema.drd2.checks import Attempt
from schema.drd2.skills import Attribute, Profession, Skill, SkillGroup
from schema.refusals import Refusal

BODY, SOUL, INFLUENCE = Attribute

_GROUPS: dict[Profession, dict[SkillGroup, tuple[Attribute, list[Skill]]]] = {
    Profession.WARRIOR: {
        SkillGroup.CLOSE_COMBAT: (BODY, [Skill.MELEE, Skill.WEAPON_HANDLING]),
        SkillGroup.STRENGTH: (BODY, [Skill.BRUTE_FORCE]),
        SkillGroup.WARRIOR_LORE: (SOUL, [Skill.LEGENDS, Skill.ARMS_LORE]),
        SkillGroup.CONFIDENCE: (
            INFLUENCE,
            [Skill.BOASTING, Skill.PRAISE_AND_SCORN, Skill.INTIMIDATING_PEOPLE],
        ),
    },
    Profession.HUNTER: {
        SkillGroup.MARKSMANSHIP: (BODY, [Skill.SHOOTING, Skill.TARGET_SHOOTING]),
        SkillGroup.WILDERNESS_MOVEMENT: (
            BODY,
            [Skill.WATER_MOVEMENT, Skill.WILDERNESS_STEALTH, Skill.HARDINESS],
        ),
        SkillGroup.WILDERNESS_SURVIVAL: (
            SOUL,
            [Skill.SENSES, Skill.WOODCRAFT, Skill.WILDERNESS_ORIENTATION, Skill.WILDERNESS_HIDING],
        ),
        SkillGroup.HUNTING: (SOUL, [Skill.HUNTING_TRAPS, Skill.FISHING, Skill.TRACKING, Skill.DRESSING_GAME]),
        SkillGroup.DEALING_WITH_ANIMALS: (
            INFLUENCE,
            [Skill.ANIMAL_LORE, Skill.INFLUENCING_ANIMALS, Skill.INTIMIDATING_ANIMALS],
        ),
        SkillGroup.LEADING_ANIMALS: (INFLUENCE, [Skill.TRAINING_ANIMALS, Skill.COMMANDING_ANIMALS]),
    },
    Profession.TRICKSTER: {
        SkillGroup.THROWN_WEAPONS: (BODY, [Skill.THROWING, Skill.TARGET_THROWING]),
        SkillGroup.ACROBATICS: (BODY, [Skill.AGILITY, Skill.MOBILITY, Skill.RIDING, Skill.TRICK_RIDING]),
        SkillGroup.TRICKS: (BODY, [Skill.QUICK_FINGERS, Skill.THIEVERY, Skill.CITY_STEALTH]),
        SkillGroup.CITY_SURVIVAL: (SOUL, [Skill.CITY_ORIENTATION, Skill.CITY_HIDING]),
        SkillGroup.SWAYING_FEELINGS: (INFLUENCE, [Skill.PRETENSE, Skill.DISGUISE, Skill.ACTING, Skill.ART]),
    },
}


@dataclass(frozen=True)
class SkillRow:
    code: Skill
    profession: Profession
    group: SkillGroup
    attribute: Attribute


SKILLS = Table(
    "skills",
    [
        SkillRow(skill, profession, group, attribute)
        for profession, groups in _GROUPS.items()
        for group, (attribute, skills) in groups.items()
        for skill in skills
    ],
)
PROFESSIONS = Table.from_columns(
    "professions",
    code=_GROUPS,
    groups=[list(groups) for groups in _GROUPS.values()],
    skills=[[row.code for row in SKILLS.rows if row.profession is profession] for profession in _GROUPS],
)


def level_in(hero: Hero | None, skill: Skill) -> int:
    """Gives a hero's level in the profession that a skill belongs to."""
    professions = hero.professions if hero else []
    return next((held.level for held in professions if held.profession is SKILLS[skill].profession), 0)


def best_skill(who: Sheet, attempt: Attempt) -> Skill | None:
    """Picks the skill with the highest bonus, since bonuses never add up."""
    return max(attempt.skills, key=lambda skill: level_in(who.hero, skill), default=None)


def bonus_of(who: Sheet, attempt: Attempt) -> int:
    """Gives the bonus to a roll: the given level, an enemy's characteristic or a hero's best profession."""
    if attempt.level is not None:
        return attempt.level
    if who.enemy:
        return who.enemy.characteristic
    skill = best_skill(who, attempt)
    return level_in(who.hero, skill) if skill else 0


def attribute_of(who: Sheet, attempt: Attempt, *, required: bool) -> Attribute | None:
    """Finds the attribute of an attempt. Call it before rolling, so that no refusal depends on the dice."""
    if attempt.attribute:
        return attempt.attribute
    if skill := best_skill(who, attempt):
        return SKILLS[skill].attribute
    if required:
        raise Refusal("drd2.needs-attribute", attempt, "attribute")
    return None
