"""The professions and their skills, counted from the book's overview."""

from collections import Counter

from schema.drd2.skills import Skill
from tests.client import api


def rows(table):
    return api.get(f"/v1/drd2/tables/{table}?lang=CS").json["rows"]


def test_each_group_has_the_books_profession_attribute_and_number_of_skills():
    assert Counter((row["profession"], row["group"], row["attribute"]) for row in rows("skills")) == {
        ("WARRIOR", "CLOSE_COMBAT", "BODY"): 2,
        ("WARRIOR", "STRENGTH", "BODY"): 1,
        ("WARRIOR", "WARRIOR_LORE", "SOUL"): 2,
        ("WARRIOR", "CONFIDENCE", "INFLUENCE"): 3,
        ("HUNTER", "MARKSMANSHIP", "BODY"): 2,
        ("HUNTER", "WILDERNESS_MOVEMENT", "BODY"): 3,
        ("HUNTER", "WILDERNESS_SURVIVAL", "SOUL"): 4,
        ("HUNTER", "HUNTING", "SOUL"): 4,
        ("HUNTER", "DEALING_WITH_ANIMALS", "INFLUENCE"): 3,
        ("HUNTER", "LEADING_ANIMALS", "INFLUENCE"): 2,
        ("TRICKSTER", "THROWN_WEAPONS", "BODY"): 2,
        ("TRICKSTER", "ACROBATICS", "BODY"): 4,
        ("TRICKSTER", "TRICKS", "BODY"): 3,
        ("TRICKSTER", "CITY_SURVIVAL", "SOUL"): 2,
        ("TRICKSTER", "SWAYING_FEELINGS", "INFLUENCE"): 4,
    }


def test_the_three_professions_share_out_every_skill():
    professions = rows("professions")
    assert [(row["code"], len(row["groups"])) for row in professions] == [
        ("WARRIOR", 4),
        ("HUNTER", 6),
        ("TRICKSTER", 5),
    ]
    assert [skill for row in professions for skill in row["skills"]] == list(Skill)
