"""No small request causes much work, or a large answer."""

import json

import pytest

from resolvers.engine.budget import MAX_WORK_UNITS, Budget, NeedsOffload
from resolvers.engine.context import RuleContext
from resolvers.engine.dice_source import DiceSource
from schema.engine.envelope import Language, Request
from schema.notation.grammar import parse
from schema.refusals import TooCostly
from service.core import limits
from service.core.batch import resolve_batch
from service.core.catalogues import CATALOGUES
from service.core.execution import RequestContext, operation_named, resolve
from service.core.limits import MAX_ANSWER, MAX_LISTS, MAX_OBJECTS, MAX_VALUES, RequestBudget
from service.runtime.offload import LIGHT_WORK
from tests.client import api

pytestmark = pytest.mark.usefixtures("memory_cap")

ATTACK = {"modifier": 5, "damage": [{"amount": "1k6", "type": "FIRE"}], "target": {"armorClass": 10}}
FIRST_RELEASES_BODY = 256 * 1024


def rule_of(response):
    return response.status, response.json["errors"][0]["rule"]


def long_dice(number):
    return f"{number}" + "+1" * 490


def area_effect(creatures):
    targets = [{"creature": creature} for creature in creatures]
    return {"ability": "DEXTERITY", "dc": 10, "targets": targets, "seed": 1}


def creature_with_lists(number):
    return {"id": str(number), "data": [json.loads("[" * 30 + "]" * 30)] * 30}


def rule_context(budget):
    return RuleContext(DiceSource(Request(seed="1"), budget, str), budget, CATALOGUES[Language.EN], False)


@pytest.mark.parametrize(
    "item",
    [
        {"operation": "jad/attack", "input": {**ATTACK, "odds": ["target.hitpoints"] * 10}},
        {"operation": "jad/attack", "input": {"modifer": 1, "targt": 1}},
        {"operation": "jad/atack"},
        {"operation": "dice/roll", "input": {"expression": long_dice(1)}},
    ],
    ids=["odds", "fields", "operation", "dice"],
)
def test_hints_and_long_expressions_are_work_that_leaves_the_event_loop(item):
    body = json.dumps({"requests": [item] * 10}).encode()
    assert len(body) < LIGHT_WORK / 2
    with pytest.raises(NeedsOffload):
        resolve_batch(body, RequestContext(budget=RequestBudget(stop_at=LIGHT_WORK)))


def test_hints_stop_when_the_budget_for_them_is_spent():
    item = {"operation": "dice/roll", "input": {f"x{number}": 1 for number in range(100)}}
    codes = [answer["code"] for answer in api.post("/v1/batch", {"requests": [item] * 40}).json["answers"]]
    assert (codes[0], codes[-1]) == ("INVALID_INPUT", "TOO_COSTLY")


def test_an_expression_is_paid_for_once_however_often_odds_read_the_request():
    def io_left(odds):
        context, body = RequestContext(), json.dumps({"expression": "1k20 + 1k4", "odds": odds}).ljust(99)
        resolve(operation_named("dice/roll"), body.encode(), context)
        return context.budget.io_units

    assert io_left(["total"]) == io_left([]) < limits.MAX_IO_UNITS - 99


def test_spacing_and_language_leave_the_rules_the_same_budget():
    def left(request, **spacing):
        context = RequestContext()
        resolve(operation_named("jad/attack"), json.dumps(request, **spacing).encode(), context)
        return context.budget.work_units

    request = {**ATTACK, "seed": 1, "odds": ["hit"]}
    assert left(request) == left({**request, "lang": "cs", "explain": False}, indent=40) < MAX_WORK_UNITS


@pytest.mark.parametrize(
    "work",
    [
        lambda context: [context.step("dice.total") for _ in range(1000)],
        lambda context: context.roll(parse("100k6" + "min1" * 200), "roll"),
        lambda context: [context.roll(parse(long_dice(1)), "roll") for _ in range(20)],
    ],
    ids=["steps", "modifiers", "terms"],
)
def test_a_rule_pays_for_many_steps_and_long_expressions_without_asking(work):
    with pytest.raises(TooCostly):
        work(rule_context(Budget(work_units=10_000)))


@pytest.mark.parametrize(("item", "limit"), [(1, MAX_VALUES), ({}, MAX_OBJECTS), ([], MAX_LISTS)])
def test_a_body_may_hold_so_many_values_objects_and_lists(item, limit):
    def rule_for(count):
        body = json.dumps({"expression": 1, "faces": [item] * count}).encode()
        return rule_of(api.post("/v1/dice/roll", body.ljust(FIRST_RELEASES_BODY + 1)))

    assert rule_for(limit - 2)[0] == 422
    assert rule_for(limit) == (413, "request.too-many-values")


