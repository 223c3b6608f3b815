"""Odds against arithmetic, icepool and brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from resolvers.engine import odds
from resolvers.engine.branching import TooManyWays
from service.core.registry import OPERATIONS
from service.core.shapes import members
from tests.client import api


def odds_of(operation, request, *paths):
    found = api.answer(operation, {"seed": "drak", **request, "odds": list(paths)})["odds"]
    assert [entry["field"] for entry in found] == list(paths)
    return found


def exact(entry):
    assert (entry["exact"], entry["samples"], entry["margin"]) == (True, None, None)
    return chances(entry)


def chances(entry):
    return {outcome["value"]: outcome["probability"] for outcome in entry["outcomes"]}


def of_die(die):
    return {value: float(die.probability(value)) for value in die}


@pytest.mark.parametrize(
    ("sway", "chance"), [({}, 11 / 20), ({"advantage": True}, 319 / 400), ({"disadvantage": True}, 121 / 400)]
)
def test_a_check(sway, chance):
    (success,) = odds_of("jad/check", {"modifier": 5, "dc": 15, **sway}, "success")
    assert exact(success) == {False: pytest.approx(1 - chance), True: chance}
    assert success["mean"] is None


def test_numbers_have_a_mean_and_terms_their_own_order():
    total, degree = odds_of("jad/check", {"dc": 10, "advantage": True, "bonusDice": "1k4"}, "total", "degree")
    expected = icepool.d20.highest(2) + icepool.d4
    assert exact(total) == of_die(expected)
    assert total["mean"] == float(expected.mean())
    assert list(exact(degree)) == ["DESPERATE_FAILURE", "FAILURE", "SUCCESS", "GREAT_SUCCESS"]


def test_an_attack_with_advantage_and_eight_dice_is_exact_within_a_thousand_runs(monkeypatch):
    runs = []
    run = odds.Question.run
    monkeypatch.setattr(odds.Question, "run", lambda *arguments: runs.append(1) or run(*arguments))
    target = {"armorClass": 15, "maxHitPoints": 16, "resistances": [{"type": "FIRE"}]}
    request = {
        "modifier": 5,
        "advantage": True,
        "damage": [{"amount": "8k6 + 3", "type": "FIRE"}],
        "target": target,
    }
    dealt, status = odds_of("jad/attack", request, "damageDealt", "target.status")

    def damage(natural):
        return 0 if natural < 10 else ((48 + icepool.d6 if natural == 20 else 8 @ icepool.d6) + 3) // 2

    expected = icepool.d20.highest(2).map(damage)
    assert exact(dealt) == of_die(expected)
    assert exact(status)["DYING"] == float(expected.probability(">=", 16))
    assert len(runs) <= 1000


def contest_odds(thief, guard, path="winner", **request):
    sides = [{"id": "thief", **thief}, {"id": "guard", **guard}]
    (found,) = odds_of("jad/contest", {"participants": sides, **request}, path)
    return exact(found)


def winners(lead):
    expected = {None: "==", "thief": ">", "guard": "<"}
    return {name: float(lead.probability(test, 0)) for name, test in expected.items()}


def test_a_contest_of_two():
    found = contest_odds({"modifier": 6, "advantage": True}, {"modifier": 4})
    assert found == winners(icepool.d20.highest(2) + 6 - icepool.d20 - 4)


def test_a_contest_stays_exact_with_every_kind_of_die_on_both_sides():
    side = {
        "creature": {"level": 17, "skills": [{"skill": "STEALTH"}]},
        "skill": "STEALTH",
        "proficiencyDie": True,
    }
    found = contest_odds(
        {**side, "advantage": True, "bonusDice": "1k12 + 1k4"},
        {**side, "disadvantage": True, "bonusDice": "2k6"},
    )
    thief = icepool.d20.highest(2) + icepool.d12 + icepool.d12 + icepool.d4
    assert found == winners(thief - (icepool.d20.lowest(2) + icepool.d12 + 2 @ icepool.d6))


@pytest.mark.parametrize(("part", "die"), [("natural", icepool.d20), ("bonus", icepool.d4)])
def test_the_parts_of_a_contestants_total_have_their_own_odds(part, die):
    assert contest_odds({"bonusDice": "1k4"}, {"total": 0}, f"standings.0.{part}") == of_die(die)


def test_a_reroll_in_a_contest_follows_only_a_roll_that_does_not_win():
    thief = {"bonusDice": "1k6", "creature": {"inspiration": 1}}
    found = contest_odds(thief, {"total": 25}, choices=[{"kind": "REROLL"}])
    lead = icepool.map(
        lambda first, bonus, second: (first if first + bonus > 25 else second) + bonus - 25,
        *(icepool.d20, icepool.d6, icepool.d20),
    )
    assert found == winners(lead)


def test_a_given_face_in_a_contest_leaves_the_other_dice_open():
    found = contest_odds({"bonusDice": "2k6"}, {"bonusDice": "2k6"}, faces=[12])
    assert found == winners(12 + 2 @ icepool.d6 - icepool.d20 - 2 @ icepool.d6)


def test_a_group_check_of_three_whole_characters():
    creature = {
        "level": 5,
        "abilities": {"dexterity": 14},
        "skills": [{"skill": skill} for skill in ("STEALTH", "ATHLETICS", "PERCEPTION", "INSIGHT")],
        "saves": ["DEXTERITY", "WISDOM"],
        "maxHitPoints": 38,
        "hitDice": [{"sides": 8, "total": 5}],
    }
    party = [{"id": name, "creature": creature, "skill": "STEALTH"} for name in "abc"]
    (success,) = odds_of("jad/group-check", {"members": party, "dc": 12}, "success")
    each = Fraction(14, 20)
    assert exact(success)[True] == float(each**3 + 3 * each**2 * (1 - each))


def test_odds_equal_the_answers_to_every_pair_of_faces():
    request = {
        "damage": [{"amount": "2k4kh1", "type": "COLD"}],
        "target": {"hitPoints": 3, "maxHitPoints": 9},
    }
    seen = Counter(
        api.result("jad/damage", {**request, "faces": faces})["target"]["hitPoints"]
        for faces in product(range(1, 5), repeat=2)
    )
    (left,) = odds_of("jad/damage", request, "target.hitPoints")
    assert exact(left) == {points: count / 16 for points, count in seen.items()}


def test_given_faces_stay_fixed():
    (natural,) = odds_of("jad/check", {"advantage": True, "faces": [18]}, "natural")
    assert exact(natural) == {18: 18 / 20, 19: 1 / 20, 20: 1 / 20}


def test_a_place_past_the_end_of_a_list_is_null():
    (second,) = odds_of("dice/roll", {"expression": "1k2ro1"}, "terms.0.dice.1.face")
    assert exact(second) == {None: 0.5, 1: 0.25, 2: 0.25}
    assert second["mean"] == 1.5


def test_unbounded_outcomes_are_sampled_the_same_for_every_seed_and_language():
    request = {"lifestyle": "POOR", "dc": 11}
    (success,) = odds_of("jad/carousing", request, "success")
    assert (success["exact"], success["samples"], success["margin"]) == (False, 2500, 0.0196)
    assert chances(success)[True] == pytest.approx(0.5, abs=success["margin"])
    assert odds_of("jad/carousing", {**request, "seed": "jiné", "lang": "CS"}, "success") == [success]


def test_sampled_odds_fall_within_their_margin_of_the_exact_ones(monkeypatch):
    request = {"modifier": 2, "dc": 14, "advantage": True, "bonusDice": "1k4"}
    truths = odds_of("jad/check", request, "degree", "total")

    def give_up(*_):
        raise TooManyWays

    monkeypatch.setattr(odds, "every_way", give_up)
    for truth, sampled in zip(truths, odds_of("jad/check", request, "degree", "total"), strict=True):
        assert not sampled["exact"]
        for value, chance in exact(truth).items():
            assert chances(sampled).get(value, 0) == pytest.approx(chance, abs=sampled["margin"])


def test_a_path_to_nothing_or_to_no_plain_value_lists_the_valid_ones():
    request = {**OPERATIONS["jad/damage"].example, "odds": ["target.staus", "damageDealt", "target", "parts"]}
    response = api.rest("jad/damage", request)
    assert response.status == 422
    assert [error["pointer"] for error in response.json["errors"]] == ["/odds/0", "/odds/2", "/odds/3"]
    assert "nearest is target.status" in response.json["detail"]
    assert "parts.0.dealt" in response.json["detail"]


def test_one_http_request_has_one_budget():
    item = {"operation": "dice/odds", "input": {"expression": "1k2000 + 1k2000"}}
    answers = api.post("/v1/batch", {"requests": [item] * 4}).json["answers"]
    assert [answer.get("code") for answer in answers] == [None, None, None, "TOO_COSTLY"]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_operation_has_odds_that_leave_its_roll_alone(operation, monkeypatch):
    monkeypatch.setattr(odds, "MAX_SAMPLES", odds.MIN_SAMPLES)
    monkeypatch.setattr(odds, "_SHARE_KEPT_FOR_SAMPLING", 1.02)
    entry = OPERATIONS[operation]
    path = first_path(entry.result)
    plain, asked = (api.answer(operation, {**entry.example, "odds": paths}) for paths in ([], [path]))
    (found,) = asked["odds"]
    assert {**asked, "odds": []} == plain
    assert sum(chances(found).values()) + found["refused"] == pytest.approx(1)


def first_path(record):
    name, member = next(iter(members(record).items()))
    shape = member.shape
    while shape.item:
        name, shape = f"{name}.0", shape.item
    return f"{name}.{first_path(shape.type)}" if shape.is_record else name


def test_a_clients_own_data_has_no_odds():
    request = {"target": {"maxHitPoints": 5, "data": [1]}, "amount": "1k4", "odds": ["target.data"]}
    problem = api.rest("jad/heal", request).json
    assert (problem["status"], problem["errors"][0]["rule"]) == (422, "request.odds-path")
