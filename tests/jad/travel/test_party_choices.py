"""Inspiration and other decisions after the rolls of a journey, an expedition or a hardship."""

import pytest

from tests.client import api
from tests.promises import assert_holds

USES = ["REROLL", "PLUS_TWO", "FORCE_REROLL", "STAY_UP"]
HERO = {
    "id": "Radka",
    "level": 3,
    "armorClass": 12,
    "maxHitPoints": 20,
    "hitDice": [{"sides": 8, "total": 4}],
    "inspiration": 1,
    "variants": {"inspirationChoices": USES},
}
REROLL, PLUS_TWO, STAY_UP = {"kind": "REROLL"}, {"kind": "PLUS_TWO"}, {"kind": "STAY_UP"}
EXPEDITION = {
    "length": "MEDIUM",
    "dc": 12,
    "eventsLeft": 3,
    "party": [HERO],
    "roles": [{"role": role, "actorId": "Radka"} for role in ("GUARD", "LEADER")],
}
PREPARE = {
    "length": "MEDIUM",
    "party": [HERO, {"id": "Bořek"}],
    "preparers": [
        {"role": "PLANNER", "actorId": "Radka"},
        {"role": "QUARTERMASTER", "actorId": "Bořek"},
        {"role": "SCOUT", "actorId": "Radka"},
    ],
}
STORM = {"expedition": EXPEDITION, "event": "STORM"}
MARCH = {"route": [{"hexes": 9}], "run": True, "forcedMarch": True, "travelers": [{"creature": HERO}]}
HOURS = {"hours": 10, "travelers": [{"creature": HERO}]}
SCENE = {
    "party": [HERO],
    "encounter": {"pace": "SLOW", "stealthDc": 12},
    "trouble": {"dc": 12, "saveAbility": "DEXTERITY", "damage": [{"amount": "1k6", "type": "COLD"}]},
}
TRAP = {"severity": "NASTY", "targets": [{"creature": HERO}]}
FEVER = {"creature": HERO, "disease": {"name": "Zimnice", "dc": 12, "symptoms": {"hitPointLoss": "1k6"}}}
THIRST = {"creature": HERO, "days": [{"count": 2, "water": 0.5}]}
SEARCH = {"expedition": EXPEDITION, "interruption": {"approaches": [{"actorId": "Radka"}]}}
NEW_GOAL = {"expedition": EXPEDITION, "newGoal": {}}


def aimed(choice, index):
    return choice | {"checkIndex": index}


def traveler(**state):
    return {"travelers": [{"creature": state}]}


def trapped(**state):
    return {"targets": [{"creature": state}]}


def stormed(success, spent):
    return {"success": success, "expedition": {"party": [{"hitDice": [{"spent": spent}], "inspiration": 0}]}}


def ready(**degrees):
    return {"expedition": {"readiness": degrees}}


@pytest.mark.parametrize(
    ("operation", "sent", "faces", "choice", "expected"),
    [
        ("travel-day", MARCH, [3, 14], aimed(PLUS_TWO, 1), traveler(exhaustion=1, inspiration=0)),
        ("travel-day", MARCH, [3, 14], aimed(PLUS_TWO, 0), traveler(exhaustion=2, inspiration=0)),
        ("travel-day", MARCH, [3, 15, 12], REROLL, traveler(exhaustion=0, inspiration=0)),
        ("travel-speed", HOURS, [10, 9], PLUS_TWO, traveler(exhaustion=0, inspiration=0)),
        ("travel-scene", SCENE, [10, 2, 6], PLUS_TWO, {"unnoticed": True, "checks": [{}], "failedIds": []}),
        ("travel-scene", SCENE, [10, 2, 6, 12], aimed(REROLL, 1), {"unnoticed": False, "failedIds": []}),
        ("expedition-prepare", PREPARE, [1, 8, 10, 13, 13], PLUS_TWO, ready(planning="SUCCESS")),
        (
            "expedition-prepare",
            PREPARE,
            [1, 8, 10, 13, 13],
            aimed(PLUS_TWO, 2),
            ready(planning="FAILURE", scouting="GREAT_SUCCESS"),
        ),
        ("expedition-event", STORM, [3, 4, 12], REROLL, stormed(True, 0) | {"saves": []}),
        ("expedition-event", STORM, [3, 4, 12], aimed(REROLL, 1), stormed(False, 2)),
        ("expedition-event", STORM | {"verdict": "NEUTRAL"}, [3, 4, 12], REROLL, {"checks": [{"total": 12}]}),
        ("expedition-change", SEARCH, [10], PLUS_TWO, {"expedition": {"respite": {"longRest": True}}}),
        ("expedition-change", NEW_GOAL, [16, 16], PLUS_TWO, {"success": True, "expedition": {"delays": 0}}),
        ("hazard", TRAP, [2, 7, 10], REROLL, trapped(hitPoints=None, inspiration=0)),
        ("hazard", TRAP | {"onSuccess": "HALF"}, [8, 7], PLUS_TWO, trapped(hitPoints=17)),
        ("hazard", TRAP | {"roll": "ATTACK"}, [20, 7, 9, 4], {"kind": "FORCE_REROLL"}, trapped(hitPoints=16)),
        (
            "hazard",
            TRAP | {"damage": [{"amount": 25, "type": "FIRE"}]},
            [2],
            STAY_UP,
            trapped(hitPoints=2, status="CONSCIOUS"),
        ),
        ("disease", FEVER, [2, 6, 12], REROLL, {"infected": False, "creature": {"inspiration": 0}}),
        ("disease", FEVER, [2, 6, 11], REROLL, {"infected": True, "creature": {"hitPoints": 14}}),
        ("deprivation", THIRST, [2, 13], PLUS_TWO, {"exhaustionGained": 1}),
        ("fall", {"creature": HERO, "distance": 8}, [6] * 4, STAY_UP, {"creature": {"hitPoints": 2}}),
    ],
)
def test_a_choice_changes_the_outcome(operation, sent, faces, choice, expected):
    assert_holds(api.result(f"jad/{operation}", sent | {"faces": faces, "choices": [choice]}), expected)


