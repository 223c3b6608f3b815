"""Simulated fights, against duels with a closed form and against the encounter's own operations."""

from random import Random

import pytest

from resolvers.jad.encounters.examples import FIGHT
from service.core.encoding import encode
from service.core.execution import RequestContext, resolve
from service.core.limits import RequestBudget
from service.core.registry import OPERATIONS
from tests.client import api
from tests.jad.encounters.cast import random_fight, weapon


def duelist(id, armor_class, initiative, **more):
    """One hit fells it, and it attacks at +0 for 1."""
    creature = {
        "id": id,
        "armorClass": armor_class,
        "maxHitPoints": 1,
        "actions": [weapon("pin", 0, 1)],
        **more,
    }
    return {"creature": creature, "side": id, "initiative": initiative}


# The first hits on 11 or more, which is 1/2, and the second on 16 or more, which is 1/4.
DUEL = [duelist("first", 16, 20), duelist("second", 11, 10)]


def simulate(**request):
    return api.result("jad/encounter-simulate", {"seed": "drak", **request})


@pytest.fixture(scope="module")
def duels():
    return simulate(combatants=DUEL, fights=2000)


def test_the_first_of_a_duel_wins_as_often_as_the_geometric_series_says(duels):
    first, second = duels["sides"]
    assert (duels["fights"], first["wins"] + second["wins"], duels["draws"]) == (2000, 2000, 0)
    assert first["chance"] == pytest.approx(0.5 / (1 - 0.5 * 0.75), abs=duels["margin"])
    assert duels["margin"] == pytest.approx(1.96 * (0.8 * 0.2 / 2000) ** 0.5, abs=0.002)


def test_a_duel_ends_in_each_round_with_the_same_chance(duels):
    shares = [row["fights"] / 2000 for row in duels["rounds"][:3]]
    assert shares == pytest.approx([0.625, 0.375 * 0.625, 0.375**2 * 0.625], abs=0.03)
    # A round has two turns, unless the first hits: 1.5 turns in each of 1.6 rounds.
    assert duels["turns"] / 2000 == pytest.approx(2.4, abs=0.12)


def test_whoever_is_left_alone_dies_as_often_as_three_failed_death_saves_come_first(duels):
    winner, loser = duels["combatants"]
    assert loser["drops"] == winner["damageDealt"] == loser["damageTaken"] == duels["sides"][0]["wins"]
    assert loser["deaths"] / loser["drops"] == pytest.approx(0.404875, abs=0.035)


def test_the_winners_give_first_aid_to_their_dying():
    medic = {
        "id": "medic",
        "armorClass": 10,
        "maxHitPoints": 9,
        "skills": [{"skill": "MEDICINE", "bonus": 20}],
    }
    fallen = {"id": "fallen", "armorClass": 10, "maxHitPoints": 9, "hitPoints": 0, "deathSaveFailures": 2}
    combatants = [{"creature": one, "side": "party", "initiative": 9} for one in (medic, fallen)]
    assert [one["deaths"] for one in simulate(combatants=combatants, fights=50)["combatants"]] == [0, 0]


def test_a_fight_that_nobody_can_win_is_a_draw():
    unhurt = [duelist(id, 10, 10, immunities=[{}]) for id in ("a", "b")]
    result = simulate(combatants=unhurt, rules={"maxRounds": 3}, fights=2)
    assert (result["draws"], result["turns"], result["rounds"]) == (2, 12, [{"rounds": 3, "fights": 2}])


def test_answers_for_parts_of_a_run_add_up_to_the_whole():
    whole = simulate(combatants=FIGHT, fights=5)
    parts = [
        simulate(combatants=FIGHT, fights=count, firstFight=first)
        for first, count in ((0, 2), (2, 1), (3, 2))
    ]
    assert sum(part["turns"] for part in parts) == whole["turns"]
    for place, one in enumerate(whole["combatants"]):
        for figure in ("drops", "deaths", "damageDealt", "damageTaken"):
            assert sum(part["combatants"][place][figure] for part in parts) == one[figure]


@pytest.mark.parametrize("number", range(8))
def test_a_simulated_fight_replays_from_its_faces_through_the_encounter(number):
    start = random_fight(Random(number))
    simulated = api.answer(
        "jad/encounter-simulate", {**start, "fights": 1, "firstFight": number, "seed": "drak"}
    )
    start["combatants"] = [{**one, "auto": True} for one in start["combatants"]]
    assert (
        api.answer("jad/encounter-start", {**start, "seed": f"drak/{number}"})["rolls"][:5]
        == simulated["rolls"][:5]
    )

    faces, steps = [roll["face"] for roll in simulated["rolls"]], []

    def play(operation, **request):
        nonlocal faces
        answer = api.rest(f"jad/encounter-{operation}", {**request, "faces": faces, "facesOnly": True}).json
        faces = answer["unusedFaces"]
        steps.extend(answer["steps"])
        return answer["result"]

    result = play("start", **start)
    while result["nextActorId"]:
        result = play("act", encounter=result["encounter"], moves=[{"kind": "AUTO"}])
    ended = play("end", encounter=result["encounter"], tendDying=True)
    assert faces == []
    assert steps[: len(simulated["steps"])] == simulated["steps"]
    assert [side["side"] for side in simulated["result"]["sides"] if side["wins"]] == [
        *filter(None, [result["winner"]])
    ]
    assert [one["deaths"] for one in simulated["result"]["combatants"]] == [
        one["status"] == "DEAD" for one in ended["creatures"]
    ]


def test_a_running_fight_is_simulated_from_where_it_stands_even_if_it_is_paused():
    parry = {
        "id": "parry",
        "name": "parry",
        "cost": "REACTION",
        "trigger": "ABOUT_TO_BE_HIT",
        "halvesDamage": True,
    }
    combatants = [{**DUEL[0], "auto": True}, duelist("second", 11, 10, actions=[parry])]
    paused = api.result("jad/encounter-start", {"combatants": combatants, "faces": [15]})
    assert paused["decision"]["kind"] == "ABOUT_TO_BE_HIT"
    result = simulate(encounter=paused["encounter"], fights=20)
    assert [side["wins"] for side in result["sides"]] == [20, 0]
    assert result["combatants"][0]["damageDealt"] == 20


def test_it_plays_as_many_fights_as_the_budget_allows_and_their_dice_are_not_counted():
    body = encode({"combatants": FIGHT, "fights": 1000, "seed": "drak"})
    budget = RequestBudget(dice=10, work_units=300_000)
    answer = resolve(OPERATIONS["jad/encounter-simulate"], body, RequestContext(budget=budget))
    assert 1 < answer.result.fights < 1000
    assert (answer.rolls, budget.dice) == ([], 10)
    assert answer.result.turns == simulate(combatants=FIGHT, fights=answer.result.fights)["turns"]


@pytest.mark.parametrize("given", [{"faces": [1]}, {"facesOnly": True}, {"odds": ["turns"]}])
def test_many_fights_take_no_faces_or_odds(given):
    assert (
        api.refusal("jad/encounter-simulate", {"combatants": DUEL, "fights": 2, **given})
        == "jad.only-in-one-fight"
    )
