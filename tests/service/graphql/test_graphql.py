import json
from urllib.parse import urlencode

import pytest
from graphql import get_introspection_query

from service.core.registry import OPERATIONS
from service.graphql.queries import QueryCache, analyse
from tests.client import api, full_query

ROLL = 'roll(input: {expression: "k20", seed: 42}) { result { total } }'
CHECK = "query ($input: JadCheckRequest!) { jad { check(input: $input) { result { total } } } }"


def first_error(query, variables=None):
    extensions = api.query(query, variables)["errors"][0]["extensions"]
    return extensions["code"], extensions["errors"][0]["rule"], extensions["errors"][0]["pointer"]


def rolls(count, field=ROLL):
    return " ".join(f"r{number}: {field}" for number in range(count))


def test_a_query_with_its_input_written_in():
    query = """{ jad { check(input: {modifier: 5, dc: 15, advantage: true, seed: "drak"}) {
        result { total success } seed
    } } }"""
    assert api.query(query) == {
        "data": {"jad": {"check": {"result": {"total": 24, "success": True}, "seed": "drak"}}}
    }


def test_state_comes_back_with_the_typenames_that_apollo_adds():
    creature = {"__typename": "JadCreature", "abilities": {"__typename": "JadAbilities", "wisdom": 14}}
    variables = {"input": {"creature": creature, "ability": "WISDOM", "faces": [10]}}
    for query in (CHECK, CHECK[:-1] + " games { id } }"):
        assert api.query(query, variables)["data"]["jad"]["check"]["result"]["total"] == 12


def test_one_refused_operation_leaves_the_others_standing():
    reply = api.query(
        f'{{ dice {{ bad: roll(input: {{expression: "k6", faces: [7]}}) {{ seed }} {ROLL} }} }}'
    )
    assert reply["data"] == {"dice": {"bad": None, "roll": {"result": {"total": 17}}}}
    assert [(error["path"], error["extensions"]["code"]) for error in reply["errors"]] == [
        (["dice", "bad"], "IMPOSSIBLE_FACE")
    ]


@pytest.mark.parametrize(
    ("value", "rule", "pointer"),
    [
        ({"modifier": 101}, "request.expected-integer", "/modifier"),
        ({"modifier": "5"}, "request.expected-integer", "/modifier"),
        ({"creature": {"levl": 2}}, "request.unknown-field", "/creature/levl"),
        ({"skill": "stealth"}, "request.expected-term", "/skill"),
    ],
)
def test_a_bad_variable_is_told_as_rest_would_tell_it(value, rule, pointer):
    assert first_error(CHECK, {"input": value}) == ("INVALID_INPUT", rule, pointer)


def test_a_bad_literal_has_its_pointer_too():
    code, _, pointer = first_error('{ jad { check(input: {creature: {level: "x"}}) { seed } } }')
    assert (code, pointer) == ("INVALID_INPUT", "/creature/level")


def test_a_missing_face_names_the_die():
    (error,) = api.query(CHECK, {"input": {"facesOnly": True, "id": "Tas"}})["errors"]
    assert error["extensions"]["neededDie"] == {"sides": 20, "purpose": "check", "actorId": "Tas"}


def test_a_query_may_come_by_get_and_a_mutation_may_not():
    def get(root):
        return api.get(
            "/graphql?" + urlencode({"query": f"{root} {{ dice {{ {ROLL} }} }}", "variables": "{}"})
        )

    assert get("query").json["data"]["dice"]["roll"]["result"]["total"] == 17
    assert (get("mutation").status, get("mutation").headers["allow"]) == (405, "POST")


@pytest.mark.parametrize(
    ("accept", "status"), [("application/json", 200), ("application/graphql-response+json", 400)]
)
def test_the_status_of_an_invalid_query_follows_the_media_type(accept, status):
    response = api.post("/graphql", {"query": "{ nothing }"}, headers={"accept": accept})
    assert (response.status, response.headers["content-type"]) == (status, f"{accept}; charset=utf-8")
    assert response.json.keys() == {"errors"}


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{}", b'{"query": 1}', b'{"query": "{games{id}}", "variables": []}']
)
def test_a_body_that_is_no_graphql_request_is_a_400(body):
    response = api.post("/graphql", body)
    assert (response.status, response.json["errors"][0]["extensions"]["code"]) == (400, "INVALID_JSON")


@pytest.mark.parametrize(
    ("kind", "status"), [("application/x-www-form-urlencoded", 200), ("text/plain;charset=UTF-8", 415)]
)
def test_plain_curl_works_and_a_fetch_without_a_type_is_told_what_to_send(kind, status):
    assert api.post("/graphql", {"query": "{ __typename }"}, headers={"content-type": kind}).status == status


def test_a_browser_gets_graphiql():
    assert b"graphiql" in api.get("/graphql", headers={"accept": "text/html,*/*;q=0.8"}).body


DOUBLING = " ".join(f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }}" for n in range(40))
WIDE = f"fragment f on A {{ {rolls(200, '__typename')} }}"
TWENTY = " ".join(f"g{number}: dice {{ ...rolls }}" for number in range(20))


