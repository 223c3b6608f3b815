"""The duty that Desire brings never keeps a chapter from closing."""

from itertools import product

import pytest

from tests.client import api

EARLIER = {
    "none": [],
    "closed": [{"targetId": "dana", "stage": "REFUSED"}],
    "non-player": [{"targetId": "stráž", "stage": "INITIATED", "npc": True}] * 2,
}


@pytest.mark.parametrize(("composure", "earlier"), list(product(range(4), EARLIER)))
def test_what_is_owed_can_be_asked_and_then_experience_is_spent(composure, earlier):
    others = [{"id": "hostinský", "npc": True}, {"id": "bruno"}]
    anna = {
        "id": "anna",
        "composure": composure,
        "requests": EARLIER[earlier],
        "emotions": [{"kind": "DESIRE", "targetId": other["id"], "degree": 2} for other in others],
    }
    table = api.result("rosa/scene-start", {"characters": [anna, *others], "order": ["anna"]})
    places = max(0, composure - len(EARLIER[earlier]))

    for _ in range(min(places, len(others))):
        closing = {"characters": table["characters"], "actorId": "anna"}
        assert api.refusal("rosa/spend-experience", closing) == "rosa.request-owed"
        step = {"characters": table["characters"], **table["owedRequests"][0], "answer": "GRANT"}
        table = api.result("rosa/emotional-request", step)
        assert table["compulsory"]

    closed = api.result("rosa/spend-experience", {"characters": table["characters"], "actorId": "anna"})
    assert closed["owedRequests"] == []
