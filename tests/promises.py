"""What every operation promises of every answer."""

from service.encoding import encode
from service.registry import OPERATIONS
from service.shapes import members, reachable, shape_of
from service.validation import validate
from tests.client import api

STATE = set(reachable(*(entry.request for entry in OPERATIONS.values())))


def assert_holds(actual, expected, path="result"):
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            assert key in actual, f"{path} has no {key}"
            assert_holds(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(actual, list):
        assert len(actual) == len(expected), f"{path} is {actual}, not {expected}"
        for place, value in enumerate(expected):
            assert_holds(actual[place], value, f"{path}.{place}")
    else:
        same = actual == expected and isinstance(actual, bool) == isinstance(expected, bool)
        assert same, f"{path} is {actual!r}, not {expected!r}"


def assert_state_is_accepted_back(operation, result):
    """Every record in a result that some request takes must come through validation unchanged."""

    def visit(value, shape):
        if value is not None and shape.item:
            for item in value:
                visit(item, shape.item)
        elif value is not None and shape.is_record and shape.type in STATE:
            assert encode(validate(shape.type, encode(value))) == encode(value)
        elif value is not None and shape.is_record:
            for name, member in members(shape.type).items():
                visit(value[name], member.shape)

    visit(result, shape_of(OPERATIONS[operation].result))


def assert_keeps_promises(operation, request, answer):
    """`request` has its seed, if it needs one, and `answer` is what REST gave."""
    assert api.graphql(operation, request) == (answer, [])

    replay = {**request, "seed": None, "facesOnly": True, "faces": [roll["face"] for roll in answer["rolls"]]}
    assert api.result(operation, {**replay, "explain": False}) == answer["result"]

    czech = api.rest(operation, {**request, "lang": "CS"}).json
    assert czech["rolls"] == answer["rolls"]
    assert [step["rule"] for step in czech["steps"]] == [step["rule"] for step in answer["steps"]]

    assert_state_is_accepted_back(operation, answer["result"])