def test_a_body_that_the_first_release_had_room_for_may_hold_more():
    body = json.dumps(area_effect(creature_with_lists(number) for number in range(100))).encode()
    assert len(body) <= FIRST_RELEASES_BODY
    assert body.count(b"[") > MAX_LISTS
    assert api.post("/v1/jad/area-effect", body).status == 200


def test_the_copies_of_a_batch_item_are_counted_together_before_any_is_read():
    first = {"operation": "jad/area-effect", "input": area_effect(map(creature_with_lists, range(10)))}
    use = [{"from": "/0/result/targets", "to": "/same"}] * 10
    answer = api.post("/v1/batch", {"requests": [first, {"operation": "jad/check", "use": use}]}).json
    assert answer["answers"][1]["errors"][0]["rule"] == "request.too-many-values"


def test_countless_faults_are_counted_and_not_listed():
    request = {"expression": "1", **{f"x{number}": 1 for number in range(20_001)}}
    assert rule_of(api.rest("dice/roll", request)) == (422, "request.too-many-faults")


@pytest.mark.parametrize(
    ("fields", "small", "large"),
    [
        ({"faces": [1, 0, 0]}, ["/faces/1", "/faces/2"], ["/faces/1"]),
        ({"repeat": 0, "repet": 1}, ["/repeat", "/repet"], ["/repet"]),
    ],
    ids=["items", "fields"],
)
def test_a_large_body_is_read_only_to_its_first_faults(fields, small, large):
    def pointers(commas):
        problem = api.rest("dice/roll", {"expression": 1, "__typename": "," * commas, **fields}).json
        return [error["pointer"] for error in problem["errors"]]

    assert (pointers(0), pointers(MAX_VALUES // 4)) == (small, large)


def test_a_large_body_is_tidied_and_refused_in_its_language_like_any_other():
    request = {"skill": "nenápadnost", "dc": 10.0, "bonusDice": None, "seed": 1, "lang": "cs"}
    for small in (request, {**request, "dcc": 1}):
        large = {**small, "__typename": "," * (MAX_VALUES // 4)}
        assert api.rest("jad/check", large).json == api.rest("jad/check", small).json


def test_a_batch_refuses_the_items_that_its_answer_has_no_room_for(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ANSWER", 200_000)
    item = {"operation": "dice/odds", "input": {"expression": "1k1000"}}
    response = api.post("/v1/batch", {"requests": [item] * 10})
    first, *_, last = response.json["answers"]
    assert len(response.body) < 200_000
    assert (first["result"]["max"], last["errors"][0]["rule"]) == (1000, "request.answer-too-large")


@pytest.mark.parametrize("beside", ["", "games { id }"], ids=["plan", "strawberry"])
@pytest.mark.parametrize(
    "selection",
    ["a" * 250_000 + ": face", " ".join(f"a{number}: __typename" for number in range(1000))],
    ids=["long", "many"],
)
def test_aliases_cannot_multiply_an_answer(selection, beside):
    roll = f'roll(input: {{expression: "100k6", repeat: 100}}) {{ rolls {{ {selection} }} }}'
    response = api.post("/graphql", {"query": f"{{ dice {{ {roll} }} {beside} }}"})
    assert len(response.body) < MAX_ANSWER / 1000
    assert response.json["errors"][0]["extensions"]["code"] == "TOO_COSTLY"


@pytest.mark.parametrize("padding", [" " * 300_000, "\n" * 10_001], ids=["characters", "lines"])
def test_a_query_has_a_longest_text(padding):
    (error,) = api.query(padding + "{ __typename }")["errors"]
    assert error["extensions"]["errors"][0]["rule"] == "request.query-too-long"


def test_a_hundred_creatures_with_their_effects_go_round_on_both_transports_and_in_a_batch():
    effects = [
        {"kind": "CONDITION", "sourceId": f"foe {number}", "condition": "DEAFENED"} for number in range(20)
    ]
    targets = [
        {"id": f"orc {number}", "hitPoints": 9, "maxHitPoints": 9, "effects": effects}
        for number in range(100)
    ]
    request = {"ability": "DEXTERITY", "dc": 10, "damage": [{"amount": 1, "type": "FIRE"}], "seed": 1}
    first = {**request, "targets": [{"creature": target} for target in targets]}
    state = [{"creature": each["creature"]} for each in api.result("jad/area-effect", first)["targets"]]
    assert len(json.dumps(state)) > 2 * 256 * 1024
    again = api.result("jad/area-effect", {**request, "targets": state})
    assert api.graphql("jad/area-effect", {**request, "targets": state})[0]["result"] == again
    use = [{"from": f"/0/result/targets/{n}/creature", "to": f"/targets/{n}/creature"} for n in range(100)]
    items = [
        {"operation": "jad/area-effect", "input": first},
        {"operation": "jad/area-effect", "input": request, "use": use},
    ]
    assert api.post("/v1/batch", {"requests": items}).json["answers"][1]["result"] == again
