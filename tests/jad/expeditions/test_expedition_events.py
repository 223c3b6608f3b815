"""Every row of the table of events: who rolls on what, and each thing that may come of it."""

import pytest

from tests.client import api
from tests.promises import assert_holds

# Each ability has a modifier of its own, so a roll's bonus tells which was used.
BONUS = {"STRENGTH": 0, "DEXTERITY": 1, "CONSTITUTION": 2, "INTELLIGENCE": 3, "WISDOM": 4, "CHARISMA": 5}
ROLES = ["LEADER", "PATHFINDER", "HUNTER", "GUARD"]
EXPEDITION = {
    "length": "LONG",
    "dc": 15,
    "eventsLeft": 5,
    "exhaustionIn": 4,
    "roles": [{"role": role, "actorId": role} for role in ROLES],
    "party": [
        {
            "id": role,
            "abilities": {ability.lower(): 10 + 2 * bonus for ability, bonus in BONUS.items()},
            "hitPoints": 10,
            "maxHitPoints": 30,
            "hitDice": [{"sides": 8, "total": 10, "spent": 6}],
            "exhaustion": 1,
        }
        for role in ROLES
    ],
}
ROWS = [
    ("TRAVELERS", "LEADER", "CHARISMA", "ENCOUNTER"),
    ("QUARREL", "LEADER", "CHARISMA", "ENCOUNTER"),
    ("REFUGE", "LEADER", "INTELLIGENCE", "ENCOUNTER"),
    ("BAD_INFORMATION", "LEADER", "INTELLIGENCE", "ENVIRONMENT"),
    ("FINDING_THE_WAY", "PATHFINDER", "INTELLIGENCE", "ENVIRONMENT"),
    ("CAMPSITE", "PATHFINDER", "INTELLIGENCE", "ENCOUNTER"),
    ("OBSTACLE", "PATHFINDER", "STRENGTH", "ENVIRONMENT"),
    ("RISKY_LOOKOUT", "PATHFINDER", "STRENGTH", "ENCOUNTER"),
    ("HUNT", "HUNTER", "WISDOM", "ENVIRONMENT"),
    ("HERBS_AND_MUSHROOMS", "HUNTER", "WISDOM", "ENVIRONMENT"),
    ("WONDROUS_PLACE", "HUNTER", "DEXTERITY", "ENCOUNTER"),
    ("PREDATOR", "HUNTER", "DEXTERITY", "ENCOUNTER"),
    ("AMBUSH", "GUARD", "WISDOM", "ENCOUNTER"),
    ("STORM", "GUARD", "WISDOM", "ENVIRONMENT"),
    ("NIGHT_INTRUDER", "GUARD", "CONSTITUTION", "ENCOUNTER"),
    ("FUMES_AND_CURSES", "GUARD", "CONSTITUTION", "ENVIRONMENT"),
    ("PEOPLE_IN_NEED", None, None, "ENCOUNTER"),
    ("NATURAL_HAZARD", None, None, "ENVIRONMENT"),
    ("PLANAR_BORDER", None, None, "ENVIRONMENT"),
    ("MONSTER", None, None, "ENCOUNTER"),
]

# What an event leaves when its consequence is only for the table to narrate.
MEMBER = {"hitPoints": 10, "hitDice": [{"spent": 6}], "exhaustion": 1, "effects": [], "inspiration": 0}
UNTOUCHED = {
    "eventsLeft": 4,
    "exhaustionIn": 3,
    "delays": 0,
    "edges": [],
    "nextEvent": None,
    "respite": {"shortRest": True, "longRest": False},
    "party": [MEMBER] * 4,
}
LEADER_FAILS = [1, 20, 20, 20]


def only(role, **changed):
    return {"party": [MEMBER | changed if one == role else MEMBER for one in ROLES]}


def everyone(**changed):
    return {"party": [MEMBER | changed] * 4}


def spent(count):
    return {"hitDice": [{"spent": count}]}


def condition(name, until):
    return only("LEADER", effects=[{"condition": name, "until": until}])


LONG_REST = {"respite": {"shortRest": True, "longRest": True}}
DISASTER = {"party": [MEMBER | spent(10)] + [MEMBER | spent(8)] * 3}
CLAWS = {"damage": [{"amount": "1k6", "type": "SLASHING"}]}

