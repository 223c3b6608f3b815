import json

import pytest

from service.core.registry import OPERATIONS
from tests.client import api

CHECK = {"modifier": 5, "dc": 15, "advantage": True, "seed": "drak"}
CLEAN = json.dumps({**CHECK, "skill": "SLEIGHT_OF_HAND"})


def problem(response, status, code):
    assert (response.status, response.json["code"]) == (status, code)
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json["status"] == status
    return response.json


def test_the_answer_has_the_result_the_seed_every_die_and_the_steps():
    roll = {"purpose": "check", "actorId": None, "sides": 20, "source": "SEED"}
    answer = api.answer("jad/check", CHECK)
    assert answer["seed"] == "drak"
    assert answer["rolls"] == [{**roll, "face": 14, "kept": False}, {**roll, "face": 19, "kept": True}]
    assert answer["steps"] == [
        {"rule": "jad.advantage", "text": "With advantage, the 19 counts and the 14 is dropped."},
        {"rule": "jad.check", "text": "Rolls 19 + 5 = 24 against DC 15, which is a great success."},
    ]


def test_a_seed_is_made_only_when_a_die_needs_it_and_replays_the_roll():
    assert api.answer("dice/roll", {"expression": "5"})["seed"] is None
    first, second = (api.answer("dice/roll", {"expression": "20k20"}) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert api.answer("dice/roll", {"expression": "20k20", "seed": first["seed"]}) == first


def test_explain_false_changes_only_the_steps():
    assert api.answer("jad/check", {**CHECK, "explain": False}) == {
        **api.answer("jad/check", CHECK),
        "steps": [],
    }


@pytest.mark.parametrize(
    ("lang", "header", "start"),
    [
        (None, "cs-CZ,cs;q=0.9,en;q=0.8", "S výhodou"),
        (None, "de, en;q=0.5, CS;q=0.7", "S výhodou"),
        (None, "cs;q=0, en", "With advantage"),
        (None, "de", "With advantage"),
        (None, ";;q=,", "With advantage"),
        ("EN", "cs", "With advantage"),
        ("cs", "en", "S výhodou"),
    ],
)
def test_the_language_is_the_requests_then_the_headers_then_english(lang, header, start):
    response = api.post("/v1/jad/check", {**CHECK, "lang": lang}, headers={"accept-language": header})
    assert response.json["steps"][0]["text"].startswith(start)


@pytest.mark.parametrize(
    "body",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace(", ", ",\r\n") + "\r\n",
        CLEAN.replace("15", "15.0"),
        CLEAN.replace("SLEIGHT_OF_HAND", "sleight_of_hand"),
        CLEAN.replace("SLEIGHT_OF_HAND", " Sleight of-hand "),
        CLEAN.replace("{", '{"disadvantage": null, "faces": null, "creature": null, '),
        CLEAN.replace("{", '{"__typename": "JadCheckRequest", '),
    ],
)
def test_ordinary_input_gives_the_same_bytes_as_clean_input(body):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    clean = api.post("/v1/jad/check", CLEAN.encode())
    assert clean.status == 200
    assert api.post("/v1/jad/check", body.encode(), headers=headers).body == clean.body


def test_a_long_integer_seed_keeps_its_digits_through_tidying():
    body = b'{"expression": "k20", "seed": 18446744073709551615, "repeat": null}'
    assert api.post("/v1/dice/roll", body).json["seed"] == "18446744073709551615"


@pytest.mark.parametrize(
    "body", [b"", b"{", b'{"dc": NaN}', b"\xff\xfe{\x00}\x00", b'{"seed": "\\ud800"}', b"[" * 5000]
)
def test_what_is_not_json_is_a_400(body):
    problem(api.post("/v1/jad/check", body), 400, "INVALID_JSON")


@pytest.mark.parametrize("value", [True, "6", 6.5, 1e300, 10**30, [6], {}])
def test_only_a_whole_number_is_an_integer(value):
    found = problem(api.rest("jad/check", {"modifier": value}), 422, "INVALID_INPUT")
    assert "a whole number from -100 to 100" in found["detail"]


