"""The plan is a fast path, so it is held against the plain one: stock execution by Strawberry."""

import json
import re

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from schema.engine.envelope import Answer
from schema.records import is_state, public_name
from service.core.encoding import encode
from service.core.execution import RequestContext
from service.core.registry import GAMES, OPERATIONS
from service.core.shapes import input_name, members, shape_of
from service.graphql.errors import InvalidDocument
from service.graphql.plan import PlanUnsupported
from service.graphql.queries import analyse
from service.graphql.schema import game_name, schema

pytestmark = pytest.mark.usefixtures("memory_cap")

DIRECTIVES = [
    *[""] * 8,
    "@skip(if: $a)",
    "@include(if: $b)",
    "@include(if: false)",
    "@skip(if: $b) @include(if: true)",
]


class Writer:
    """Writes a random query, and collects the fragments and variables that it needs."""

    def __init__(self, draw):
        self.draw = draw
        self.fragments = []
        self.variables = {}
        self.types = {}

    def selection(self, type_name, fields):
        parts = []
        for field in fields:
            directive = self.draw(st.sampled_from(DIRECTIVES))
            form = self.draw(st.integers(0, 5))
            if form == 0:
                self.fragments.append(
                    f"fragment F{len(self.fragments)} on {type_name} {{ {field('')} __typename }}"
                )
                parts.append(f"...{self.fragments[-1].split()[1]} {directive}")
            elif form == 1:
                parts.append(
                    f"... {self.draw(st.sampled_from(['', f'on {type_name}']))} {directive} {{ {field('')} }}"
                )
            else:
                parts.append(field(directive))
        return (
            "{ "
            + " ".join([*parts, self.draw(st.sampled_from(["", "__typename", "kind_: __typename"]))])
            + " }"
        )

    def field(self, name, beneath="", arguments=""):
        alias = self.draw(st.sampled_from(["", "", f"my_{name}: "]))
        return lambda directive: f"{alias}{name}{arguments} {directive} {beneath}"

    def record(self, record, type_name, **replaced):
        # A name may be drawn twice, so that selections have to be merged.
        names = [
            *replaced,
            *self.draw(st.lists(st.sampled_from(list(members(record))), min_size=1, max_size=4)),
        ]
        shapes = [replaced.get(name, members(record)[name].shape).innermost for name in names]
        beneath = [
            self.record(shape.type, public_name(shape.type)) if shape.is_record else "" for shape in shapes
        ]
        whole = [self.field("json")] if is_state(record) and self.draw(st.booleans()) else []
        return self.selection(type_name, [*map(self.field, names, beneath), *whole])

    def variable(self, value, kind):
        name = f"v{len(self.variables)}"
        self.variables[name], self.types[name] = value, kind
        return f"${name}"

    def literal(self, value, shape):
        if value is not None and shape.is_record:
            if self.draw(st.booleans()):
                return self.variable(value, f"{input_name(shape.type)}!")
            known = members(shape.type)
            return "{" + ", ".join(f"{k}: {self.literal(v, known[k].shape)}" for k, v in value.items()) + "}"
        if value is not None and shape.item:
            return "[" + ", ".join(self.literal(item, shape.item) for item in value) + "]"
        if type(value) is int and shape.type is int and self.draw(st.booleans()):
            return self.variable(value, "Int!")
        return value if shape.is_term and value else json.dumps(value, ensure_ascii=False)

    def operation(self, entry):
        envelope = self.draw(st.sampled_from([{}, {"lang": "CS"}, {"explain": None}, {"faces": ["k7:3"]}]))
        request = json.loads(json.dumps({"seed": "drak", **entry.example, **envelope}))
        answer = self.record(Answer, entry.answer_name, result=shape_of(entry.result))
        field = self.field(entry.field, answer, f"(input: {self.literal(request, shape_of(entry.request))})")
        return self.field(entry.game, self.selection(game_name(GAMES[entry.game]), [field]))


@st.composite
def queries(draw):
    writer = Writer(draw)
    root = draw(st.sampled_from(["Query", "Mutation"]))
    entries = draw(st.lists(st.sampled_from(list(OPERATIONS.values())), min_size=1, max_size=2, unique=True))
    body = writer.selection(root, [writer.operation(entry) for entry in entries]) + " ".join(writer.fragments)
    types = {**writer.types, "a": "Boolean!", "b": "Boolean = true"}
    declared = ", ".join(
        f"${name}: {kind}" for name, kind in types.items() if re.search(rf"\${name}\b", body)
    )
    switches = draw(
        st.sampled_from([{"a": False}, {"a": False, "b": True}, {"a": True}, {"a": False, "b": False}])
    )
    return f"{root.lower()} Q{f'({declared})' if declared else ''} {body}", {**writer.variables, **switches}


def by_plan(text, variables):
    plan = analyse((text, None), variables).plan(variables)
    try:
        return plan and json.loads(
            encode(plan.run(variables, RequestContext())["data"]), object_pairs_hook=list
        )
    except PlanUnsupported:
        return None


def test_the_plan_and_strawberry_give_the_same_fields_in_the_same_order():
    planned = []

    @settings(max_examples=150)
    @given(queries())
    def compare(query):
        text, variables = query
        try:
            data = by_plan(text, variables)
        except InvalidDocument:
            reject()
        planned.append(data is not None)
        if data is not None:
            reference = schema().execute_sync(text, variables, RequestContext())
            assert reference.errors is None
            assert data == json.loads(encode(reference.data), object_pairs_hook=list)

    compare()
    # A query has no plan if it skips the only operation that reads one of its variables.
    assert sum(planned) > 0.6 * len(planned)


QUERY = """query ($dc: Int!, $input: JadCheckRequest!, $on: Boolean!) { jad {
    a: check(input: {dc: $dc, seed: 1}) { seed }
    b: check(input: $input) @include(if: $on) { result { dc } }
} }"""
JUNK = st.sampled_from([None, 5, 5.0, 5.5, 2**31, "5", True, False, [], [5], {}, "STEALTH", "stealth"])
INPUTS = st.dictionaries(
    st.sampled_from(["dc", "skill", "advantage", "faces", "creature", "nothing"]), JUNK, max_size=2
)


@settings(max_examples=200)
@given(
    st.fixed_dictionaries(
        {"dc": st.just(5) | JUNK, "on": st.just(True) | JUNK}, optional={"input": INPUTS | JUNK}
    )
)
def test_the_plan_answers_nothing_that_strawberry_refuses(variables):
    if (data := by_plan(QUERY, variables)) is not None:
        reference = schema().execute_sync(QUERY, variables, RequestContext())
        assert reference.errors is None
        assert data == json.loads(encode(reference.data), object_pairs_hook=list)
