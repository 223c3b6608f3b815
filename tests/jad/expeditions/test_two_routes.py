"""Where a rule can be reached by two operations, both give the same."""

import pytest

from tests.client import api

HERO = {
    "id": "Radka",
    "abilities": {"constitution": 14, "dexterity": 12},
    "hitPoints": 7,
    "maxHitPoints": 40,
    "temporaryHitPoints": 2,
    "hitDice": [{"sides": 8, "total": 6, "spent": 4}],
    "spellSlots": [{"level": 1, "total": 4, "spent": 4}, {"level": 2, "total": 1, "spent": 1, "pact": True}],
    "exhaustion": 1,
}
EXPEDITION = {"length": "SHORT", "dc": 10, "eventsLeft": 1, "party": [HERO]}
OPEN = {"shortRest": True, "longRest": True}
CONDITIONS = [
    {},
    {"sourceOfLife": 2, "rules": {"onlyHitDice": True, "halfHitDice": True}},
    {"hours": 8, "rules": {"tempo": "DAY"}},
    {"poorSleep": True},
    {"interrupted": True},
]
PLACES = [{"hospital": True}, {"inField": True, "rules": {"weakerInField": True}}]


@pytest.mark.parametrize(
    ("long", "conditions"),
    [(False, one) for one in CONDITIONS] + [(True, one) for one in CONDITIONS + PLACES],
)
def test_a_member_of_an_expedition_rests_as_a_lone_creature_does(long, conditions):
    sent = conditions | {"seed": "drak"}
    alone = api.result(
        "jad/long-rest" if long else "jad/short-rest",
        sent | {"creature": HERO, "spendHitDice": 2, "respite": OPEN},
    )
    plans = [{"actorId": "Radka", "spendHitDice": 2}]
    party = api.result(
        "jad/expedition-rest",
        sent | {"expedition": EXPEDITION | {"respite": OPEN}, "longRest": long, "plans": plans},
    )
    assert party["expedition"]["party"] == [alone.pop("creature")]
    assert party["expedition"]["respite"] == alone.pop("respite")
    assert party["choices"] == alone.pop("choices")
    assert party["gains"] == [alone | {"actorId": "Radka"}]


@pytest.mark.parametrize("face", [1, 10, 11])
@pytest.mark.parametrize(
    "traits",
    [{}, {"immunities": [{"type": "POISON"}]}, {"resistances": [{}]}, {"variants": {"injuries": {}}}],
)
def test_trouble_on_the_way_harms_as_a_hazard_does(face, traits):
    harm = {"dc": 12, "damage": [{"amount": 6, "type": "POISON"}], "condition": "POISONED"}
    hero, trouble = HERO | traits, harm | {"saveAbility": "DEXTERITY"}
    scene = api.result("jad/travel-scene", {"party": [hero], "trouble": trouble, "faces": [face]})
    hazard = api.result("jad/hazard", harm | {"targets": [{"creature": hero}], "faces": [face]})
    assert scene["party"] == [hazard["targets"][0]["creature"]]


@pytest.mark.parametrize("events", [1, 2])
@pytest.mark.parametrize("scouting", ["DESPERATE_FAILURE", "GREAT_SUCCESS"])
@pytest.mark.parametrize(("planning", "over_dc"), [("FAILURE", -1), ("SUCCESS", 0), ("GREAT_SUCCESS", 5)])
def test_a_new_goal_is_planned_as_the_first_was(events, scouting, planning, over_dc):
    party, roles = [{"id": "Radka"}], [{"role": "LEADER", "actorId": "Radka"}]
    judged = {"planning": planning, "supplies": "SUCCESS", "scouting": scouting}
    prepared = api.result(
        "jad/expedition-prepare",
        {"length": "SHORT", "party": party, "roles": roles, "events": events, "judged": judged},
    )
    underway = EXPEDITION | {"party": party, "roles": roles, "eventsLeft": events}
    replanned = api.result(
        "jad/expedition-change",
        {"expedition": underway, "newGoal": {"scouting": scouting}, "faces": [10 + 2 * events + over_dc]},
    )
    assert replanned["expedition"] == prepared["expedition"]


SPENT = {"id": "Radka", "exhaustion": 5}
RIDING = [{"creature": SPENT, "mount": {"size": "LARGE"}}]


@pytest.mark.parametrize(
    ("operation", "sent"),
    [
        ("travel-cost", {"route": [{}], "travelers": RIDING}),
        ("travel-day", {"route": [{}], "travelers": RIDING}),
        ("travel-scene", {"party": [SPENT], "encounter": {}}),
        ("expedition-event", {"expedition": EXPEDITION | {"party": [SPENT], "aboard": True}}),
        *(
            ("travel-speed", {"conveyance": conveyance, "vesselSpeed": 1, "travelers": RIDING})
            for conveyance in ("FOOT", "MOUNT", "WAGON", "COACH", "VESSEL", "SWIMMING", "CLIMBING")
        ),
    ],
)
def test_nobody_travels_at_the_fifth_level_of_exhaustion(operation, sent):
    assert api.refusal(f"jad/{operation}", sent) == "jad.too-exhausted-to-travel"
