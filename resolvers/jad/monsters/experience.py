"""The experience that a defeated foe is worth."""

from bisect import bisect_right

from resolvers.engine.declarations import Table

RATINGS = (0, 1 / 8, 1 / 4, 1 / 2, *range(1, 31))
_EXPERIENCE = (
    *(10, 25, 50, 100),
    *(200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900),
    *(7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
    *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
)
EXPERIENCE = Table.from_columns("experience", challenge_rating=RATINGS, experience=_EXPERIENCE)


def experience_for(challenge_rating: float) -> int:
    """A rating between two rows counts as the lower. Of the book's 0 or 10 for the rating 0, it is 10."""
    return _EXPERIENCE[bisect_right(RATINGS, challenge_rating) - 1]
