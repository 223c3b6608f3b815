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
from service.core.limits import MAX_ANSWER, RequestBudget
from service.runtime.offload import LIGHT_WORK
from tests.client import api

pytestmark = pytest.mark.usefixtures("memory_cap")

ATTACK = {"modifier": 5, "damage": [{"amount": "1k6", "type": "FIRE"}], "target": {"armorClass": 10}}


def rule_of(response):
    return response.status, response.json["errors"][0]["rule"]


def long_dice(number):
    return f"{number}" + "+1" * 490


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


def test_a_body_of_too_many_values_is_refused_unread():
    body = b'{"faces": [%s[]]}' % (b"[]," * 100_000)
    assert rule_of(api.post("/v1/dice/roll", body)) == (413, "request.too-many-values")


def test_countless_faults_are_counted_and_not_listed():
    request = {"expression": "1", **{f"x{number}": 1 for number in range(20_001)}}
    assert rule_of(api.rest("dice/roll", request)) == (422, "request.too-many-faults")


@pytest.mark.parametrize(("length", "pointers"), [(0, ["/faces/1", "/faces/2"]), (300_000, ["/faces/1"])])
def test_a_large_body_is_told_only_the_first_bad_item_of_a_list(length, pointers):
    response = api.post("/v1/dice/roll", b'{"expression": "1", "faces": [1, 0, 0]}'.ljust(length))
    assert [error["pointer"] for error in response.json["errors"]] == pointers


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