# The event's face, its consequence, what the game master adds, the further dice, and what changes.
FAILURES = [
    (1, "FALSE_NEWS", None, [], {"edges": ["FALSE_NEWS"]}),
    (1, "FIGHT", {}, [], {}),
    (1, "SUPPLIES_LOST", {"amount": 2}, [], {"exhaustionIn": 1}),
    (2, "DISCORD", None, [], {"edges": ["DISCORD"]}),
    (3, "NO_SHORT_REST", None, [], {"respite": {"shortRest": False, "longRest": False}}),
    (4, "DETOUR", None, [], {"eventsLeft": 5, "delays": 1}),
    (5, "LOST_WAY", None, LEADER_FAILS, {"delays": 1, **only("LEADER", exhaustion=2)}),
    (6, "COMMON_COLD", None, LEADER_FAILS, only("LEADER", effects=[{"kind": "DISEASE"}])),
    (7, "GEAR_LOST", None, [], {"edges": ["GEAR_LOST"]}),
    (8, "FALL", None, [13], only("PATHFINDER", **spent(8))),
    (8, "FALL", None, [14], {}),
    (9, "EMPTY_STOMACHS", None, [12, 13, 13, 13], only("LEADER", exhaustion=2)),
    (10, "SICKENED", None, LEADER_FAILS, only("LEADER", **spent(8))),
    (10, "SICKENED", {"amount": 1}, LEADER_FAILS, only("LEADER", **spent(7))),
    (10, "POISONED", {"until": "LONG_REST"}, LEADER_FAILS, condition("POISONED", "LONG_REST")),
    (11, "UNDEAD", None, [], {}),
    (11, "CURSE", {"name": "Smůla"}, [], everyone(effects=[{"kind": "CURSE", "name": "Smůla"}])),
    (12, "CORNERED", None, [], {}),
    (12, "MAULED", CLAWS, [4], only("HUNTER", hitPoints=6)),
    (13, "TRAPPED", None, [], {}),
    (14, "DISASTER", None, LEADER_FAILS, DISASTER),
    (15, "SUPPLIES_LOST", None, [], {"exhaustionIn": 2}),
    (15, "GEAR_RUINED", {}, [], {"edges": ["GEAR_RUINED"]}),
    (16, "POISONED", None, LEADER_FAILS, condition("POISONED", "SHORT_REST")),
    (16, "ASLEEP", {}, LEADER_FAILS, condition("UNCONSCIOUS", "SCENE_END")),
    (17, "BAD_NAME", None, [], {}),
    (18, "DISASTER", None, LEADER_FAILS, DISASTER),
    (19, "OTHERWORLDLY_WRATH", None, [], {}),
    (20, "CAUGHT_UNAWARES", None, [], {}),
]
SUCCESSES = [
    (1, "TRADE", None, [], {}),
    (2, "CONCORD", None, [], {"edges": ["CONCORD"]}),
    (3, "LONG_REST", None, [], LONG_REST),
    (4, "EASY_GOING", None, [], {"exhaustionIn": 4}),
    (5, "SHORTCUT", None, [], {"eventsLeft": 3}),
    (6, "LONG_REST", None, [], LONG_REST),
    (7, "SALVAGE", None, [], {}),
    (8, "FORESIGHT", None, [14], {"nextEvent": "STORM", "foreseen": True}),
    (9, "FEAST", None, [], everyone(exhaustion=0)),
    (10, "HIT_POINTS_RESTORED", None, [], everyone(hitPoints=30)),
    (10, "HIT_DICE_RESTORED", {}, [], everyone(**spent(1))),
    (11, "BLESSING", None, [], {}),
    (12, "TROPHY", None, [], {}),
    (13, "FOREWARNED", None, [], {}),
    (14, "REVELATION", None, [], {}),
    (15, "LOOT", None, [], {}),
    (16, "FOREWARNED", None, [], {}),
    (17, "GOOD_NAME", None, [], {}),
    (17, "INSPIRATION", {}, [], everyone(inspiration=1)),
    (18, "TREASURE", None, [], {}),
    (19, "OTHERWORLDLY_FAVOR", None, [], {}),
    (20, "FOREWARNED", None, [], {}),
]


def play(faces, **more):
    request = {
        "expedition": EXPEDITION,
        "actorIds": ["GUARD"],
        "ability": "DEXTERITY",
        "faces": faces,
        **more,
    }
    return api.result("jad/expedition-event", {**request, "facesOnly": True})


@pytest.mark.parametrize(("face", "row"), list(enumerate(ROWS, 1)), ids=[row[0] for row in ROWS])
def test_an_event_falls_to_its_role_and_ability(face, row):
    code, role, ability, kind = row
    result = play([face, 10], verdict="NEUTRAL")
    assert_holds(result["event"], {"code": code, "role": role, "ability": ability, "type": kind})
    roll = {"actorId": role or "GUARD", "bonus": BONUS[ability or "DEXTERITY"], "dc": 15}
    assert_holds(result["checks"], [roll])


@pytest.mark.parametrize(
    ("roll", "face", "consequence", "choice", "dice", "changed"),
    [
        pytest.param(roll, *case, id=f"{ROWS[case[0] - 1][0]}-{case[1]}")
        for roll, cases in ((1, FAILURES), (20, SUCCESSES))
        for case in cases
    ],
)
def test_an_event_brings_its_consequence_and_nothing_else(roll, face, consequence, choice, dice, changed):
    result = play(
        [face, roll, *dice],
        choices=[] if choice is None else [{"kind": "CONSEQUENCE", "consequence": consequence, **choice}],
    )
    assert_holds(result, {"success": roll == 20, "consequence": {"code": consequence}})
    assert_holds(result["expedition"], UNTOUCHED | changed)


def test_no_consequence_in_the_table_goes_untested():
    rows = api.get("/v1/jad/tables/expedition-events").json["rows"]
    for column, cases in (("onFailure", FAILURES), ("onSuccess", SUCCESSES)):
        assert {(row["face"], code) for row in rows for code in row[column]} == {case[:2] for case in cases}


def test_a_shortcut_after_the_last_event_is_not_promised():
    roles = [{"role": "PATHFINDER", "actorId": "a"}]
    expedition = {"length": "SHORT", "dc": 10, "eventsLeft": 1, "party": [{"id": "a"}], "roles": roles}
    sent = {"expedition": expedition, "event": "FINDING_THE_WAY", "faces": [15]}
    told = {step["rule"]: step["text"] for step in api.answer("jad/expedition-event", sent)["steps"]}
    assert told["jad.event-consequence"].endswith("But no event is left, so nothing changes.")
