"""A program written against the baseline keeps working, its state is accepted, and a seed keeps its dice."""

import json

import pytest
from graphql import build_schema, find_breaking_changes
from openapi_spec_validator import OpenAPIV31SpecValidator

from schema.records import public_name
from service.codegen.openapi import document
from service.core.encoding import encode
from service.core.registry import OPERATIONS
from service.core.validation.validators import validate
from service.core.version import VERSION
from tests.client import api
from tests.contract import record
from tests.promises import assert_holds, state_in

RECORDED = [json.loads(line) for line in record.read("answers.jsonl").splitlines()]
RELEASES = sorted({VERSION, *(path.stem for path in record.BASELINE.glob("states/*.jsonl"))})
LOWER, UPPER = ("minimum", "minLength", "minItems"), ("maximum", "maxLength", "maxItems")


@pytest.mark.parametrize("recorded", RECORDED, ids=lambda recorded: recorded["operation"])
def test_a_recorded_answer_is_given_still(recorded):
    answer = api.answer(recorded["operation"], recorded["request"])
    assert_holds(answer, {"result": recorded["result"], "rolls": recorded["rolls"]}, "answer")


@pytest.mark.parametrize("release", RELEASES)
def test_the_state_of_every_release_is_accepted_whole(release):
    types = {
        public_name(cls): cls for one in RECORDED for _, cls in state_in(one["operation"], one["result"])
    }
    stored = [json.loads(line) for line in record.read(f"states/{release}.jsonl").splitlines()]
    assert stored
    for piece in stored:
        accepted = validate(types[piece["type"]], encode(piece["state"]))
        assert_holds(json.loads(encode(accepted)), piece["state"], piece["type"])


def test_every_operation_has_a_recorded_answer():
    assert {recorded["operation"] for recorded in RECORDED} == OPERATIONS.keys(), "run make baseline"


def breaks(old, new, path="", is_input=False):
    """Where the new schema takes less, or gives less, than the old."""
    if isinstance(old, dict) and isinstance(new, dict):
        is_input |= old.get("additionalProperties") is False
        if not path.endswith("/properties"):
            yield from (
                f"{path}/{key}" for key in (new.keys() - old.keys()) & {*LOWER, *UPPER, "pattern"} if is_input
            )
        for key, value in old.items():
            if key not in new:
                yield f"{path}/{key}"
            elif not _loosened(key, value, new[key], is_input):
                yield from breaks(value, new[key], f"{path}/{key}", is_input)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from breaks(*pair, f"{path}/{place}", is_input)
    elif old != new:
        yield path


def _loosened(key, old, new, is_input):
    if isinstance(old, dict):
        return False
    if key == "required" and isinstance(old, list):
        return set(new) <= set(old) if is_input else set(new) >= set(old)
    return (
        (key == "enum" and set(new) >= set(old))
        or (key in LOWER and new <= old)
        or (key in UPPER and new >= old)
    )


def test_the_rest_api_only_grows():
    old = dict(json.loads(line) for line in record.read("openapi.jsonl").splitlines())
    assert list(breaks(old, record.openapi())) == []


REQUEST = {
    "additionalProperties": False,
    "required": ["a"],
    "properties": {"a": {"type": "integer", "maximum": 5}},
}
RESULT = {"required": ["a"], "properties": {"a": {"enum": ["X", "Y"]}}}


@pytest.mark.parametrize(
    ("old", "change", "broken"),
    [
        (REQUEST, {"required": [], "properties": {"a": {"type": "integer", "maximum": 9}, "b": {}}}, []),
        (REQUEST, {"required": ["a", "b"]}, ["/required"]),
        (REQUEST, {"properties": {}}, ["/properties/a"]),
        (REQUEST, {"properties": {"a": {"type": "string", "maximum": 5}}}, ["/properties/a/type"]),
        (REQUEST, {"properties": {"a": {"type": "integer", "maximum": 4}}}, ["/properties/a/maximum"]),
        (
            REQUEST,
            {"properties": {"a": {"type": "integer", "maximum": 5, "minimum": 0}}},
            ["/properties/a/minimum"],
        ),
        (RESULT, {"required": ["a", "b"], "properties": {"a": {"enum": ["X", "Y", "Z"]}, "b": {}}}, []),
        (RESULT, {"required": []}, ["/required"]),
        (RESULT, {"properties": {"a": {"enum": ["X"]}}}, ["/properties/a/enum"]),
    ],
)
def test_the_comparison_tells_growth_from_a_break(old, change, broken):
    assert list(breaks(old, old | change)) == broken


def test_the_graphql_api_only_grows():
    changes = find_breaking_changes(
        build_schema(record.read("schema.graphql")), build_schema(record.graphql())
    )
    assert [change.description for change in changes] == []


def test_rules_settings_metrics_and_chart_values_keep_their_names():
    assert set(record.read("names.txt").splitlines()) - set(record.names()) == set()


def test_the_openapi_document_passes_a_validator():
    OpenAPIV31SpecValidator(json.loads(document())).validate()
