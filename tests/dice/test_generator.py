"""The published generator. These vectors never change."""

from hashlib import sha256

import pytest

from resolvers.engine.budget import Budget
from resolvers.engine.context import RuleContext
from resolvers.engine.dice.generator import Generator
from resolvers.engine.dice_source import DiceSource
from schema.engine.envelope import Language, Request
from schema.engine.scalars import GivenFace
from schema.notation.grammar import parse
from service.core.catalogues import CATALOGUES
from tests.client import api


def new_context(**request):
    return RuleContext(
        DiceSource(Request(**request), Budget(), str), Budget(), CATALOGUES[Language.EN], explain=False
    )


@pytest.mark.parametrize(
    ("seed", "expression", "faces"),
    [
        ("drak", "10k20", [14, 19, 16, 19, 8, 17, 1, 19, 5, 15]),
        ("hýření", "10k6", [2, 4, 3, 2, 6, 2, 5, 2, 4, 5]),
        (42, "k20 + k12 + k100 + k4", [17, 7, 49, 4]),
    ],
)
def test_a_seed_keeps_its_dice(seed, expression, faces):
    rolls = api.answer("dice/roll", {"expression": expression, "seed": seed})["rolls"]
    assert [roll["face"] for roll in rolls] == faces


def test_a_seed_keeps_its_shuffle():
    assert new_context(seed="drak").shuffle("ABCDE", "shuffle") == list("BEACD")


def test_words_that_would_favor_low_faces_are_skipped():
    sides = 2**31 + 1
    digest = sha256(b"drak\0\0\0\0").digest()
    words = [int.from_bytes(digest[start : start + 4], "big") for start in range(0, 32, 4)]
    fair = [word + 1 for word in words if word < sides]
    assert 0 < len(fair) < 8
    generator = Generator("drak")
    assert [generator.face(sides) for _ in fair] == fair


def test_those_who_tie_again_roll_again_among_themselves():
    faces = [GivenFace(face) for face in (3, 5, 3, 2, 2, 1, 6)]
    assert new_context(faces=faces, faces_only=True).roll_off("abc", parse("1k6"), "tie") == list("bca")


def roll(expression, **request):
    return api.rest("dice/roll", {"expression": expression, **request})


def test_given_faces_go_first_and_leave_the_seed_at_its_start():
    rolls = roll("3k20", faces=[2], seed="drak").json["rolls"]
    assert [(die["face"], die["source"]) for die in rolls] == [(2, "GIVEN"), (14, "SEED"), (19, "SEED")]


def test_a_face_for_a_kind_of_die_waits_for_it_and_spare_faces_come_back():
    answer = roll("k20 + 2k6 + k%", faces=["k6:4", 18, "D8: 7", 2, "k6:5", "k%:100", 9]).json
    assert [die["face"] for die in answer["rolls"]] == [18, 4, 2, 100]
    assert answer["unusedFaces"] == ["k8:7", "k6:5", 9]
    assert answer["seed"] is None


@pytest.mark.parametrize(
    ("faces", "pointer"), [([3, 7], "/faces/1"), ([1, 1, "k4:5"], "/faces/2"), (["k6:0"], "/faces/0")]
)
def test_a_face_that_its_die_cannot_show_is_refused(faces, pointer):
    problem = roll("2k6", faces=faces).json
    assert (problem["status"], problem["code"], problem["errors"][0]["pointer"]) == (
        409,
        "IMPOSSIBLE_FACE",
        pointer,
    )


def test_faces_only_asks_for_the_next_die_even_with_a_seed():
    problem = roll("k20 + k6", faces=[11], facesOnly=True, seed="drak").json
    assert (problem["status"], problem["code"]) == (409, "FACE_NEEDED")
    assert problem["neededDie"] == {"sides": 6, "purpose": "roll", "actorId": None}


def test_rerolls_count_towards_the_dice_limit_as_they_happen():
    assert roll("1000k6", repeat=10, seed=1, explain=False).status == 200
    assert roll("1000k6ro1", repeat=10, seed=1).json["code"] == "TOO_MANY_DICE"
