"""What `make compare` counts as a difference."""

import pytest

from tests.compare.differences import differences, exact_differences

DIE = {"purpose": "check", "sides": 20, "face": 7, "kept": True}


def steps(rules, text=""):
    return [{"rule": rule, "text": text} for rule in rules]


def refusal(rule, pointer="/dc"):
    return {"errors": [{"rule": rule, "pointer": pointer}]}


ANSWER = {"result": {"party": [{"total": 7}]}, "rolls": [DIE], "steps": steps("ab")}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"result": {"party": [{"total": 7, "new": 1}]}, "rolls": [{**DIE, "new": 1}]}, []),
        ({"steps": steps("ab", "Other words.")}, []),
        ({"result": {"party": [{"total": 8}]}}, [("value", "result.party[].total")]),
        ({"result": {"party": [{}]}}, [("value", "result.party[].total")]),
        ({"result": {"party": []}}, [("value", "result.party")]),
        ({"rolls": [{**DIE, "kept": False}], "result": {}}, [("dice", "check -> check")]),
        ({"rolls": [DIE, DIE]}, [("dice", "none -> check")]),
        ({"steps": steps("acb")}, [("new step", "c")]),
        ({"steps": steps("b")}, [("removed step", "a")]),
        ({"steps": steps("ba")}, [("reordered step", "b")]),
    ],
)
def test_additions_and_wording_are_no_difference_and_all_else_is(change, expected):
    assert [found[:2] for found in differences(200, ANSWER, 200, ANSWER | change)] == expected


@pytest.mark.parametrize(
    ("status", "answer", "expected"),
    [
        (409, refusal("a"), []),
        (409, refusal("b"), [("status", "409 a -> 409 b")]),
        (409, refusal("a", "/id"), [("value", "pointers[]")]),
        (200, ANSWER, [("status", "409 a -> 200")]),
    ],
)
def test_a_refusal_keeps_its_rule_and_its_pointer(status, answer, expected):
    assert [found[:2] for found in differences(409, refusal("a"), status, answer)] == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"result": {"party": [{"total": 7, "new": 1}]}}, [("changed", "result")]),
        ({"steps": steps("ab", "Other words.")}, [("changed", "steps")]),
        ({"steps": steps("acb")}, [("changed", "steps")]),
        ({"result": {"party": [{"total": 8}]}}, [("value", "result.party[].total")]),
    ],
)
def test_an_exact_comparison_counts_additions_and_wording_too(change, expected):
    assert [found[:2] for found in exact_differences(200, ANSWER, 200, ANSWER | change)] == expected
