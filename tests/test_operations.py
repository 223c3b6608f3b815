"""Holds every operation in the registry, present and future, to the same promises."""

import json
import os
import subprocess
import sys
from dataclasses import is_dataclass

import pytest

from schema.records import is_state, public_name
from service.core.registry import OPERATIONS
from service.core.shapes import description_of, members, reachable
from tests.client import api
from tests.promises import assert_keeps_promises
from tests.rule_cases import CASES

SEEDS = ["drak", "hýření", 42, "a", "b", "c"]
INPUTS = set(reachable(*(entry.request for entry in OPERATIONS.values())))
TYPES = list(reachable(*(cls for entry in OPERATIONS.values() for cls in (entry.request, entry.result))))

each_operation = pytest.mark.parametrize("operation", OPERATIONS)


def each_of(types):
    return pytest.mark.parametrize("cls", types, ids=public_name)


@each_operation
def test_the_example_runs_and_explains_itself(operation):
    example = OPERATIONS[operation].example
    answer = api.answer(operation, example)
    assert answer["steps"]
    assert "seed" in example or answer["seed"] is None, "an example that rolls needs a seed"
    assert api.graphql(operation, example, root="mutation") == (answer, [])


@each_operation
def test_the_example_keeps_the_promises_under_other_seeds(operation):
    example = {**OPERATIONS[operation].example}
    example.pop("choices", None)
    for seed in SEEDS:
        request = {**example, "seed": seed}
        assert_keeps_promises(operation, request, api.answer(operation, request))


@each_operation
def test_it_has_rule_cases(operation):
    assert any(case["operation"] == operation and "result" in case for case in CASES)


@each_operation
def test_both_transports_refuse_with_one_code(operation):
    request = {**OPERATIONS[operation].example, "seed": "", "faces": [0]}
    problem = api.rest(operation, request).json
    _, errors = api.graphql(operation, request)
    assert [error["pointer"] for error in problem["errors"]] == ["/seed", "/faces/0"]
    assert errors[0]["extensions"]["code"] == problem["code"] == "INVALID_INPUT"
    assert errors[0]["extensions"]["errors"] == problem["errors"]


def test_the_same_seed_gives_the_same_bytes_in_another_process():
    requests = [(entry.id, entry.example) for entry in OPERATIONS.values()]
    requests += [(case["operation"], case["request"]) for case in CASES]
    script = (
        "import json, sys; from tests.client import api\n"
        "print(json.dumps([api.rest(*request).body.decode() for request in json.load(sys.stdin)]))"
    )
    # Another hash seed shows up any rule that depends on the order of a set.
    other = subprocess.run(
        [sys.executable, "-c", script],
        input=json.dumps(requests),
        env={**os.environ, "PYTHONHASHSEED": "20261"},
        capture_output=True,
        text=True,
        check=True,
    )
    for request, body in zip(requests, json.loads(other.stdout), strict=True):
        assert api.rest(*request).body.decode() == body


def test_no_two_types_share_a_public_name():
    names = [public_name(cls) for cls in TYPES]
    assert sorted(names) == sorted(set(names))


def test_state_goes_in_and_comes_out_and_is_marked_in_the_openapi_document():
    states = [cls for cls in TYPES if is_state(cls)]
    assert set(states) <= INPUTS & set(reachable(*(entry.result for entry in OPERATIONS.values())))
    schemas = api.get("/openapi.json").json["components"]["schemas"]
    marked = {name for name, schema in schemas.items() if schema.get("x-state")}
    assert marked == {public_name(cls) + suffix for cls in states for suffix in ("", "Input")}
    assert {"JadCreature", "JadCreatureInput", "CardsState", "Drd2Conflict", "RosaCharacter"} <= marked
    assert not marked & {"JadEffect", "CardsPiles", "Drd2Participant"}


@each_of(TYPES)
def test_a_type_and_its_fields_are_described(cls):
    assert description_of(cls)
    assert not description_of(cls).startswith(f"{cls.__name__}("), (
        "that is the docstring which dataclass makes up"
    )
    if is_dataclass(cls):
        assert [name for name, member in members(cls).items() if not member.description] == []
    else:
        assert all(term.name == term.value for term in cls)


@each_of([cls for cls in TYPES if cls in INPUTS and is_dataclass(cls)])
def test_every_input_is_bounded_and_null_means_its_default(cls):
    needs = {int: {"ge", "le"}, float: {"ge", "le"}, str: {"max_length"}, list: {"max_length"}}
    for name, member in members(cls).items():
        shape = member.shape
        assert not shape.nullable or (not member.required and member.default is None), name
        while shape:
            assert needs.get(shape.type, set()) <= shape.bounds.keys(), name
            shape = shape.item
