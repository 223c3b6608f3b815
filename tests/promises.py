"""What every operation promises of every answer."""

from schema.engine.envelope import Language
from schema.records import is_state
from service.core.catalogues import CATALOGUES
from service.core.encoding import encode, encode_compact
from service.core.registry import OPERATIONS
from service.core.shapes import members, shape_of
from service.core.validation.validators import validate
from tests.client import api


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


def state_in(operation, result):
    """Each outermost piece of state in a result, with its class."""

    def within(value, shape):
        if value is not None and shape.item:
            for item in value:
                yield from within(item, shape.item)
        elif value is not None and is_state(shape.type):
            yield value, shape.type
        elif value is not None and shape.is_record:
            for name, item in value.items():
                yield from within(item, members(shape.type)[name].shape)

    return within(result, shape_of(OPERATIONS[operation].result))


def assert_state_is_accepted_back(operation, result):
    for state, cls in state_in(operation, result):
        accepted = validate(cls, encode(state))
        assert encode(accepted) == encode(state)
        assert validate(cls, encode_compact(accepted)) == accepted


def assert_keeps_promises(operation, request, answer):
    """`request` has its seed, if it needs one, and `answer` is what REST gave."""
    assert api.graphql(operation, request) == (answer, [])

    replay = {**request, "seed": None, "facesOnly": True, "faces": [roll["face"] for roll in answer["rolls"]]}
    assert api.result(operation, {**replay, "explain": False}) == answer["result"]

    named = CATALOGUES[Language.CS].purposes[OPERATIONS[operation].game]
    assert {roll["purpose"] for roll in answer["rolls"]} <= named.keys()

    czech = api.rest(operation, {**request, "lang": "CS"}).json
    assert czech["rolls"] == answer["rolls"]
    assert [step["rule"] for step in czech["steps"]] == [step["rule"] for step in answer["steps"]]

    assert_state_is_accepted_back(operation, answer["result"])