@pytest.mark.parametrize(
    ("operation", "sent"),
    [
        ("travel-day", MARCH),
        ("travel-speed", HOURS | {"hours": 14}),
        ("travel-scene", SCENE | {"campfire": "CARD"}),
        ("expedition-prepare", PREPARE),
        ("expedition-event", {"expedition": EXPEDITION, "actorIds": ["Radka"], "ability": "WISDOM"}),
        ("expedition-change", SEARCH),
        ("expedition-change", NEW_GOAL),
        ("hazard", TRAP),
        ("hazard", TRAP | {"roll": "ATTACK", "severity": "DEADLY"}),
        ("disease", FEVER),
        ("deprivation", THIRST),
    ],
)
def test_an_open_choice_can_be_sent_back_and_moves_no_die(operation, sent):
    def faces(answer):
        return [(roll["purpose"], roll["face"]) for roll in answer["rolls"]]

    tried = 0
    for seed in "abcdefgh":
        declined = api.answer(f"jad/{operation}", sent | {"seed": seed})
        for choice in declined["result"]["choices"]:
            if choice["kind"] in USES:
                taken = api.answer(f"jad/{operation}", sent | {"seed": seed, "choices": [choice]})
                assert faces(taken)[: len(declined["rolls"])] == faces(declined)
                tried += 1
    assert tried


def test_a_failure_that_has_given_a_later_save_disadvantage_is_final():
    tired = MARCH | {"travelers": [{"creature": HERO | {"exhaustion": 2}}], "faces": [11, 3, 20]}
    result = api.result("jad/travel-day", tired)
    assert result["saves"][1]["mode"] == "DISADVANTAGE"
    assert {choice["checkIndex"] for choice in result["choices"]} == {1}


def test_inspiration_on_a_save_that_turns_out_needless_comes_back():
    expedition = EXPEDITION | {"party": [HERO | {"inspiration": 2}]}
    sent = STORM | {"expedition": expedition, "save": {"inspiration": ["ADVANTAGE"]}, "faces": [10, 1, 1]}
    result = api.result("jad/expedition-event", sent | {"choices": [PLUS_TWO]})
    assert result["expedition"]["party"][0]["inspiration"] == 1


def test_the_inspiration_of_an_arrival_cannot_be_spent_on_it():
    sent = {"expedition": EXPEDITION | {"eventsLeft": 0}, "faces": [2, 15], "choices": [REROLL]}
    result = api.result("jad/expedition-arrive", sent)
    assert (result["expedition"]["party"][0]["inspiration"], result["choices"]) == (1, [])


def test_a_member_may_add_to_the_partys_stealth():
    encounter = SCENE["encounter"] | {"approaches": [{"actorId": "Radka", "modifier": 10}]}
    assert api.result("jad/travel-scene", SCENE | {"encounter": encounter, "faces": [2]})["unnoticed"]


@pytest.mark.parametrize(
    ("goal", "state"),
    [
        ({"scouting": "GREAT_SUCCESS"}, {"looksAhead": 2}),
        ({"scouting": "DESPERATE_FAILURE"}, {"pursued": True, "eventsLeft": 4}),
        ({"supplies": "DESPERATE_FAILURE"}, {"exhaustionIn": 1}),
    ],
)
def test_a_preparation_that_a_new_goal_changes_has_all_its_effects(goal, state):
    result = api.result("jad/expedition-change", NEW_GOAL | {"newGoal": goal, "faces": [18, 18]})
    assert_holds(result["expedition"], state)


@pytest.mark.parametrize(
    ("path", "chances"),
    [
        ("expedition.readiness.planning", [4 / 20, 5 / 20, 5 / 20, 6 / 20]),
        ("preparations.2.degree", [1 - 0.8**2, 0.8**2 - 0.55**2, 0.55**2 - 0.3**2, 0.3**2]),
    ],
)
def test_the_odds_of_one_roles_degree_are_exact(path, chances):
    [odds] = api.answer("jad/expedition-prepare", PREPARE | {"odds": [path]})["odds"]
    assert odds["exact"]
    assert [one["probability"] for one in odds["outcomes"]] == pytest.approx(chances)
