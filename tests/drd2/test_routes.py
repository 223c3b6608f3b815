"""Two operations that reach one rule give the same answer."""

from itertools import product

import pytest

from tests.client import api
from tests.drd2.cast import CAPTAIN, TAS

SHARED = [
    "outcome",
    "total",
    "affectedIds",
    "counteractions",
    "consequences",
    "choices",
    "cannotPay",
    "ledger",
]
CAST = {"a": {"id": "a", "hero": TAS}, "b": {"id": "b", "enemy": CAPTAIN}, "x": {"id": "x"}}
CONFLICT = {"participants": list(CAST.values()), "fate": 6, "round": 1, "order": list(CAST)}
ACTION = {"skills": ["MELEE"], "effect": "RAISE_THREAT"}
DICE = [[one, one, other, other] for one, other in product((1, 4, 6), repeat=2)]


def assert_same_in_a_conflict(operation, request, target_ids, counteraction):
    turn = {"conflict": CONFLICT, "actorId": "a", **ACTION, "targetIds": target_ids}
    turn["counteractions"] = [{"actorId": "b", **counteraction}]
    request = {"attacker": {**CAST["a"], **ACTION}, "defenders": [{**CAST["b"], **counteraction}], **request}
    for faces in DICE:
        offered = api.result(operation, {**request, "faces": faces})["choices"]
        for choices in [[], *([choice] for choice in offered)]:
            alone = api.result(operation, {**request, "faces": faces, "choices": choices})
            within = api.result("drd2/conflict-action", {**turn, "faces": faces, "choices": choices})
            assert [alone[name] for name in SHARED] == [within[name] for name in SHARED]
            assert alone["fate"] == within["conflict"]["fate"]


@pytest.mark.parametrize("effect", ["RAISE_THREAT", "TAKE_OUT", "GIVE_EDGE"])
def test_a_contest_is_the_same_in_a_conflict(effect):
    assert_same_in_a_conflict("drd2/contest", {}, ["b"], {"attribute": "BODY", "effect": effect})


@pytest.mark.parametrize(
    "counteraction",
    [
        {"protects": "EVERYONE"},
        {"protects": "SELF", "effect": "TAKE_OUT"},
        {"protects": "TARGET", "targetId": "x"},
    ],
)
def test_an_area_action_is_the_same_in_a_conflict(counteraction):
    counteraction = {"attribute": "BODY", **counteraction}
    assert_same_in_a_conflict("drd2/area-action", {"idle": [CAST["x"]]}, ["b", "x"], counteraction)


@pytest.mark.parametrize("faces", [[3, 5], [4, 5]])
def test_a_cover_that_fails_is_as_good_as_none(faces):
    request = {"attacker": {"id": "a"}, "idle": [{"id": "x"}, {"id": "y"}]}
    cover = {"id": "b", "protects": "TARGET", "targetId": "x", "targeted": False}
    covered = api.result("drd2/area-action", {**request, "defenders": [cover], "faces": [*faces, 1, 1]})
    assert (
        covered["affectedIds"] == api.result("drd2/area-action", {**request, "faces": faces})["affectedIds"]
    )
