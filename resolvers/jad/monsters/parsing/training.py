"""The proficiency bonus, saves and skills that give exactly a stat block's printed bonuses."""

from collections import Counter
from math import ceil

from resolvers.jad.creature.abilities import USUAL_ABILITY, ability_modifier, share_of, skill_bonus
from resolvers.jad.monsters.parsing.actions import is_by_weapon
from resolvers.jad.monsters.parsing.block import StatBlock
from schema.jad.creature import Creature, SkillTraining
from schema.jad.effects import Effect, EffectKind, EffectModifier
from schema.jad.terms import Ability, Proficiency, RollKind, Skill
from schema.notation.grammar import parse

_BONUSES = range(2, 10)


def read_training(block: StatBlock) -> None:
    """Sets the proficiency bonus, skills and saves. An effect makes up what these cannot give a save."""
    creature, labels = block.creature, block.book.labels
    bonus = creature.proficiency_bonus = creature.proficiency_bonus or _implied_bonus(block)
    for skill, printed in block.skills.items():
        trained = printed - ability_modifier(creature, USUAL_ABILITY[skill])
        proficiency = Proficiency.EXPERT if trained >= 2 * bonus else Proficiency.PROFICIENT
        rest = trained - share_of(bonus, proficiency)
        creature.skills.append(SkillTraining(skill=skill, proficiency=proficiency, bonus=rest))
    modifiers = []
    for ability, printed in block.saves.items():
        if trained := printed - ability_modifier(creature, ability):
            creature.saves.append(ability)
            if trained != bonus:
                rest_as_dice = parse(str(trained - bonus))
                modifiers.append(
                    EffectModifier(rolls=[RollKind.SAVE], abilities=[ability], bonus=rest_as_dice)
                )
    if modifiers:
        creature.effects.append(Effect(kind=EffectKind.CUSTOM, name=labels.saves, modifiers=modifiers))
    if block.passive_perception not in (None, 10 + skill_bonus(creature, Skill.PERCEPTION)):
        block.add_unread(labels.passive_perception, str(block.passive_perception))


def _implied_bonus(block: StatBlock) -> int:
    """The bonus that explains the most figures. The rating is one of them, and decides a tie."""
    creature = block.creature
    by_rating = max(ceil((creature.challenge_rating or 0) / 4), 1) + 1
    votes = Counter[float]([by_rating])
    for ability, printed in block.saves.items():
        # A save has no double proficiency and no choice of ability, so it is the surest figure.
        votes[printed - ability_modifier(creature, ability)] += 2
    for skill, printed in block.skills.items():
        trained = printed - ability_modifier(creature, USUAL_ABILITY[skill])
        votes.update({trained, trained / 2})
    for printed in {one.attack.bonus or 0 for one in creature.actions if one.attack and is_by_weapon(one)}:
        votes.update({printed - modifier for modifier in _attack_modifiers(creature)})
    return max(_BONUSES, key=lambda bonus: (votes[bonus], -abs(bonus - by_rating)))


def _attack_modifiers(creature: Creature) -> list[int]:
    """Strength and Dexterity, but not a penalty that the other one would avoid."""
    both = [ability_modifier(creature, ability) for ability in (Ability.STRENGTH, Ability.DEXTERITY)]
    return [modifier for modifier in both if modifier >= min(max(both), 0)]
