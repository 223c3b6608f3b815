"""How an apprentice grows, and what each rating gives."""

from dataclasses import dataclass
from typing import TypedDict

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.creature.abilities import ability_modifier, proficiency_bonus
from resolvers.jad.creature.vitality import hit_points
from resolvers.jad.downtime.money import shift_lifestyle
from resolvers.jad.downtime.ratings import advance_rating
from schema.jad.creature import Creature
from schema.jad.downtime.apprentices.training import (
    MAX_EARNED,
    Apprentice,
    ApprenticeCalling,
    ApprenticeFeature,
    TaskScope,
)
from schema.jad.downtime.money import Lifestyle
from schema.jad.terms import Ability

HIGHEST_RATING = 5
ABILITY_POINTS = 2


@dataclass(frozen=True)
class RatingRow:
    rating: int
    scenes: int
    proficiency_bonus: int
    lifestyle_shift: int
    task_scope: TaskScope


@dataclass(frozen=True)
class FeatureRow:
    code: ApprenticeFeature
    rating: int
    calling: ApprenticeCalling | None


class StandingFields(TypedDict):
    apprentice: Apprentice
    features: list[ApprenticeFeature]
    task_scope: TaskScope
    lifestyle_shift: int
    class_level: int


_RATINGS = [
    RatingRow(1, 1, 0, -2, TaskScope.STRAIGHTFORWARD),
    RatingRow(2, 2, 0, -2, TaskScope.CLEARLY_DESCRIBED),
    RatingRow(3, 2, 1, -1, TaskScope.OUTLINED),
    RatingRow(4, 2, 1, -1, TaskScope.GOAL_ONLY),
    RatingRow(5, 2, 2, 0, TaskScope.INVENTIVE),
]
_FEATURES = [
    FeatureRow(ApprenticeFeature.CLASS_PROFICIENCIES, 1, None),
    FeatureRow(ApprenticeFeature.CHEST_USE, 2, ApprenticeCalling.ALCHEMIST),
    FeatureRow(ApprenticeFeature.RAGE, 2, ApprenticeCalling.BARBARIAN),
    FeatureRow(ApprenticeFeature.SECOND_WIND, 2, ApprenticeCalling.FIGHTER),
    FeatureRow(ApprenticeFeature.HUNT, 2, ApprenticeCalling.MONSTER_HUNTER),
    FeatureRow(ApprenticeFeature.EXPERTISE, 2, ApprenticeCalling.ROGUE),
    FeatureRow(ApprenticeFeature.CANTRIPS, 2, ApprenticeCalling.SPELLCASTER),
    FeatureRow(ApprenticeFeature.IMPROVISATION, 4, ApprenticeCalling.ALCHEMIST),
    FeatureRow(ApprenticeFeature.UNARMORED_DEFENSE, 4, ApprenticeCalling.BARBARIAN),
    FeatureRow(ApprenticeFeature.FIGHTING_STYLE, 4, ApprenticeCalling.FIGHTER),
    FeatureRow(ApprenticeFeature.HUNTERS_HEX, 4, ApprenticeCalling.MONSTER_HUNTER),
    FeatureRow(ApprenticeFeature.SNEAK_ATTACK, 4, ApprenticeCalling.ROGUE),
    FeatureRow(ApprenticeFeature.SPELL_SLOTS, 4, ApprenticeCalling.SPELLCASTER),
]

RATINGS = Table("apprentice-ratings", _RATINGS)
FEATURES = Table("apprentice-features", _FEATURES)


def rating_row(apprentice: Apprentice) -> RatingRow:
    return _RATINGS[min(_stage(apprentice), HIGHEST_RATING) - 1]


def expected_lifestyle(apprentice: Apprentice, masters: Lifestyle) -> Lifestyle:
    """Gives the lifestyle that custom expects for an apprentice, from their master's."""
    return shift_lifestyle(masters, rating_row(apprentice).lifestyle_shift)


def update_master_bonus(apprentice: Apprentice, master: Creature | None) -> None:
    if master:
        apprentice.master_proficiency_bonus = proficiency_bonus(master)


def add_training_scenes(
    apprentice: Apprentice, scenes: int, context: RuleContext, scenes_needed: int | None = None
) -> int | None:
    """Counts scenes of training, and returns how many the next rating still needs."""
    before = apprentice.rating
    left = advance_rating(
        apprentice,
        scenes,
        HIGHEST_RATING,
        lambda rating: scenes_needed or _RATINGS[rating - 1].scenes,
        apprentice.creature.id,
        context,
    )
    gained = apprentice.rating - before
    apprentice.ability_points = min(apprentice.ability_points + ABILITY_POINTS * gained, MAX_EARNED)
    apprentice.open_proficiencies = min(apprentice.open_proficiencies + gained, MAX_EARNED)
    return left


def apply_rating(apprentice: Apprentice) -> StandingFields:
    """Writes what the rating gives into the apprentice's creature, and returns the rest of it."""
    row, creature = rating_row(apprentice), apprentice.creature
    class_level = max(_stage(apprentice) - HIGHEST_RATING + 1, 0)
    creature.level = max(class_level, 1)
    creature.proficiency_bonus = None if class_level > 1 else row.proficiency_bonus
    if die := apprentice.hit_die:
        further_levels = creature.level - 1 + (apprentice.rating // 2 if apprentice.hardy else 0)
        toughness = ability_modifier(Creature(abilities=creature.abilities), Ability.CONSTITUTION)
        maximum = max(die + toughness, 1) + further_levels * max(die // 2 + 1 + toughness, 1)
        creature.max_hit_points = maximum
        creature.hit_points = creature.hit_points and hit_points(creature)
    return StandingFields(
        apprentice=apprentice,
        features=[
            feature.code
            for feature in _FEATURES
            if feature.rating <= row.rating and feature.calling in (None, apprentice.calling)
        ],
        task_scope=row.task_scope,
        lifestyle_shift=row.lifestyle_shift,
        class_level=class_level,
    )


def _stage(apprentice: Apprentice) -> int:
    """Gives the row of the table. A mighty apprentice starts further down, and goes on into class levels."""
    final_level = max(apprentice.master_proficiency_bonus - 2, 1) if apprentice.mighty else 1
    return apprentice.rating + final_level - 1
