"""An option of a journey, an expedition or a hardship that can have no effect is explained by a step."""

import copy

import pytest

from tests.client import api

HERO = {"id": "Radka", "armorClass": 12, "maxHitPoints": 20}
BY_HERO = [{"actorId": "Radka", "modifier": 2}]
EXPEDITION = {
    "length": "MEDIUM",
    "dc": 12,
    "eventsLeft": 3,
    "stopsLeft": 1,
    "party": [HERO, {"id": "Bořek"}],
    "roles": [{"role": "LEADER", "actorId": "Radka"}],
    "respite": {"shortRest": True, "longRest": True},
}
TRAP = {"severity": "NASTY", "targets": [{"creature": HERO}]}
DART = TRAP | {"roll": "ATTACK"}
SHIP = {"conveyance": "VESSEL", "vesselSpeed": 2, "travelers": [{"creature": HERO}]}
TROUBLE = {"party": [HERO], "trouble": {"dc": 12, "saveAbility": "DEXTERITY"}}
STOP = {"expedition": EXPEDITION, "stop": {}}
QUARREL = {"expedition": EXPEDITION, "event": "QUARREL"}
UNPREPARED = {"length": "SHORT", "party": [HERO], "events": 2, "unprepared": True}
FEVER = {"name": "Zimnice", "dc": 12}
ILL = {"effects": [{"kind": "DISEASE", "name": "Zimnice"}]}

IGNORED = [
    ("hazard", DART, "targets.0.advantage", True),
    ("hazard", DART, "targets.0.modifier", 5),
    ("hazard", DART, "targets.0.bonusDice", "1k4"),
    ("hazard", DART, "targets.0.inspiration", ["ADVANTAGE"]),
    ("hazard", DART, "dc", 0),
    ("hazard", TRAP, "skill", "ACROBATICS"),
    ("hazard", TRAP, "attackBonus", 9),
    ("hazard", TRAP | {"damage": [{"amount": 3, "type": "FIRE"}]}, "damageType", "COLD"),
    ("hazard", TRAP | {"damage": []}, "onSuccess", "HALF"),
    ("hazard", {"dc": 12}, "level", 9),
    ("hazard", {"dc": 12}, "condition", "PRONE"),
    ("hazard", TRAP | {"targets": [{"unresisting": True}]}, "targets.0.careful", True),
    ("travel-cost", {"route": [{}], "travelers": [{"creature": HERO}]}, "travelers.0.save", {"modifier": 1}),
    ("travel-speed", SHIP, "pace", "FAST"),
    ("travel-speed", SHIP, "difficult", True),
    ("travel-speed", SHIP, "ownSpeed", True),
    ("travel-speed", {}, "vesselSpeed", 3),
    ("travel-scene", TROUBLE, "trouble.skill", "ATHLETICS"),
    ("travel-scene", TROUBLE, "trouble.until", "LONG_REST"),
    ("travel-scene", {"party": [HERO], "encounter": {}}, "encounter.approaches", BY_HERO),
    ("travel-scene", {"party": [HERO], "risk": {"chance": 50}}, "risk.dc", 12),
    ("expedition-prepare", UNPREPARED, "temper", "WILD"),
    ("expedition-prepare", UNPREPARED, "preparationDays", 30),
    ("expedition-event", STOP, "event", "STORM"),
    ("expedition-event", STOP, "actorIds", ["Radka"]),
    ("expedition-event", QUARREL, "role", "GUARD"),
    ("expedition-event", QUARREL, "actorIds", ["Bořek"]),
    ("expedition-event", QUARREL, "approaches", [{"actorId": "Bořek", "modifier": 2}]),
    ("expedition-event", QUARREL, "ability", "STRENGTH"),
    ("expedition-event", QUARREL, "save", {"dc": 20}),
    ("expedition-event", QUARREL, "targetIds", ["Bořek"]),
    ("expedition-event", QUARREL, "nextEvent", "HUNT"),
    ("expedition-event", QUARREL | {"choices": [{"kind": "CONSEQUENCE"}]}, "choices.0.amount", 2),
    ("expedition-change", {"expedition": EXPEDITION, "interruption": {"found": True}}, "interruption.dc", 5),
    ("expedition-change", {"expedition": EXPEDITION, "abandonment": {"kind": "STAY"}}, "abandonment.dc", 5),
    ("expedition-rest", {"expedition": EXPEDITION, "rules": {}}, "rules.tempo", "WEEK"),
    ("expedition-rest", {"expedition": EXPEDITION, "rules": {}}, "rules.oneShortRestADay", True),
    ("expedition-rest", {"expedition": EXPEDITION}, "inField", True),
    ("short-rest", {"creature": HERO}, "poorSleep", True),
    ("short-rest", {"creature": HERO}, "restedToday", True),
    ("long-rest", {"creature": HERO}, "inField", True),
    ("long-rest", {"creature": HERO}, "slots", [1]),
    ("disease", {"creature": ILL, "disease": FEVER, "occasion": "REMEDY"}, "advantage", True),
    ("deprivation", {"creature": HERO, "days": [{"water": 0}]}, "modifier", 3),
    ("suffocation", {"creature": HERO, "rule": "MINUTES"}, "multiplier", 2),
    ("suffocation", {"creature": HERO, "withoutWarning": True}, "rule", "MINUTES"),
    ("visibility", {}, "noisy", True),
    ("visibility", {}, "observerLight", "DAYLIGHT"),
]


def with_field(request, path, value):
    changed = record = copy.deepcopy(request)
    *parents, field = path.split(".")
    for key in parents:
        record = record[int(key) if key.isdigit() else key]
    record[field] = value
    return changed


def notes(answer):
    return [step["text"] for step in answer["steps"] if step["rule"] == "jad.field-ignored"]


@pytest.mark.parametrize(("operation", "sent", "path", "value"), IGNORED)
def test_the_option_changes_nothing_and_a_step_says_so(operation, sent, path, value):
    sent = sent | {"seed": "drak"}
    plain = api.answer(f"jad/{operation}", sent)
    changed = api.answer(f"jad/{operation}", with_field(sent, path, value))
    assert notes(plain) == []
    [note] = notes(changed)
    assert f"{path.rpartition('.')[2]} has no effect" in note
    assert changed["rolls"] == plain["rolls"]
    # The travelers come back as they were sent.
    assert changed["result"] | {"travelers": None} == plain["result"] | {"travelers": None}
