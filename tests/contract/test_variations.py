"""No valid request gives a 500, and whatever comes out can go back in."""

import json
import re
from random import Random

import pytest

from service.core.registry import OPERATIONS
from tests.client import api
from tests.contract.variations import EFFORT, SEED, SIMULATION, varied
from tests.promises import assert_state_is_accepted_back

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("memory_cap")]

OVER_A_LIMIT = {"request.too-many-dice", "request.too-costly", "dice.too-large", "dice.division-by-zero"}


def whole_number(digits):
    assert -(2**31) <= int(digits) < 2**31, "a GraphQL Int cannot hold it"
    return int(digits)


def assert_sound(operation, request):
    response = api.rest(operation, request)
    answer = json.loads(response.body, parse_int=whole_number)
    if response.status != 200:
        assert response.status == 409 or answer["errors"][0]["rule"] in OVER_A_LIMIT, answer
        return False
    assert_state_is_accepted_back(operation, answer["result"])
    assert not [step for step in answer["steps"] if re.search(r"\b(None|True|False)\b", step["text"])]
    if operation == SIMULATION and request["fights"] > 1:
        return True  # many fights have no faces to replay
    faces = [roll["face"] for roll in answer["rolls"]]
    replay = {**request, "seed": None, "faces": faces, "facesOnly": True}
    assert api.result(operation, replay) == answer["result"]
    return True


@pytest.mark.parametrize("operation", OPERATIONS)
def test_varied_requests_are_answered_or_refused_by_a_rule(operation):
    random, answered = Random(f"{SEED}/{operation}"), 0
    for _ in range(60 * EFFORT):
        request = varied(operation, random)
        try:
            answered += assert_sound(operation, request)
        except Exception as error:
            error.add_note(json.dumps(request, ensure_ascii=False))
            raise
    assert answered >= 6 * EFFORT
