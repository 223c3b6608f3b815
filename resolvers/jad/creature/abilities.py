"""Ability modifiers, skills and proficiency."""

from resolvers.engine.declarations import Table
from resolvers.jad.creature.custom_effects import name_key
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Proficiency, Skill

_SKILLS_OF = {
    Ability.STRENGTH: [Skill.ATHLETICS],
    Ability.DEXTERITY: [Skill.ACROBATICS, Skill.SLEIGHT_OF_HAND, Skill.STEALTH],
    Ability.INTELLIGENCE: [Skill.HISTORY, Skill.ARCANA, Skill.RELIGION, Skill.INVESTIGATION, Skill.NATURE],
    Ability.WISDOM: [Skill.MEDICINE, Skill.ANIMAL_HANDLING, Skill.SURVIVAL, Skill.INSIGHT, Skill.PERCEPTION],
    Ability.CHARISMA: [Skill.DECEPTION, Skill.PERSUASION, Skill.PERFORMANCE, Skill.INTIMIDATION],
}
USUAL_ABILITY = {skill: ability for ability, skills in _SKILLS_OF.items() for skill in skills}
SOCIAL_SKILLS = frozenset([*_SKILLS_OF[Ability.CHARISMA], Skill.INSIGHT])

_FIELD_OF = {ability: ability.lower() for ability in Ability}
_HALVES = {Proficiency.NONE: 0, Proficiency.HALF: 1, Proficiency.PROFICIENT: 2, Proficiency.EXPERT: 4}


SKILLS = Table.from_columns(
    "skills",
    code=Skill,
    ability=[USUAL_ABILITY[skill] for skill in Skill],
    social=[skill in SOCIAL_SKILLS for skill in Skill],
)


def score(creature: Creature, ability: Ability) -> int:
    value: int = getattr(creature.abilities, _FIELD_OF[ability])
    for effect in creature.effects:
        if effect.weakening and effect.weakening.ability is ability:
            value -= effect.weakening.score_loss
    return max(value, 1)


def ability_modifier(creature: Creature, ability: Ability) -> int:
    return (score(creature, ability) - 10) // 2


def proficiency_bonus(creature: Creature) -> int:
    if creature.proficiency_bonus is not None:
        return creature.proficiency_bonus
    return min(2 + (creature.level - 1) // 4, 6)


def share_of(bonus: int, proficiency: Proficiency) -> int:
    return bonus * _HALVES[proficiency] // 2


def training(
    creature: Creature, ability: Ability | None, skill: Skill | None, tool: str | None
) -> Proficiency:
    """The best of the proficiencies that bear on a check, since the bonus counts only once."""
    found = [known.proficiency for known in creature.skills if known.skill is skill]
    if tool:
        found += [known.proficiency for known in creature.tools if name_key(known.tool) == name_key(tool)]
    if ability in creature.trained_abilities:
        found.append(Proficiency.PROFICIENT)
    return max(found, key=_HALVES.__getitem__, default=Proficiency.NONE)


def skill_bonus(creature: Creature, skill: Skill) -> int:
    ability = USUAL_ABILITY[skill]
    trained = share_of(proficiency_bonus(creature), training(creature, ability, skill, None))
    extra = sum(known.bonus for known in creature.skills if known.skill is skill)
    return ability_modifier(creature, ability) + trained + extra
