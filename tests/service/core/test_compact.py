import json
from dataclasses import field

import pytest
from jsonschema import Draft202012Validator

from schema.engine.scalars import Json
from schema.records import compactable, is_state, record
from service.codegen.json_schema import components
from service.core.encoding import encode, encode_compact
from service.core.execution import RequestContext
from service.core.registry import OPERATIONS
from service.core.shapes import input_name, members, reachable
from service.core.validation.validators import validate
from service.graphql.queries import analyse
from service.graphql.schema import schema
from tests.client import api
from tests.promises import state_in

COMPACT = {"Prefer": "compact"}
TARGET = {
    "id": "ork",
    "hitPoints": 9,
    "maxHitPoints": 9,
    "abilities": {"strength": 16, "wisdom": 10},
    "conditions": [],
}
DAMAGE = {"damage": [{"amount": 4, "type": "FIRE"}], "target": TARGET}
HURT = {"id": "ork", "abilities": {"strength": 16}, "hitPoints": 5, "maxHitPoints": 9}


def test_state_loses_its_defaults_at_every_depth_and_the_rest_stays():
    full, short = api.rest("jad/damage", DAMAGE), api.post("/v1/jad/damage", DAMAGE, headers=COMPACT)
    assert short.json == {**full.json, "result": {**full.json["result"], "target": HURT}}
    assert short.headers["preference-applied"] == "compact"
    assert "preference-applied" not in full.headers
    assert all("Prefer" in response.headers["vary"] for response in (short, full))


def test_a_value_that_the_record_worked_out_is_kept():
    request = {"damage": [{"amount": 0, "type": "FIRE"}], "target": {"hitPoints": 0}}
    target = api.post("/v1/jad/damage", request, headers=COMPACT).json["result"]["target"]
    assert target == {"hitPoints": 0, "status": "DYING"}


def test_compact_state_fits_its_input_schema_and_is_the_same_state():
    published = {"components": api.get("/openapi.json").json["components"]}
    seen = set()
    for operation, spec in OPERATIONS.items():
        full = state_in(operation, api.result(operation, spec.example))
        short = state_in(
            operation, api.post(f"/v1/{operation}", spec.example, headers=COMPACT).json["result"]
        )
        for (whole, cls), (state, _) in zip(full, short, strict=True):
            assert json.loads(encode(validate(cls, encode(state)))) == whole
            Draft202012Validator({**published, "$ref": f"#/components/schemas/{input_name(cls)}"}).validate(
                state
            )
            seen.add(input_name(cls))
    assert {"JadCreatureInput", "JadExpeditionInput", "Drd2ConflictInput", "CardsStateInput"} <= seen


@pytest.mark.parametrize(
    ("headers", "applied"),
    [
        ({"Prefer": "COMPACT"}, True),
        ({"Prefer": "wait=10 ,\tcompact ; level=2"}, True),
        ({"Prefer": 'compact=""'}, True),
        ({"Prefer": "compact", "prefer": "respond-async"}, True),
        ({"Prefer": "compact=no, compact"}, False),
        ({"Prefer": "return=compact"}, False),
        ({"Prefer": "wait=1; compact"}, False),
        ({"Prefer": r'note="a\", compact, b"'}, False),
        ({"Prefer": "compactly"}, False),
        ({"Prefer": ""}, False),
    ],
)
def test_the_header_is_read_as_rfc_7240_says(headers, applied):
    response = api.post("/v1/jad/damage", DAMAGE, headers=headers)
    assert (response.json["result"]["target"] == HURT) is applied
    assert ("preference-applied" in response.headers) is applied


def test_a_batch_is_compact_and_may_still_use_a_field_at_its_default():
    use = [{"from": "/0/result/target/level", "to": "/expression"}]
    batch = {
        "requests": [{"operation": "jad/damage", "input": DAMAGE}, {"operation": "dice/roll", "use": use}]
    }
    damage, roll = api.post("/v1/batch", batch, headers=COMPACT).json["answers"]
    assert (damage["result"]["target"], roll["result"]["total"]) == (HURT, 1)


@record
class Part:
    size: int = 3


@compactable
class Event:
    kind: str | None
    amount: int = 1
    data: Json = None
    part: Part = field(default_factory=Part)
    parts: list[Part] = field(default_factory=list)


@pytest.mark.parametrize(
    ("event", "written"),
    [
        (Event(kind=None), {"kind": None}),
        (Event(kind="a", amount=0, data={}), {"kind": "a", "amount": 0, "data": {}}),
        (
            Event(kind="a", data={"x": None}, parts=[Part()]),
            {"kind": "a", "data": {"x": None}, "parts": [{}]},
        ),
        (Event(kind="a", part=Part(size=0)), {"kind": "a", "part": {"size": 0}}),
    ],
)
def test_a_compactable_record_drops_only_declared_defaults(event, written):
    assert json.loads(encode_compact([event, Part()])) == [written, {"size": 3}]


def test_a_compactable_record_publishes_its_marker_and_its_defaults():
    (published,) = (
        part for part in components([Part, Part], [Event, Event]).values() if part.get("x-compactable")
    )
    assert published["properties"]["amount"]["default"] == 1


QUERY = """query ($target: JadCreatureInput!) {
  jad { damage(input: {damage: [{amount: 4, type: FIRE}], target: $target}) { result { target { json } } } }
}"""


@pytest.mark.parametrize(
    "run",
    [
        lambda variables: (
            analyse((QUERY, None), variables).plan(variables).run(variables, RequestContext())["data"]
        ),
        lambda variables: schema().execute_sync(QUERY, variables, RequestContext()).data,
    ],
    ids=["plan", "strawberry"],
)
def test_graphql_gives_the_whole_state_as_json_that_can_be_passed_back(run):
    def hurt(target):
        return json.loads(encode(run({"target": target})))["jad"]["damage"]["result"]["target"]["json"]

    assert hurt(TARGET) == HURT
    data = {"data": {"__typename": "Token", "x": [1.5, None]}}
    assert hurt(hurt(TARGET | data)) == {**HURT, **data, "hitPoints": 1}


def test_no_state_has_a_field_that_json_would_hide():
    states = [cls for cls in reachable(*(spec.result for spec in OPERATIONS.values())) if is_state(cls)]
    assert states
    assert [cls for cls in states if "json" in members(cls)] == []
