"""The book's two estimates of how hard a fight is: for one foe, and for several."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.monsters.experience import RATINGS, experience_for
from resolvers.jad.operation import operation
from schema.jad.monsters.difficulty import (
    EncounterDifficulty,
    EncounterDifficultyRequest,
    EncounterDifficultyResult,
)
from schema.refusals import Refusal

SINGLE_FOE_PARTIES = range(4, 7)
HIGHEST_RATING_AT_LEVEL_ONE = 2
_WORK_PER_CELL = 20

# A line for each level, and a column for each rating from 1/8. A line stops where the book's X begins.
_STRENGTH_LINES = (
    "1/2 1 3 5",
    "1/3 1/2 1 3 6",
    "1/5 1/2 1 2 4 6",
    "1/8 1/4 1/2 1 2 4 6",
    "1/12 1/8 1/4 1/2 1 2 3 5 6",
    "1/12 1/9 1/5 1/2 1 2 2 4 5 6",
    "1/12 1/12 1/6 1/3 1 1 2 3 4 5",
    "1/12 1/12 1/7 1/4 1/2 1 2 3 3 4 6",
    "1/12 1/12 1/8 1/4 1/2 1 1 2 3 4 5 6",
    "1/12 1/12 1/10 1/5 1/2 1 1 2 2 3 4 5 6",
    "1/12 1/12 1/12 1/6 1/3 1/2 1 2 2 2 3 4 5 6",
    "1/12 1/12 1/12 1/8 1/3 1/2 1 1 2 2 3 3 4 5 6",
    "1/12 1/12 1/12 1/9 1/4 1/2 1/2 1 1 2 2 3 3 4 5 6",
    "1/12 1/12 1/12 1/10 1/4 1/3 1/2 1 1 2 2 3 3 4 4 5 6",
    "1/12 1/12 1/12 1/12 1/5 1/3 1/2 1 1 1 2 2 3 3 4 5 5 6",
    "1/12 1/12 1/12 1/12 1/5 1/3 1/2 1 1 1 2 2 2 3 4 4 5 5 6",
    "1/12 1/12 1/12 1/12 1/7 1/4 1/3 1/2 1 1 1 2 2 2 3 3 4 4 5 6",
    "1/12 1/12 1/12 1/12 1/7 1/5 1/3 1/2 1 1 1 2 2 2 3 3 4 4 5 6 6",
    "1/12 1/12 1/12 1/12 1/8 1/5 1/3 1/2 1/2 1 1 1 2 2 2 3 3 4 4 5 6 6",
    "1/12 1/12 1/12 1/12 1/9 1/6 1/4 1/2 1/2 1 1 1 1 2 2 2 3 3 4 4 5 5 6",
)
_STRENGTHS = {
    (level, rating): Fraction(cell)
    for level, line in enumerate(_STRENGTH_LINES, 1)
    for rating, cell in zip(RATINGS[1:], line.split(), strict=False)
}
# From the hardest, which wins a tie.
_PARTY_SHARES = {
    EncounterDifficulty.DEADLY: Fraction(2),
    EncounterDifficulty.DANGEROUS: Fraction(3, 2),
    EncounterDifficulty.STRONG: Fraction(1),
    EncounterDifficulty.WEAK: Fraction(2, 3),
}
_RATINGS_ABOVE_STRONG = {
    EncounterDifficulty.DEADLY: 3,
    EncounterDifficulty.DANGEROUS: 1,
    EncounterDifficulty.STRONG: 0,
}


@dataclass(frozen=True)
class SingleFoeRow:
    from_level: int
    to_level: int
    rating_above_level: int


SINGLE_FOES = Table(
    "single-foes",
    [SingleFoeRow(1, 4, 0), SingleFoeRow(5, 11, 2), SingleFoeRow(12, 17, 3), SingleFoeRow(18, 20, 2)],
)
FOE_STRENGTHS = Table.from_columns(
    "foe-strengths",
    level=[level for level, _ in _STRENGTHS],
    challenge_rating=[rating for _, rating in _STRENGTHS],
    strength=map(float, _STRENGTHS.values()),
)


@operation(example={"levels": [3, 3, 3, 3], "challengeRatings": [1, 0.5, 0.25, 0.25]})
def encounter_difficulty(
    request: EncounterDifficultyRequest, context: RuleContext
) -> EncounterDifficultyResult:
    """Grades foes against a party by their challenge ratings, and adds up their experience."""
    levels, foes = request.levels, Counter(request.challenge_ratings)
    if unknown := [rating for rating in foes if rating not in RATINGS]:
        raise Refusal("jad.no-such-rating", request, "challenge_ratings", rating=unknown[0])
    context.budget.spend(_WORK_PER_CELL * len(levels) * len(foes))
    single = foes.total() == 1 and len(levels) in SINGLE_FOE_PARTIES
    strong_rating = _strong_rating(levels) if single else None
    too_strong = [rating for rating in sorted(foes) if _is_too_strong(rating, min(levels), single)]
    strength = None
    if too_strong:
        difficulty = EncounterDifficulty.DEADLY
        context.step("jad.foes-too-strong", ratings=too_strong, level=min(levels))
    elif strong_rating is not None:
        above = request.challenge_ratings[0] - strong_rating
        grades = (grade for grade, least in _RATINGS_ABOVE_STRONG.items() if above >= least)
        difficulty = next(grades, EncounterDifficulty.WEAK)
        context.step("jad.single-foe", size=len(levels), rating=strong_rating)
    else:
        total = sum(count * _strength(rating, levels) for rating, count in foes.items())
        difficulty = min(_PARTY_SHARES, key=lambda grade: abs(_PARTY_SHARES[grade] * len(levels) - total))
        strength = round(float(total), 3)
        context.step("jad.foes-strength", strength=strength, size=len(levels))
    experience = sum(count * experience_for(rating) for rating, count in foes.items())
    context.step("jad.encounter-difficulty", difficulty=difficulty, experience=experience)
    return EncounterDifficultyResult(
        difficulty=difficulty,
        experience=experience,
        strong_rating=strong_rating,
        strength=strength,
        too_strong=too_strong,
    )


def _is_too_strong(rating: float, level: int, single: bool) -> bool:
    """Whether a foe is over the limit for the first level or, in the table, has an X or no column."""
    if single:
        return level == 1 and rating > HIGHEST_RATING_AT_LEVEL_ONE
    return rating > 0 and (level, rating) not in _STRENGTHS


def _strong_rating(levels: Sequence[int]) -> int:
    """The rating of one strong foe. Characters of different levels take the mean, with a half rounded up."""
    ratings = [
        level + row.rating_above_level
        for level in levels
        for row in SINGLE_FOES.rows
        if row.from_level <= level <= row.to_level
    ]
    return floor(sum(ratings) / len(levels) + 0.5) + len(levels) - SINGLE_FOE_PARTIES.start


def _strength(rating: float, levels: Sequence[int]) -> Fraction:
    """For how many characters one such foe is strong: the mean of the rows of their levels."""
    return Fraction(sum(_STRENGTHS[level, rating] for level in levels) if rating else 0, len(levels))
