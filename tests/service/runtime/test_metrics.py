import asyncio

import pytest

from service.core.version import VERSION
from service.runtime import metrics
from tests.client import Client, api
from tests.server import metric


@pytest.fixture(autouse=True)
def from_zero():
    metrics.share(1)


def scrape():
    return api.get("/metrics").body.decode()


def test_resolutions_are_counted_by_operation_transport_and_outcome():
    api.rest("dice/roll", {"expression": "3k6"})
    api.rest("dice/roll", {"expression": "2k6"})
    api.graphql("dice/roll", {"expression": "k20"})
    api.rest("dice/roll", {"expression": "k"})
    text = scrape()
    for name in ("sudicka_resolutions_total", "sudicka_resolution_duration_seconds_count"):
        assert metric(text, name) == 4
        assert metric(text, name, operation="dice/roll", transport="rest", outcome="OK") == 2
        assert metric(text, name, operation="dice/roll", transport="graphql", outcome="OK") == 1
        assert metric(text, name, operation="dice/roll", transport="rest", outcome="INVALID_INPUT") == 1
    assert metric(text, "sudicka_dice_rolled_total") == 6
    assert metric(text, "sudicka_build_info", version=VERSION) == 1


def test_a_histogram_adds_up_its_workers_and_its_bounds_are_inclusive():
    metrics.share(2)
    for worker, seconds in [(0, 0.001), (1, 0.002), (1, 60)]:
        metrics.become(worker)
        metrics.resolved("jad/check", "rest", "OK", seconds, 1)
    text, name = scrape(), "sudicka_resolution_duration_seconds"
    buckets = [metric(text, f"{name}_bucket", le=le) for le in ("0.00025", "0.001", "0.0025", "2.5", "+Inf")]
    assert buckets == [0, 1, 2, 2, 3]
    assert metric(text, f"{name}_sum") == pytest.approx(60.003)


def test_requests_that_reach_no_rule_are_counted_and_probes_are_not():
    Client(api_keys=["the-key-of-the-operator"]).rest("dice/roll", {})
    api.get("/what-the-client-made-up")
    api.query("{ __typename }")
    api.get("/readyz")
    text, name = scrape(), "sudicka_http_requests_total"
    assert metric(text, name) == metric(text, "sudicka_http_request_duration_seconds_count") == 3
    assert metric(text, name, transport="rest", status="401") == 1
    assert metric(text, name, transport="other", status="404") == 1
    assert metric(text, name, transport="graphql", status="200") == 1
    assert "made-up" not in text


def test_a_request_is_in_flight_until_its_client_leaves():
    scope = {"type": "http", "method": "POST", "path": "/v1/dice/roll", "headers": []}
    meanwhile = []

    async def receive():
        meanwhile.append((await api.send("GET", "/metrics")).body.decode())
        return {"type": "http.disconnect"}

    async def send(message):
        """The empty 499 is for a client that has only half-closed."""

    asyncio.run(api.app(scope, receive, send))
    assert [metric(text, "sudicka_http_requests_in_flight") for text in (*meanwhile, scrape())] == [1, 0]
    assert metric(scrape(), "sudicka_http_requests_total", status="499") == 1
