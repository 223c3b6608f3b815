"""The tables behind the difficulty of an encounter."""

from itertools import groupby

from tests.client import api


def rows(table):
    return api.get(f"/v1/jad/tables/{table}").json["rows"]


def test_experience_rises_with_every_rating_from_0_to_30():
    points = [row["experience"] for row in rows("experience")]
    assert (len(points), points[0], points[-1]) == (34, 10, 155_000)
    assert points == sorted(set(points))


def test_a_foe_is_never_weaker_for_a_higher_rating_or_a_lower_level():
    cells = {(row["level"], row["challengeRating"]): row["strength"] for row in rows("foe-strengths")}
    assert all(
        strength >= cells[level + 1, rating] for (level, rating), strength in cells.items() if level < 20
    )
    for _, line in groupby(cells, key=lambda cell: cell[0]):
        strengths = [cells[cell] for cell in line]
        assert strengths == sorted(strengths)


def test_each_level_has_the_highest_rating_that_the_book_gives_it():
    highest = {row["level"]: row["challengeRating"] for row in rows("foe-strengths")}
    assert list(highest.values()) == [1, 2, 3, 4, 6, 7, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