def test_all_faults_come_at_once_with_what_would_do():
    request = {
        "modifer": 5,
        "skill": "stelth",
        "bonusDice": "1k",
        "creature": {"hitPoints": 9, "maxHitPoints": 5},
    }
    errors = problem(api.rest("jad/check", request), 422, "INVALID_INPUT")["errors"]
    details = {error["pointer"]: error["detail"] for error in errors}
    assert details.keys() == {"/modifer", "/skill", "/bonusDice", "/creature/hitPoints"}
    assert "nearest is modifier" in details["/modifer"]
    assert "nearest is STEALTH" in details["/skill"]
    assert "character 3" in details["/bonusDice"]


def test_parts_that_contradict_each_other_are_a_409():
    found = problem(
        api.rest("jad/check", {"creature": {"hitPoints": 9, "maxHitPoints": 5}}), 409, "RULE_VIOLATION"
    )
    assert found["errors"][0]["rule"] == "jad.points-over-maximum"


def test_a_pointer_escapes_what_it_must():
    assert api.rest("jad/check", {"a/b~": 1}).json["errors"][0]["pointer"] == "/a~1b~0"


def test_a_flood_of_faults_is_cut_short():
    assert len(api.rest("jad/check", {f"field{n}": 1 for n in range(10_000)}).json["errors"]) == 100


@pytest.mark.parametrize("body", [[], "text", None, 5])
def test_a_body_that_is_no_object_is_a_422(body):
    problem(api.rest("jad/check", body), 422, "INVALID_INPUT")


@pytest.mark.parametrize("path", ["/v1/jad/chek", "/v1/jad/check/", "/v1/JAD/Check"])
def test_an_unknown_route_names_the_nearest(path):
    assert problem(api.post(path, {}), 404, "NOT_FOUND")["detail"].endswith("nearest is /v1/jad/check.")


@pytest.mark.parametrize(
    ("method", "path", "allow"), [("GET", "/v1/jad/check", "POST"), ("POST", "/v1/games", "GET, HEAD")]
)
def test_a_wrong_method_names_the_right_one(method, path, allow):
    response = api.request(method, path)
    problem(response, 405, "METHOD_NOT_ALLOWED")
    assert response.headers["allow"] == allow


def test_a_body_may_have_2_mib_and_no_more():
    body = b'{"expression": "1"}'.ljust(2 * 1024 * 1024)
    assert api.post("/v1/dice/roll", body).status == 200
    problem(api.post("/v1/dice/roll", body + b" "), 413, "BODY_TOO_LARGE")
    problem(api.post("/v1/dice/roll", b"", headers={"content-length": "2097153"}), 413, "BODY_TOO_LARGE")


def test_the_games_list_every_operation():
    games = api.get("/v1/games?lang=cs").json
    listed = {operation["path"]: operation for game in games for operation in game["operations"]}
    assert listed.keys() == {f"/v1/{name}" for name in OPERATIONS}
    assert listed["/v1/jad/check"]["title"] == "Ověření"


def test_the_glossary_has_operations_fields_and_values():
    entries = {
        (entry["identifier"], entry["type"]): entry["cs"] for entry in api.get("/v1/jad/glossary").json
    }
    assert entries["hitPoints", None] == "Body výdrže"
    assert entries["STEALTH", "JadSkill"] == "Nenápadnost"
    assert entries["check", None] == "Ověření"


def test_a_table_is_read_in_either_language_on_both_transports():
    table = api.get("/v1/jad/tables/difficulties", headers={"accept-language": "cs"}).json
    assert table["rows"][0] == {"code": "VERY_EASY", "dc": 5, "name": "Velmi lehká"}
    query = '{ jad { table(name: "difficulties", lang: CS) { name title rows } tables { name title } } }'
    assert api.query(query)["data"]["jad"] == {"table": table, "tables": api.get("/v1/jad/tables").json}


def test_an_unknown_table_or_language_is_named():
    assert "nearest is skills" in problem(api.get("/v1/jad/tables/skils"), 404, "NOT_FOUND")["detail"]
    problem(api.get("/v1/games?lang=de"), 422, "INVALID_INPUT")
