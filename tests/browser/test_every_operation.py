"""Each operation's example, through its form."""

import json
import re

import pytest

from service.core.registry import OPERATIONS
from tests.browser.playground import expect
from tests.server import http

pytestmark = pytest.mark.tools

# Touches every control as it stands, so that what is sent is what the form shows.
RETYPE = """form => {
  for (const control of form.querySelectorAll("input[type=text], select:not(.shelf)")) {
    if (control.value !== "") control.dispatchEvent(new Event(control.matches("input") ? "input" : "change"));
  }
}"""

CARRY_EVERYWHERE = """async () => {
  const load = (name) => import(`./playground/scripts/${name}.js`);
  const [{ loadGames }, { post }, state] = await Promise.all(["api/catalog", "api/http", "state"].map(load));
  const carried = [];
  for (const operation of (await loadGames()).flatMap((game) => game.operations)) {
    const request = operation.example;
    const answer = await post(operation.path, request);
    const pieces = state.returnedState(operation, request, answer.result);
    const round = { operation, request, answer, pieces };
    for (const taker of state.takersOf(round))
      carried.push([operation.id, taker.id, state.nextRequest(round, taker)]);
  }
  return JSON.stringify(carried);
}"""


@pytest.mark.parametrize("operation", OPERATIONS)
def test_the_example_goes_through_its_form(playground, operation):
    playground.open(operation)(".form").evaluate(RETYPE)
    _, answer = playground.sending(lambda: playground(".actions .roll").press("Enter"))

    seed = {"seed": answer["seed"]}
    assert answer == playground.post(f"/v1/{operation}", {**OPERATIONS[operation].example, **seed})
    assert playground(".steps li").all_text_contents() == [step["text"] for step in answer["steps"]]
    expect(playground("[aria-busy], .excuse")).to_have_count(0)
    assert not re.search(r"undefined|NaN|\[object", playground("main").text_content())

    query, variables = playground.listings("GraphQL")
    reply = playground.post("/graphql", {"query": query, "variables": json.loads(variables)})
    assert "errors" not in reply
    entry = OPERATIONS[operation]
    assert reply["data"][entry.game][entry.field]["result"] == answer["result"]

    if answer["result"].get("choices"):
        _, chosen = playground.sending(playground(".choice").first.click)
        faces = [roll["face"] for roll in answer["rolls"]]
        assert [roll["face"] for roll in chosen["rolls"]][: len(faces)] == faces


def test_state_goes_from_every_operation_into_each_that_offers_to_take_it(playground):
    """The rules may refuse the next request, but it is never malformed."""
    carried = json.loads(playground.go("").page.evaluate(CARRY_EVERYWHERE))
    # Sent past the browser, which would take long over so many.
    statuses = {
        f"{giver} > {taker}": http.post(f"{playground.url}/v1/{taker}", json=request).status_code
        for giver, taker, request in carried
    }
    assert {pair: status for pair, status in statuses.items() if status not in (200, 409)} == {}
    assert statuses["jad/damage > jad/long-rest"] == statuses["cards/deal > cards/draw"] == 200
