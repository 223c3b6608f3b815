"""Two ways to one rule of downtime give the same answer."""

import pytest

from tests.client import api

OWNER = {"id": "Jitka", "level": 5, "abilities": {"intelligence": 16}, "saves": ["CHARISMA"], "exhaustion": 1}


@pytest.mark.parametrize("scenes", [1, 3, 7])
@pytest.mark.parametrize(
    ("operation", "state", "request_"),
    [
        ("jad/network-build", "network", {}),
        ("jad/stronghold-build", "stronghold", {"type": "TOWER"}),
        ("jad/apprentice", "apprentice", {"apprentice": {}}),
        ("jad/downtime-scene", "project", {"project": {"scenesNeeded": 7}}),
    ],
)
def test_scenes_credited_at_once_build_what_scenes_played_one_by_one_do(operation, state, request_, scenes):
    played = request_
    for _ in range(scenes):
        played = {**request_, state: api.result(operation, played)[state]}
    credited = api.result(operation, {**request_, "creditedScenes": scenes})[state]
    for seat in played[state].get("seats", []):
        seat["scenesThisPeriod"] = 0
    assert credited == played[state]


@pytest.mark.parametrize("traits", [[], ["DEEP"]])
def test_the_save_for_secrecy_is_the_same_after_an_action_and_alone(traits):
    request = {"network": {"rating": 1, "traits": traits}, "challengeRating": 7, "creature": OWNER}
    alone = api.answer("jad/network-secrecy", {**request, "seed": "síť"})
    faces = [10, *(roll["face"] for roll in alone["rolls"])]
    after = api.result("jad/network-action", {**request, "secrecy": {}, "faces": faces})
    assert after["secrecy"].items() <= alone["result"].items()
    assert after["exposed"] == alone["result"]["exposed"]


@pytest.mark.parametrize("operation", ["jad/downtime-scene", "jad/network-build"])
def test_a_scene_is_rolled_as_a_plain_check_is(operation):
    request = {"creature": OWNER, "skill": "ARCANA", "bonusDice": "1k4", "dc": 14, "seed": "scéna"}
    assert api.result(operation, request)["check"].items() <= api.result("jad/check", request).items()
