import json
import logging
import re
import warnings

import pytest

from service.core import execution
from service.runtime import logs
from tests.client import Client, api

SECRET = "hidden-in-every-place"


@pytest.fixture
def lines(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.take_over()

    def read():
        written = capsys.readouterr().err
        assert SECRET not in written
        return [json.loads(line) for line in written.splitlines()]

    yield read
    logging.captureWarnings(False)


def test_every_answer_has_an_id_of_its_own():
    ids = [api.get(path).headers["x-request-id"] for path in ("/v1/games", "/v1/games", "/healthz", "/no")]
    assert len(set(ids)) == 4
    assert all(re.fullmatch("[0-9a-f]{16}", found) for found in ids)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("0198c2f4-7d1e-7c3a-9b1f-3f2a5d6e7f80", True),
        ("Root=1-67891233-abcdef012345678912345678", True),
        ("a" * 129, False),
        ('x","level":"error', False),
        ("x\n", False),
        ("žába", False),
        ("", False),
    ],
)
def test_an_incoming_id_is_kept_only_if_harmless(given, kept):
    assert (api.get("/v1/games", headers={"X-Request-Id": given}).headers["x-request-id"] == given) == kept


def test_requests_are_not_logged_unless_asked(lines):
    api.get("/v1/games")
    assert lines() == []


def test_an_access_line_tells_what_happened_and_nothing_that_was_sent(lines):
    client, key = Client(access_log=True, api_keys=[SECRET]), {"X-API-Key": SECRET}
    rolled = client.post(f"/v1/dice/roll?seed={SECRET}", {"expression": "k6", "seed": SECRET}, headers=key)
    client.post("/v1/dice/roll", {SECRET: SECRET}, headers=key)
    client.query(f"{{ {SECRET} }}", headers=key)
    client.get(f"/v1/{SECRET}", headers=key)
    client.get(f"/v1/{SECRET}")
    client.get("/readyz")
    first, *others = lines()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", first.pop("time"))
    assert first.pop("microseconds") > 0
    assert first == {
        "level": "info",
        "message": "request",
        "method": "POST",
        "path": "/v1/dice/roll",
        "status": 200,
        "client": "127.0.0.1",
        "requestId": rolled.headers["x-request-id"],
    }
    assert [line["path"] for line in others] == ["/v1/dice/roll", "/graphql", None, None]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/dice/roll", {"expression": "k6"}),
        ("/v1/dice/roll", {"expression": "heavy enough for a thread" * 4000}),
        ("/v1/batch", {"requests": [{"operation": "dice/roll", "input": {"expression": "k6"}}]}),
        ("/graphql", {"query": '{ dice { roll(input: {expression: "k6"}) { seed } } }'}),
    ],
)
def test_a_fault_is_logged_by_type_and_place_without_its_message(lines, monkeypatch, path, body):
    def broken(*arguments):
        raise ValueError(SECRET) from KeyError(SECRET)

    monkeypatch.setattr(execution, "validate", broken)
    response = api.post(path, body, headers={"content-type": "application/json"})
    assert b"INTERNAL_ERROR" in response.body
    assert SECRET.encode() not in response.body
    (line,) = lines()
    assert (line["level"], line["requestId"]) == ("error", response.headers["x-request-id"])
    assert [exception["type"] for exception in line["exceptions"]] == ["ValueError", "KeyError"]
    assert line["exceptions"][0]["stack"][-1].endswith(" in broken")


@pytest.mark.filterwarnings("always")
def test_what_other_libraries_say_is_withheld(lines):
    logging.getLogger("asyncio").error("Exception in callback resolve(%r)", SECRET)
    warnings.warn(f"unexpected value {SECRET}", stacklevel=1)
    assert [line["message"].split()[0] for line in lines()] == ["asyncio", "py.warnings"]


@pytest.mark.parametrize(("forwarded", "logged"), [("192.0.2.7", "192.0.2.7"), (SECRET * 150, None)])
def test_only_an_address_is_logged_of_what_a_proxy_forwards(lines, forwarded, logged):
    Client(access_log=True, trusted_proxies=["127.0.0.1"]).get(
        "/v1/games", headers={"X-Forwarded-For": forwarded}
    )
    assert [line["client"] for line in lines()] == [logged]
