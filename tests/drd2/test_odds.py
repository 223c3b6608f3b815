"""The odds of every two-sided roll are exact. Two rolls of 2k6 are equal in 146 of 1,296 cases."""

import pytest

from tests.client import api

UNDER_NINE = 26 / 36
NOT_LOWER = (1296 + 146) / 2 / 1296
DUEL = {"attacker": {"id": "a"}, "defenders": [{"id": "b"}]}
PAIR = {"participants": [{"id": "a"}, {"id": "b"}]}
ON_TURN = {"conflict": {**PAIR, "round": 1, "order": ["a", "b"]}, "actorId": "a"}


@pytest.mark.parametrize(
    ("operation", "body", "field", "value", "chance"),
    [
        ("test", {}, "success", False, UNDER_NINE),
        ("test", {"choices": [{"kind": "PAY"}], "seed": "hýření"}, "paid", True, UNDER_NINE),
        ("contest", DUEL, "success", True, NOT_LOWER),
        ("contest", {**DUEL, "simultaneous": True}, "success", True, 1 / 2),
        (
            "contest",
            {**DUEL, "choices": [{"kind": "PAY", "actorId": "b"}], "seed": "hýření"},
            "outcome",
            "DRAW",
            NOT_LOWER,
        ),
        ("surprise", {"attacker": {"id": "a"}, "target": {"id": "b"}}, "success", True, 10 / 36 * UNDER_NINE),
        ("conflict-round", {"conflict": PAIR}, "nextActorId", "a", 1 / 2),
        ("conflict-action", {**ON_TURN, "counteractions": [{"actorId": "b"}]}, "success", True, NOT_LOWER),
    ],
)
def test_the_odds_are_those_of_arithmetic(operation, body, field, value, chance):
    (odds,) = api.answer(f"drd2/{operation}", {"seed": "drak", **body, "odds": [field]})["odds"]
    assert (odds["exact"], odds["refused"]) == (True, 0)
    chances = {outcome["value"]: outcome["probability"] for outcome in odds["outcomes"]}
    assert chances[value] == pytest.approx(chance)
