"""Each operation's example, through its form."""

import json
import re

import pytest

from service.core.registry import OPERATIONS
from tests.browser.playground import expect

pytestmark = pytest.mark.tools

# Touches every control as it stands, so that what is sent is what the form shows.
RETYPE = """form => {
  for (const control of form.querySelectorAll("input[type=text], textarea.lines, select:not(.shelf)")) {
    if (control.value !== "") control.dispatchEvent(new Event("input"));
  }
}"""


@pytest.mark.parametrize("operation", OPERATIONS)
def test_the_example_goes_through_its_form(playground, operation):
    playground.open(operation)(".form").evaluate(RETYPE)
    if seed := OPERATIONS[operation].example.get("seed"):
        playground.control("/seed").fill(seed)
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
