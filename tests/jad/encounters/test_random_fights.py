"""Fights played from `options` alone, with random creatures, rules and moves."""

import json
from random import Random

import pytest

from schema.jad.encounters.moves import DecisionKind
from tests.client import api
from tests.contract.variations import EFFORT, SEED
from tests.jad.encounters.cast import play, random_fight, random_move
from tests.promises import assert_state_is_accepted_back

each_fight = pytest.mark.parametrize("number", range(6 * EFFORT))


def spent_by(result):
    return {
        (one["creature"]["id"], resource["name"] or resource["id"]): resource["spent"]
        for one in result["encounter"]["combatants"]
        for resource in one["creature"]["resources"]
    }


@each_fight
def test_every_option_is_accepted_nothing_is_spent_twice_and_the_fight_ends(number):
    spent = {}
    for move, answer in play(number):
        result = answer["result"]
        assert result["movesPlayed"] == (move is not None)
        assert "jad.pause-dropped" not in [step["rule"] for step in answer["steps"]]
        assert bool(result["options"]) == (result["nextActorId"] is not None)
        for event in result["events"]:
            change = {"RESOURCE_SPENT": 1, "RESOURCE_REGAINED": -1}.get(event["kind"])
            if change:
                key = event["actorId"], event["name"]
                spent[key] = spent.get(key, 0) + change * event["amount"]
        assert spent_by(result) == dict.fromkeys(spent_by(result), 0) | spent
        hit_points = [one["creature"]["hitPoints"] for one in result["encounter"]["combatants"]]
        assert hit_points == [status["hitPoints"] for status in result["statuses"]]
    standing = {
        one["side"]
        for one, status in zip(result["encounter"]["combatants"], result["statuses"], strict=True)
        if status["standing"]
    }
    assert result["winner"] == (standing.pop() if len(standing) == 1 else None)
    assert result["winner"] or not standing or result["encounter"]["round"] == 7
    assert_state_is_accepted_back("jad/encounter-act", result)
    ended = api.result("jad/encounter-end", {"encounter": result["encounter"]})
    assert_state_is_accepted_back("jad/encounter-end", ended)


def leaving_decisions_to_tactics(random, options):
    kinds = [option["move"]["kind"] for option in options]
    return options[kinds.index("AUTO")]["move"] if "DECLINE" in kinds else random_move(random, options)


@each_fight
def test_a_paused_fight_ends_as_it_would_have_with_the_same_dice_and_decisions_and_no_pause(number):
    moves, faces, events, chosen = [], [], [], False
    for move, answer in play(number, leaving_decisions_to_tactics):
        moves += [move] * chosen
        faces += [roll["face"] for roll in answer["rolls"]]
        events += answer["result"]["events"]
        chosen = not (answer["result"]["decision"] or answer["result"]["encounter"]["halted"])

    start = random_fight(Random(f"{SEED}{number}"))
    for one in start["combatants"]:
        one["standingAnswers"] = [{"decision": kind, "move": {"kind": "AUTO"}} for kind in DecisionKind]
    result, unpaused_events = None, []
    while result is None or result["nextActorId"]:
        operation, request = "jad/encounter-start", start
        if result:
            # A round in which nobody is asked stops the fight, which a pause would have prevented.
            move = {"kind": "AUTO"} if result["encounter"]["halted"] else moves.pop(0)
            operation, request = "jad/encounter-act", {"encounter": result["encounter"], "moves": [move]}
        unpaused = api.rest(operation, {**request, "faces": faces, "facesOnly": True}).json
        result, faces = unpaused["result"], unpaused["unusedFaces"]
        assert result["decision"] is None
        unpaused_events += result["events"]
    assert faces == []
    assert unpaused_events == events
    assert creatures_in(result) == creatures_in(answer["result"])


def creatures_in(result):
    return [one["creature"] for one in result["encounter"]["combatants"]]


@each_fight
def test_a_view_leaks_nothing_that_it_should_hide(number):
    for count, (_, answer) in enumerate(play(number)):
        result = answer["result"]
        combatants = result["encounter"]["combatants"]
        side = "ab"[count % 2]
        view = api.result(
            "jad/encounter-view",
            {**{key: result[key] for key in ("encounter", "events", "options")}, "side": side},
        )
        own = [one["creature"] for one in combatants if one["side"] == side]
        foes = [one["creature"] for one in combatants if one["side"] != side]
        own_ids, words = {one["id"] for one in own}, strings_in(view)
        hidden = {
            foe["id"]
            for foe in foes
            if foe["status"] != "DEAD" and any(e["kind"] == "HIDDEN" for e in foe["effects"])
        }
        assert not hidden & words
        secrets = {
            text
            for foe in foes
            for part in (*foe["actions"], *foe["resources"])
            for text in (part["id"], part["name"])
        }
        assert not (secrets - strings_in(own) - {None}) & words
        assert "hoard" not in words or "legend" in own_ids
        assert {one["id"] for one in view["combatants"] if one["creature"]} == own_ids
        assert {status["id"] for status in view["statuses"]} == own_ids
        assert {option["move"]["actorId"] for option in view["options"]} <= own_ids
        for event in view["events"]:
            if event["kind"] in ("DAMAGE", "HEALING", "TEMPORARY_HIT_POINTS"):
                assert event["amount"] is None or event["targetId"] in own_ids
            elif event["kind"] != "ROUND_STARTED" and event["actorId"] not in own_ids:
                assert event["amount"] is None
            assert event["against"] is None or (event["kind"] == "ATTACK" and event["targetId"] in own_ids)
        for one in view["combatants"]:
            for effect in one["creature"]["effects"] if one["creature"] else ():
                assert effect["sourceId"] in own_ids or (effect["save"], effect["escapeDc"]) == (None, None)
        if count == 40:
            break


def strings_in(value):
    found = set()

    def collect(pairs):
        found.update(
            item
            for _, held in pairs
            for item in (held if isinstance(held, list) else [held])
            if isinstance(item, str)
        )

    json.loads(json.dumps({"all": value}), object_pairs_hook=collect)
    return found