@pytest.mark.parametrize(
    ("query", "rule"),
    [
        (f"{{ dice {{ {rolls(101)} }} }}", "too-many-operations"),
        (f"{{ {TWENTY} }} fragment rolls on DiceGame {{ {rolls(6)} }}", "too-many-operations"),
        ("{ a " * 21 + "}" * 21, "too-deep"),
        ("{ a " * 3000 + "}" * 3000, "graphql"),
        ("{ a(b: " + "[" * 4000 + "]" * 4000 + ") }", "graphql"),
        (f"{{ ...f0 }} {DOUBLING} fragment f40 on Query {{ __typename }}", "field-repeated"),
        (
            "{ "
            + " ".join(f"...f{n}" for n in range(300))
            + " } "
            + " ".join(f"fragment f{n} on Query {{ a }}" for n in range(300)),
            "too-many-definitions",
        ),
        ("{ " + "games { id } " * 21 + "}", "field-repeated"),
        (f"{{ jad {{ {rolls(6, 'glossary { cs }')} }} }}", "too-many-aliases"),
        (
            f'{{ dice {{ roll(input: {{expression: "1"}}) {{ {rolls(6, "rolls { face }")} }} }} }}',
            "too-many-aliases",
        ),
        (f"{{ {rolls(2, 'batch(input: {requests: []}) { seed }')} }}", "too-many-aliases"),
        (
            f"{{ dice {{ {rolls(100, 'roll(input: {}) { ...f }')} }} }} {WIDE}",
            "too-many-fields",
        ),
        ("{ " + "a " * 10_000 + "}", "graphql"),
        ("{ ...a } fragment a on Query { ...b } fragment b on Query { ...a }", "graphql"),
        ("{ ...missing }", "graphql"),
        ("{", "graphql"),
        ("query a { __typename } query b { __typename }", "which-operation"),
        ("subscription { dice }", "graphql"),
    ],
    ids=lambda value: value[:30],
)
def test_a_document_over_a_limit_or_invalid_is_refused(query, rule):
    code, found, _ = first_error(query)
    assert (code, found) == ("INVALID_QUERY", f"request.{rule}")


def test_a_hundred_operations_are_allowed():
    assert len(api.query(f"{{ dice {{ {rolls(100)} }} }}")["data"]["dice"]) == 100


def test_one_variable_cannot_be_multiplied_past_the_limit_of_input():
    query = f"query ($input: DiceRollRequest!) {{ dice {{ {rolls(100, 'roll(input: $input) { seed }')} }} }}"
    variables = {"input": {"expression": "1", "faces": [10] * 8000}}
    assert first_error(query, variables)[1] == "request.too-much-input"


def test_the_dice_limit_covers_the_whole_document():
    field = 'roll(input: {expression: "1000k2", explain: false}) { result { total } }'
    errors = api.query(f"{{ dice {{ {rolls(11, field)} }} }}")["errors"]
    assert [(error["path"], error["extensions"]["code"]) for error in errors] == [
        (["dice", "r10"], "TOO_MANY_DICE")
    ]


def test_introspection_is_within_the_limits():
    reply = api.query(get_introspection_query(descriptions=True, input_value_deprecation=True))
    assert "JadCreatureInput" in {kind["name"] for kind in reply["data"]["__schema"]["types"]}


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_full_selection_is_within_the_limits_and_has_a_plan(operation):
    assert analyse((full_query(operation), None), {}).plans


def test_the_cache_forgets_the_queries_used_longest_ago():
    cache, query = QueryCache(), analyse((CHECK, None), {})
    for number in range(5000):
        cache.put((str(number), None), query)
        assert cache.get(("0", None))
    assert cache.weight <= 12_000
    assert cache.get(("1", None)) is None


def test_apollo_is_told_in_its_own_words_that_queries_are_not_persisted():
    extensions = {"persistedQuery": {"version": 1, "sha256Hash": "ab" * 32}}
    posted = api.post("/graphql", {"extensions": extensions})
    in_url = api.get("/graphql?" + urlencode({"extensions": json.dumps(extensions)}))
    for response in (posted, in_url):
        assert (response.status, response.json["errors"][0]["message"]) == (200, "PersistedQueryNotSupported")
    assert api.post("/graphql", {"query": "{ __typename }", "extensions": extensions}).json["data"]


@pytest.mark.parametrize(
    "given", ["faces: [7]", "facesOnly: true, lang: CS", "repeat: 100, seed: 1", 'odds: ["nothing"]']
)
def test_a_plan_reports_a_refusal_as_strawberry_does(given):
    bad = f'bad: roll(input: {{expression: "101k6", {given}}})'
    query = f"{{ d: dice {{ {bad} {{ seed }}\n  {ROLL} ... {{ {bad} {{ rolls {{ face }} }} }} }} %s }}"
    planned, reference = api.query(query % ""), api.query(query % "games { id }")
    del reference["data"]["games"]
    assert planned == reference
    assert len(planned["errors"][0]["locations"]) == 2
