"""The short way through a validated query: call each operation, and project its selection.

Strawberry is the reference. Whatever a plan does not cover, and any malformed input, is left to it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from graphql import (
    BooleanValueNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    InlineFragmentNode,
    ListValueNode,
    NonNullTypeNode,
    ObjectValueNode,
    OperationDefinitionNode,
    SelectionNode,
    ValueNode,
    VariableNode,
    value_from_ast_untyped,
)
from pydantic_core import to_json

from schema.engine.envelope import Answer
from schema.records import is_state, public_name
from service.core.discovery import OperationSpec
from service.core.errors import REFUSAL_CODES, ErrorCode, RequestError
from service.core.execution import RequestContext, resolve
from service.core.projection import Getter, projection
from service.core.registry import GAMES
from service.core.shapes import Shape, members, shape_of
from service.graphql.errors import FormattedError, format_error
from service.graphql.limits import field_bytes
from service.graphql.schema import game_name
from service.graphql.types import STATE_FIELD, state_as_json

Variables = Mapping[str, Any]
# For other errors, GraphQL's own checks of the variables decide whether anything runs.
_REFUSALS = set(REFUSAL_CODES.values()) - {ErrorCode.INVALID_INPUT}


class PlanUnsupported(Exception):
    """The query needs Strawberry: a plan does not cover it, or its input is malformed."""


@dataclass(slots=True)
class _Run:
    """One execution of a plan."""

    context: RequestContext
    errors: list[FormattedError]


@dataclass(frozen=True, slots=True)
class Plan:
    """A query compiled to one function of its variables."""

    project: Getter
    required: tuple[str, ...]
    defaults: Variables
    switches: Mapping[str, bool]
    """The values of the variables in `@skip` and `@include` that it was made for."""

    def fits(self, variables: Variables) -> bool:
        return all(variables.get(name, self.defaults.get(name)) is on for name, on in self.switches.items())

    def run(self, variables: Variables, context: RequestContext) -> dict[str, Any]:
        """The `data`, and the `errors` of any operations that the rules refused."""
        if self.defaults:
            variables = {**self.defaults, **variables}
        for name in self.required:
            if variables.get(name) is None:
                raise PlanUnsupported
        run = _Run(context, [])
        data = self.project(variables, run)
        return {"data": data, "errors": run.errors} if run.errors else {"data": data}


def plan_for(
    operation: OperationDefinitionNode, fragments: Mapping[str, FragmentDefinitionNode], variables: Variables
) -> Plan:
    """Compiles a valid operation, or raises `PlanUnsupported`."""
    definitions = {node.variable.name.value: node for node in operation.variable_definitions or ()}
    defaults = {
        name: value_from_ast_untyped(node.default_value)
        for name, node in definitions.items()
        if node.default_value
    }
    planner = _Planner(fragments, {**defaults, **variables})
    root = operation.operation.value.capitalize()
    project = planner.record(operation.selection_set.selections, root, planner.game)
    # A variable that no operation validates would go unchecked.
    if definitions.keys() - planner.validated - planner.switches.keys():
        raise PlanUnsupported
    required = tuple(name for name, node in definitions.items() if isinstance(node.type, NonNullTypeNode))
    return Plan(project, required, defaults, planner.switches)


class _Planner:
    """Turns selections into getters, noting the variables that they depend on."""

    def __init__(self, fragments: Mapping[str, FragmentDefinitionNode], variables: Variables) -> None:
        self.fragments = fragments
        self.variables = variables
        self.switches: dict[str, bool] = {}
        self.validated: set[str] = set()
        self.row_bytes = 0
        """What the fields compiled so far add to each row of the list that they are in."""

    def record(
        self,
        selections: Iterable[SelectionNode],
        type_name: str,
        getter: Callable[[str, list[FieldNode], list[SelectionNode]], str | Getter],
    ) -> Getter:
        """Compiles a selection. `getter` gets each key, the nodes merged under it and their selections."""
        getters: list[tuple[str, str | Getter]] = []
        for key, nodes in self.collect(selections, {}).items():
            beneath = [
                inner for node in nodes if node.selection_set for inner in node.selection_set.selections
            ]
            is_name = nodes[0].name.value == "__typename"
            self.row_bytes += field_bytes(key) + (len(type_name) if is_name else 0)
            getters.append((key, (lambda *_: type_name) if is_name else getter(key, nodes, beneath)))
        return projection(getters)

    def collect(
        self, selections: Iterable[SelectionNode], fields: dict[str, list[FieldNode]]
    ) -> dict[str, list[FieldNode]]:
        """Groups fields by their key. With no unions or interfaces, a valid fragment always applies."""
        for node in filter(self.included, selections):
            if isinstance(node, FieldNode):
                fields.setdefault((node.alias or node.name).value, []).append(node)
            elif isinstance(node, FragmentSpreadNode):
                self.collect(self.fragments[node.name.value].selection_set.selections, fields)
            elif isinstance(node, InlineFragmentNode):
                self.collect(node.selection_set.selections, fields)
        return fields

    def included(self, node: SelectionNode) -> bool:
        """Whether a node passes its `@skip` and `@include`, the only directives that validation allows."""
        verdicts = [
            self.condition(argument.value) is (directive.name.value == "include")
            for directive in node.directives or ()
            for argument in directive.arguments or ()
        ]
        return all(verdicts)

    def condition(self, node: ValueNode) -> bool:
        """The value of a directive's `if`. A variable in it becomes one of the plan's `switches`."""
        if isinstance(node, BooleanValueNode):
            return node.value
        if isinstance(node, VariableNode) and isinstance(on := self.variables.get(node.name.value), bool):
            self.switches[node.name.value] = on
            return on
        raise PlanUnsupported

    def game(self, key: str, nodes: list[FieldNode], selections: list[SelectionNode]) -> Getter:
        """Compiles a field of the root. Only games are planned, and of their fields only operations."""
        game = GAMES.get(nodes[0].name.value)
        if game is None:
            raise PlanUnsupported
        specs = {spec.field: spec for spec in game.operations}

        def getter(field: str, nodes: list[FieldNode], beneath: list[SelectionNode]) -> Getter:
            return self.operation(specs.get(nodes[0].name.value), [key, field], nodes, beneath)

        return self.record(selections, game_name(game), getter)

    def operation(
        self,
        spec: OperationSpec | None,
        path: list[str],
        nodes: list[FieldNode],
        selections: list[SelectionNode],
    ) -> Getter:
        """Compiles a call of an operation. One that the rules refuse gives null and an error."""
        if spec is None or not nodes[0].arguments:
            raise PlanUnsupported
        input_of = self.value(nodes[0].arguments[0].value)
        project = self.fields(Answer, spec.answer_name, selections, result=shape_of(spec.result))
        starts = [node.loc.start_token for node in nodes if node.loc]
        place = {
            "locations": [{"line": start.line, "column": start.column} for start in starts],
            "path": path,
        }

        def answer(variables: Variables, run: _Run) -> Any:
            try:
                resolved = resolve(spec, to_json(input_of(variables)), run.context, codes_only=True)
            except RequestError as failure:
                if failure.code not in _REFUSALS:
                    raise PlanUnsupported from None
                run.errors.append(format_error(failure, run.context.language) | place)
                return None
            return project(resolved, run)

        return answer

    def value(self, node: ValueNode) -> Getter:
        """From the variables to the input. An absent variable is null, and so means the default."""
        if isinstance(node, VariableNode):
            name = node.name.value
            self.validated.add(name)
            return lambda variables, _=None: variables.get(name)
        if isinstance(node, ObjectValueNode):
            return projection((field.name.value, self.value(field.value)) for field in node.fields)
        if isinstance(node, ListValueNode):
            items = [self.value(item) for item in node.values]
            return lambda variables, _=None: [get(variables) for get in items]
        constant = value_from_ast_untyped(node)
        return lambda *_: constant

    def fields(
        self, record: type, type_name: str, selections: list[SelectionNode], **shapes: Shape
    ) -> Getter:
        """Compiles the selection of a record. `shapes` stand in for those of its fields."""

        def getter(key: str, nodes: list[FieldNode], beneath: list[SelectionNode]) -> str | Getter:
            if nodes[0].name.value == STATE_FIELD and is_state(record):
                return lambda state, run: state_as_json(state, run.context)
            member = members(record)[nodes[0].name.value]
            get, shape = attrgetter(member.attribute), shapes.get(member.name, member.shape)
            if not shape.innermost.is_record:
                return member.attribute
            project = self.shaped(shape, beneath)
            return lambda parent, run: None if (value := get(parent)) is None else project(value, run)

        return self.record(selections, type_name, getter)

    def shaped(self, shape: Shape, selections: list[SelectionNode]) -> Getter:
        """Compiles the selection of a record or a list. A list pays for its rows before it makes them."""
        if shape.item is None:
            return self.fields(shape.type, public_name(shape.type), selections)
        outer, self.row_bytes = self.row_bytes, 0
        project = self.shaped(shape.item, selections)
        row_bytes, self.row_bytes = self.row_bytes, outer

        def rows(items: list[Any], run: _Run) -> Sequence[Any]:
            if not items:
                return ()  # most lists are empty, and the garbage collector would walk a new one for each
            run.context.budget.reserve_answer(len(items) * row_bytes)
            return [None if item is None else project(item, run) for item in items]

        return rows
