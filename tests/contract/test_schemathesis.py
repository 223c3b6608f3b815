"""Schemathesis over every operation on both transports, with all its checks.

A case has reached the rules if it is answered or gets a 409, and most cases of each operation must.
"""

import io
import json
from collections import Counter

import graphql
import pytest
import schemathesis
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from service.codegen.openapi import document
from service.core.registry import OPERATIONS
from service.core.shapes import members, shape_of
from service.graphql.schema import schema as strawberry_schema
from tests.client import api
from tests.contract.samples import DICE
from tests.contract.variations import EFFORT, SEED, STAT_BLOCK, records_in, varied

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("memory_cap")]

CASES_EACH = 6 * EFFORT

for name, strategy in {
    "Dice": st.sampled_from(DICE),
    "Seed": st.text(min_size=1, max_size=9) | st.integers(0, 99),
    "Face": st.integers(1, 4) | st.just("k6:4"),
    "JSON": st.just(1),
}.items():
    schemathesis.graphql.scalar(name, strategy.map(lambda value: graphql.parse_value(json.dumps(value))))

OPENAPI = json.loads(document())
REST = schemathesis.openapi.from_dict(OPENAPI)
REST.app = api.app
ROUTES = [(path, method.upper()) for path, item in OPENAPI["paths"].items() for method in item]


def run(strategy, check, count):
    seed(SEED)(settings(max_examples=count)(given(case=strategy)(check)))()


def with_sense(case, name):
    """A schema cannot state what is valid dice notation, a path into a result, free data or a stat block."""
    if name == STAT_BLOCK:
        case.body.update(OPERATIONS[name].example, monster=None)
    if name in OPERATIONS:
        if case.body.get("odds"):
            case.body["odds"].clear()
        for value, record in records_in(case.body, shape_of(OPERATIONS[name].request)):
            for field, item in value.items():
                shape = members(record)[field].shape
                if shape.scalar == "Dice" and isinstance(item, str):
                    value[field] = DICE[len(item) % 8]
                elif shape.innermost.scalar == "Dice" and isinstance(item, list):
                    value[field] = [DICE[place % 8] for place in range(len(item))]
                elif shape.scalar == "JSON" and name != STAT_BLOCK:
                    value[field] = {"length": len(str(item))}
    return case


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_rest(path, method):
    operation, name = REST[path][method], path.removeprefix("/v1/")
    reached = Counter()

    def check(case):
        reached[case.call_and_validate().status_code in (200, 409)] += 1

    run(operation.as_strategy().map(lambda case: with_sense(case, name)), check, CASES_EACH)
    if name in OPERATIONS:
        bodies = st.randoms(use_true_random=True).map(lambda random: varied(name, random))
        run(bodies.map(lambda body: operation.Case(body=body)), check, 2 * CASES_EACH)
    run(operation.as_strategy(generation_mode=GenerationMode.NEGATIVE), check, CASES_EACH // 2)
    assert name not in OPERATIONS or reached[True] > reached[False]


def narrowed(entry):
    """To Schemathesis a root field is one operation, so each of ours gets a schema of its own."""
    game = strawberry_schema()._schema.query_type.fields[entry.game].type.of_type
    alone = graphql.GraphQLObjectType(game.name, {entry.field: game.fields[entry.field]})
    root = graphql.GraphQLObjectType(
        "Query", {entry.game: graphql.GraphQLField(graphql.GraphQLNonNull(alone))}
    )
    loaded = schemathesis.graphql.from_file(io.StringIO(graphql.print_schema(graphql.GraphQLSchema(root))))
    loaded.app, loaded.location = api.app, "/graphql"
    return loaded


def literal(value, shape):
    if value is not None and shape.is_record:
        fields = (f"{name}: {literal(item, members(shape.type)[name].shape)}" for name, item in value.items())
        return "{" + ", ".join(fields) + "}"
    if value is not None and shape.item:
        return "[" + ", ".join(literal(item, shape.item) for item in value) + "]"
    return value if value and shape.is_term else json_literal(value)


def json_literal(value):
    """Free JSON as GraphQL writes it. A key has no quotes there, so one that is no name is left out."""
    if isinstance(value, dict):
        named = {key: item for key, item in value.items() if key.isascii() and key.isidentifier()}
        return "{" + ", ".join(f"{key}: {json_literal(item)}" for key, item in named.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(json_literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def test_free_json_is_written_as_graphql():
    value = {"name": "Saň", "speed": {"walk": 30, "hover": None}, "actions": [{"desc": 'a "b"'}, True]}
    written = json_literal({**value, "no name": 1})
    assert graphql.value_from_ast_untyped(graphql.parse_value(written)) == value


@pytest.mark.parametrize("name", OPERATIONS)
def test_graphql(name):
    entry = OPERATIONS[name]
    reached = Counter()

    def with_input(case, random):
        """The GraphQL schema has no ranges, so most cases keep their selection and get a valid input."""
        if reached.total() % 4 != 3:
            query = graphql.parse(case.body)
            for field in query.definitions[0].selection_set.selections[0].selection_set.selections:
                for argument in field.arguments or ():
                    text = literal(varied(name, random), shape_of(entry.request))
                    case.body = (
                        case.body[: argument.value.loc.start] + text + case.body[argument.value.loc.end :]
                    )
                    return case
        return case

    def check(drawn):
        case = with_input(*drawn)
        response = case.call()
        codes = {error["extensions"]["code"] for error in response.json().get("errors", [])}
        reached[codes <= {"RULE_VIOLATION", "IMPOSSIBLE_FACE", "FACE_NEEDED"}] += 1
        # To Schemathesis any error is a failure, but a refusal with its code is an answer like any other.
        assert not codes & {"INTERNAL_ERROR", "INVALID_QUERY"}, response.json()
        if not codes:
            case.validate_response(response)

    cases = narrowed(entry)["Query"][entry.game].as_strategy()
    run(st.tuples(cases, st.randoms(use_true_random=True)), lambda case: check(case), CASES_EACH)
    assert reached[True] > reached[False]
