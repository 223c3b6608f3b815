"""The one runner of the rule cases, on both transports and in both languages."""

import pytest

from tests.client import api
from tests.promises import assert_holds, assert_keeps_promises
from tests.rule_cases import CASES


def named(cases):
    return pytest.mark.parametrize(
        "case", cases, ids=[f"{case['operation']}: {case['name']}" for case in cases]
    )


@named([case for case in CASES if "result" in case])
def test_the_rule_gives(case):
    operation, request = case["operation"], case["request"]
    answer = api.answer(operation, request)
    assert_holds(answer["result"], case["result"])
    assert set(case.get("steps", [])) <= {step["rule"] for step in answer["steps"]}
    if "seed" not in request:
        assert answer["seed"] is None, f"a die was left to chance: {answer['rolls']}"
    assert_keeps_promises(operation, request, answer)


@named([case for case in CASES if "status" in case])
def test_the_rule_refuses(case):
    operation, request = case["operation"], case["request"]
    response = api.rest(operation, request)
    problem = response.json
    assert response.status == case["status"], problem
    assert_holds(problem["errors"][0], {key: case[key] for key in ("rule", "pointer") if key in case})

    czech = api.rest(operation, {**request, "lang": "CS"}).json
    assert czech["code"] == problem["code"]
    assert czech["detail"] != problem["detail"]

    answer, errors = api.graphql(operation, request)
    assert answer is None
    assert errors[0]["extensions"]["code"] == problem["code"]
    if response.status == 409:
        assert errors[0]["extensions"]["errors"] == problem["errors"]
