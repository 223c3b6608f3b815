"""A large fight goes round, and state that could not come back is not handed out."""

import pytest

from resolvers.jad.encounters.examples import FIGHT
from service.core import limits
from service.core.encoding import encode
from tests.client import api
from tests.jad.monsters.samples import SWAMP_WYRM

pytestmark = pytest.mark.usefixtures("memory_cap")

COMPACT = {"prefer": "compact"}
EFFECTS = [{"kind": "CONDITION", "condition": "DEAFENED", "sourceId": f"foe {n}"} for n in range(10)]
MOVE = {"moves": [{"kind": "AUTO"}], "seed": 1}
AS_JSON = """query ($input: JadEncounterActRequest!) {
    jad { encounterAct(input: $input) { result { encounter { json } } } }
}"""


def two_sides(creature):
    return [{"side": side, "count": 50, "creature": creature} for side in "ab"]


def post(path, request, headers=None):
    """Without spaces or escapes, as the service itself writes JSON."""
    return api.post(path, encode(request), headers=headers).json


def fault_of(problem):
    return problem["status"], problem["errors"][0]["rule"], problem["errors"][0]["pointer"]


def test_a_hundred_legendary_monsters_with_ten_effects_each_go_round_on_every_transport():
    wyrm = api.result("jad/stat-block", {"text": SWAMP_WYRM})["creature"]
    start = {"combatants": two_sides({**wyrm, "effects": wyrm["effects"] + EFFECTS}), "seed": 1}
    act = {**MOVE, "encounter": post("/v1/jad/encounter-start", start)["result"]["encounter"]}
    assert len(encode(act)) > 0.75 * limits.MAX_BODY

    played = post("/v1/jad/encounter-act", act, COMPACT)["result"]["encounter"]
    reply = post("/graphql", {"query": AS_JSON, "variables": {"input": act}})
    assert reply["data"]["jad"]["encounterAct"]["result"]["encounter"]["json"] == played

    use = [{"from": "/0/result/encounter", "to": "/encounter"}]
    items = [
        {"operation": "jad/encounter-act", "input": {"encounter": played}},
        {"operation": "jad/encounter-act", "input": MOVE, "use": use},
    ]
    assert post("/v1/batch", {"requests": items})["answers"][1]["result"]["movesPlayed"] == 1


@pytest.fixture
def small_bodies(monkeypatch):
    """Room for the sample fight without its defaults, but not with them."""
    monkeypatch.setattr(limits, "MAX_BODY", 20_000)
    monkeypatch.setattr(limits, "_ALWAYS_ACCEPTED", 0)


@pytest.mark.usefixtures("small_bodies")
def test_state_is_refused_in_a_form_that_could_not_be_sent_back():
    start = {"combatants": FIGHT, "seed": 1}
    batch = {"requests": [{"operation": "jad/encounter-start", "input": start}]}
    for problem in (post("/v1/jad/encounter-start", start), *post("/v1/batch", batch)["answers"]):
        assert fault_of(problem) == (422, "request.state-too-large", "")
    state = post("/v1/jad/encounter-start", start, COMPACT)["result"]["encounter"]
    assert "result" in post("/v1/jad/encounter-act", {**MOVE, "encounter": state}, COMPACT)


@pytest.mark.usefixtures("small_bodies")
@pytest.mark.parametrize("beside", ["", "games { id }"], ids=["plan", "strawberry"])
def test_graphql_refuses_the_json_of_such_state(beside):
    start = "jad { encounterStart(input: $input) { result { encounter { json } } } }"
    request = {"combatants": two_sides(FIGHT[0]["creature"])}
    reply = api.query(f"query ($input: JadEncounterStartRequest!) {{ {start} {beside} }}", {"input": request})
    assert reply["errors"][0]["extensions"]["errors"][0]["rule"] == "request.state-too-large"


@pytest.mark.usefixtures("small_bodies")
def test_an_answer_may_be_larger_than_a_body_if_each_of_its_states_fits():
    targets = [{"creature": {"id": str(number)}} for number in range(50)]
    answer = post("/v1/jad/area-effect", {"ability": "DEXTERITY", "dc": 10, "targets": targets})
    assert len(encode(answer["result"])) > limits.MAX_BODY


def test_copies_cannot_make_a_fight_larger_than_a_body():
    actions = [{"id": str(number), "name": "Nothing"} for number in range(60)]
    crowd = {"side": "b", "count": 99, "creature": {"armorClass": 10, "maxHitPoints": 9, "actions": actions}}
    problem = post("/v1/jad/encounter-start", {"combatants": [crowd]})
    assert fault_of(problem) == (409, "jad.combatants-too-large", "/combatants")
    state = api.result("jad/encounter-start", {"combatants": FIGHT[:1]})["encounter"]
    problem = post("/v1/jad/encounter-change", {"encounter": state, "join": [crowd]})
    assert fault_of(problem) == (409, "jad.combatants-too-large", "/join")


def test_nor_can_the_effects_that_one_action_gives_to_many():
    def hex_named(name):
        modifiers = [{"rolls": ["CHECK"], "advantage": True}] * 10
        effects = [{"kind": "CUSTOM", "name": f"{name} {n}", "modifiers": modifiers} for n in range(5)]
        return {"id": name, "name": name, "cost": "FREE", "area": {}, "effects": effects}

    hexes = [hex_named(name) for name in ("first", "second", "third")]
    figures = {"armorClass": 10, "maxHitPoints": 9}
    witch = {"side": "a", "initiative": 50, "creature": {"id": "witch", **figures, "actions": hexes}}
    crowd = {"side": "b", "count": 99, "creature": figures}
    state = api.result("jad/encounter-start", {"combatants": [witch, crowd], "seed": 1})["encounter"]
    moves = [{"kind": "USE", "actionId": one["id"], "targetIds": state["order"][1:]} for one in hexes]
    problem = post("/v1/jad/encounter-act", {"encounter": state, "moves": moves}, COMPACT)
    assert fault_of(problem) == (409, "jad.effects-too-large", "")
