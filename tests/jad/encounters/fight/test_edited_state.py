"""Stored state that was edited, and actions that make no sense: a clear refusal, or play goes on."""

import copy
from itertools import islice, product
from random import Random

import pytest

from schema.jad.encounters.encounter import Encounter, Phase
from schema.jad.encounters.operations import EncounterActRequest, EncounterChangeRequest
from service.core.shapes import members, shape_of
from tests.client import api
from tests.contract.variations import EFFORT, SEED, random_value, records_in
from tests.jad.encounters.cast import damage, play, random_move, weapon
from tests.jad.encounters.table import AUTO, Table, action, foe, hero, use
from tests.promises import assert_state_is_accepted_back

CLUB = weapon("club", 0, 6)


def edit(value, record, random, ids):
    """Gives a few fields other valid values. Each kind of record is as likely as any other to be edited."""
    for _ in range(random.choice([1, 1, 2, 4])):
        by_kind = {}
        for found, kind in records_in(value, shape_of(record)):
            by_kind.setdefault(kind, []).append(found)
        kind = random.choice([record, *by_kind])
        found, member = random.choice(by_kind[kind]), random.choice(list(members(kind).values()))
        if member.name not in ("encounter", "odds", "facesOnly"):
            found[member.name] = random_value(member.shape, random, ids, found.get(member.name))
    return value


def answered(operation, request, random):
    """The result, or None after a refusal that names its rule."""
    response = api.rest(f"jad/encounter-{operation}", {**request, "seed": str(random.random())})
    assert response.status in (200, 409, 422), (operation, request, response.json)
    if response.status != 200:
        assert response.json["errors"][0]["rule"]
        return None
    return response.json["result"]


@pytest.mark.parametrize("number", range(4 * EFFORT))
def test_an_edited_state_or_move_is_refused_or_played_on(number, memory_cap):
    random, played = Random(f"{SEED}/{number}"), 0
    for _, answer in islice(play(number), 0, 36, 2):
        result = answer["result"]
        state = result["encounter"]
        creatures = [one["creature"] for one in state["combatants"]]
        ids = [one["id"] for creature in creatures for one in (*[creature] * 5, *creature["actions"])]
        moves = [random_move(random, result["options"])] if result["options"] else []
        operation, request = random.choice(
            [
                *[("act", {"encounter": edit(copy.deepcopy(state), Encounter, random, ids), "moves": moves})]
                * 3,
                (
                    "act",
                    {
                        **edit({"moves": copy.deepcopy(moves)}, EncounterActRequest, random, ids),
                        "encounter": state,
                    },
                ),
                (
                    "change",
                    {
                        **edit({"changes": [{"id": ids[0]}]}, EncounterChangeRequest, random, ids),
                        "encounter": state,
                    },
                ),
            ]
        )
        result = answered(operation, request, random) or answered(
            "act", {"encounter": request["encounter"]}, random
        )
        if result:
            played += 1
            assert_state_is_accepted_back("jad/encounter-act", result)
            request = {"encounter": result["encounter"]}
            if result["options"]:
                answered("act", {**request, "moves": [random_move(random, result["options"])]}, random)
            answered(*random.choice([("end", request), ("view", {**request, "side": "a"})]), random)
    assert played


@pytest.mark.parametrize("phase", Phase)
def test_any_phase_with_any_turn_and_roster_is_refused_or_played_on(phase):
    random, played = Random(phase), 0
    fighters = [hero("a", CLUB), foe("x", CLUB, auto=True)]
    rosters = [fighters, [], [hero("a", status="DEAD"), foe("x"), foe("y", side="third")]]
    requests = [("act", {"moves": [AUTO]}), ("change", {"leaveIds": ["a"], "join": [hero("b")]})]
    for roster, turn, ordered, system, (operation, request) in product(
        rosters, [None, "a"], [False, True], ["STANDARD", "DICE"], requests
    ):
        order = [one["creature"]["id"] for one in roster] * ordered
        state = {"combatants": roster, "order": order, "phase": phase, "turnId": turn, "mountTurnId": turn}
        if result := answered(
            operation, {**request, "encounter": {**state, "rules": {"initiative": system}}}, random
        ):
            played += 1
            assert answered("act", {"encounter": result["encounter"]}, random)
    assert played


@pytest.mark.parametrize(
    ("edited", "rule"),
    [
        ({"order": ["a"]}, "jad.missing-from-order"),
        ({"order": ["a", "a", "x"]}, "request.repeated-id"),
        ({"order": ["a", "x", "y"]}, "request.unknown-id"),
        ({"turnId": "y"}, "request.unknown-id"),
        ({"combatants": [hero("a"), foe("a")]}, "request.repeated-id"),
        ({"combatants": [hero("a", armorClass=None), foe("x")]}, "request.needed"),
        ({"combatants": [hero("a", mountId="x"), foe("x", mountId="a")]}, "jad.mount-taken"),
        ({"combatants": [{**hero("a"), "readied": {"actionId": "axe"}}, foe("x")]}, "request.unknown-id"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_state_whose_parts_do_not_fit_is_refused(edited, rule):
    assert api.refusal("jad/encounter-act", {"encounter": Table(hero("a"), foe("x")).state | edited}) == rule


@pytest.mark.parametrize(
    ("actions", "rule"),
    [
        ([action("a", multiattack=[{"actionIds": ["a"]}])], "jad.not-part-of-multiattack"),
        (
            [
                action("a", multiattack=[{"actionIds": ["b"]}]),
                action("b", multiattack=[{"actionIds": ["a"]}]),
            ],
            "jad.not-part-of-multiattack",
        ),
        ([action("a", multiattack=[{"actionIds": ["b"]}])], "request.unknown-id"),
        ([action("a", resourceId="b")], "request.unknown-id"),
        ([CLUB, CLUB], "request.repeated-id"),
        ([action("a", trigger="HITS")], "jad.trigger-needs-reaction"),
        ([{**CLUB, "targets": "SELF"}], "jad.field-does-not-fit-action"),
        ([action("a", cost="FREE", trigger="LAIR", when=["MELEE"])], "jad.field-does-not-fit-action"),
        ([action("a", maneuver="DODGE", dash=True)], "jad.field-does-not-fit-action"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_actions_that_could_not_be_played_are_refused(actions, rule):
    assert api.refusal("jad/encounter-start", {"combatants": [hero("a", *actions)]}) == rule


@pytest.mark.parametrize("reactions", [1, 50])
def test_actions_that_react_to_each_other_without_end_are_refused(reactions):
    thorns = [
        action(f"thorn {number}", cost="FREE", trigger="DAMAGED", automatic=True, damage=damage(1))
        for number in range(reactions)
    ]
    table = Table(hero("a", action("prod", damage=damage(1)), *thorns), foe("x", *thorns))
    assert table.refusal(use("prod", "x")) == "jad.endless-reactions"


def test_a_fight_holds_100_combatants_and_no_more():
    crowd = [hero("a", CLUB, initiative=9), foe("x", count=99, initiative=5)]
    assert len(api.result("jad/encounter-start", {"combatants": crowd})["options"][0]["targetIds"]) == 99
    assert api.refusal("jad/encounter-start", {"combatants": [*crowd, foe("y")]}) == "jad.list-full"
