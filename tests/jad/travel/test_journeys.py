"""The book's example of movement points, sentence by sentence, and journeys played out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.client import api
from tests.promises import assert_holds

HARD_HEX = [{"hexes": 1, "difficult": True}]
TWO_HARD_HEXES = [{"hexes": 2, "difficult": True}]
RIDER = {"creature": {"id": "rider"}, "mount": {"id": "horse", "size": "LARGE"}}


def cost(pace, route=HARD_HEX, **more):
    return api.result("jad/travel-cost", {"pace": pace, "load": "MEDIUM", "route": route, **more})


def day(pace, after=None, route=HARD_HEX, **more):
    state = {key: after[key] for key in ("route", "progress")} if after else {"route": route}
    return api.result("jad/travel-day", {"pace": pace, "load": "MEDIUM", **state, **more})


def test_a_slow_pace_gives_three_points_a_day():
    assert cost("SLOW")["pointsPerDay"] == 3


def test_a_hard_hex_under_a_medium_load_costs_seven_and_ends_early_on_the_third_day():
    assert_holds(cost("SLOW"), {"totalCost": 7, "arrivalDay": 3, "lastDayPoints": 1})


def test_the_two_points_left_that_day_go_into_the_next_hex():
    third = day("SLOW", day("SLOW", day("SLOW", route=TWO_HARD_HEXES)))
    assert_holds(third, {"hexesCrossed": 1, "progress": 2, "route": HARD_HEX})


def test_the_second_hex_ends_two_thirds_through_the_fifth_day():
    assert_holds(cost("SLOW", TWO_HARD_HEXES), {"arrivalDay": 5, "lastDayPoints": 2})


def test_a_normal_pace_on_the_second_day_arrives_as_it_ends_but_cannot_sneak():
    assert_holds(day("NORMAL", day("SLOW")), {"arrived": True, "pointsLeft": 0, "stealthAllowed": False})


def test_a_party_that_keeps_sneaking_does_not_arrive_on_the_second_day():
    assert_holds(day("SLOW", day("SLOW")), {"arrived": False, "progress": 6})


def test_a_forced_march_brings_it_there_that_night_at_the_risk_of_fatigue():
    expected = {"arrived": True, "pointsLeft": 0, "stealthAllowed": True, "fatigueDcs": [12]}
    assert_holds(day("SLOW", day("SLOW"), forcedMarch=True), expected)


@pytest.mark.parametrize(("load", "points"), [("MEDIUM", 2), ("HEAVY", 3)])
def test_a_fast_pace_arrives_in_the_middle_of_the_second_day_under_any_load(load, points):
    assert_holds(cost("FAST", load=load), {"arrivalDay": 2, "lastDayPoints": points})


def test_riding_fast_on_a_forced_march_arrives_on_the_first_night_and_costs_the_mounts_two_saves():
    result = day("FAST", run=True, forcedMarch=True, travelers=[RIDER], faces=[12, 15])
    saves = [{"actorId": "horse", "dc": 12}, {"actorId": "horse", "dc": 15}]
    assert_holds(result, {"arrived": True, "pointsLeft": 0, "saves": saves})


def test_each_time_a_mount_fails_its_rider_faces_fatigue_too():
    result = day("FAST", run=True, forcedMarch=True, travelers=[RIDER], faces=[11, 12, 14, 14])
    rolled = [(save["actorId"], save["dc"]) for save in result["saves"]]
    assert rolled == [("horse", 12), ("rider", 12), ("horse", 15), ("rider", 15)]
    assert_holds(result["travelers"], [{"creature": {"exhaustion": 1}, "mount": {"exhaustion": 2}}])


def test_a_slow_day_covers_three_sevenths_of_such_a_hex():
    assert cost("SLOW")["legs"][0]["hexesPerDay"] == pytest.approx(3 / 7)


def test_a_route_holds_a_thousand_legs():
    route = [{"hexes": 10_000, "difficult": place % 2 == 0} for place in range(1_000)]
    assert cost("NORMAL", route)["totalCost"] == 500 * 10_000 * (7 + 4)
    assert len(day("NORMAL", route=route)["route"]) == 1_000


@given(
    st.sampled_from(["SLOW", "NORMAL", "FAST"]),
    st.lists(
        st.fixed_dictionaries({"hexes": st.integers(1, 2), "difficult": st.booleans()}),
        min_size=1,
        max_size=3,
    ),
)
def test_playing_a_route_day_by_day_arrives_when_its_plan_says(pace, route):
    plan, today = cost(pace, route), {"route": route, "progress": 0, "arrived": False}
    for _ in range(plan["arrivalDay"]):
        assert not today["arrived"]
        today = day(pace, today)
    assert_holds(today, {"arrived": True, "pointsLeft": plan["pointsLeft"]})
