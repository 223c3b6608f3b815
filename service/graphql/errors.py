"""GraphQL errors, with the `code` and pointers that REST would give under `extensions`."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any

from graphql import (
    DocumentNode,
    GraphQLError,
    ListValueNode,
    NamedTypeNode,
    Node,
    ObjectValueNode,
    ValueNode,
    VariableDefinitionNode,
    Visitor,
    visit,
)
from pydantic_core import to_json

from schema.engine.batch import BatchRequest
from schema.engine.envelope import Language
from service.core.errors import ErrorCode, ErrorDetail, RequestError, pointer
from service.core.execution import RequestContext
from service.core.registry import OPERATIONS
from service.core.shapes import input_name
from service.core.validation.validators import validate

_REQUESTS = {input_name(cls): cls for cls in (BatchRequest, *(spec.request for spec in OPERATIONS.values()))}
_MAX_MESSAGE = 500

_log = logging.getLogger("sudicka")

FormattedError = dict[str, Any]


class InvalidDocument(Exception):
    """The query does not parse, or fails GraphQL's own validation."""

    def __init__(self, errors: list[GraphQLError], document: DocumentNode | None = None) -> None:
        self.errors = errors
        self.document = document

    def formatted(self, language: Language) -> list[FormattedError]:
        """The errors as clients see them. One inside an `input` has the code and pointer of REST."""
        inputs = _Inputs()
        if self.document:
            visit(self.document, inputs)
        shown = []
        for error in self.errors:
            place = inputs.pointers.get(id(error.nodes[0])) if error.nodes else None
            code = ErrorCode.INVALID_QUERY if place is None else ErrorCode.INVALID_INPUT
            shown.append(format_error(_as_request_error(error, code, place or ""), language, error))
        return shown


class _Inputs(Visitor):
    """The pointer of every value that is written into an `input` argument."""

    def __init__(self) -> None:
        super().__init__()
        self.pointers: dict[int, str] = {}

    def enter_argument(self, node: Any, *_: Any) -> None:
        if node.name.value == "input":
            self.pointers |= {id(found): pointer(path) for found, path in _values(node.value, ())}


def _values(node: ValueNode, path: tuple[object, ...]) -> Iterator[tuple[Node, tuple[object, ...]]]:
    yield node, path
    if isinstance(node, ListValueNode):
        for place, item in enumerate(node.values):
            yield from _values(item, (*path, place))
    elif isinstance(node, ObjectValueNode):
        for field in node.fields:
            yield field, (*path, field.name.value)
            yield from _values(field.value, (*path, field.name.value))


def format_error(
    failure: RequestError, language: Language, error: GraphQLError | None = None
) -> FormattedError:
    """One entry of `errors`, with the path and locations of `error`."""
    problem = failure.problem(language)
    extensions = {"code": problem.code, "status": problem.status, "errors": problem.errors}
    if problem.needed_die:
        extensions["neededDie"] = problem.needed_die
    return {**(error.formatted if error else {}), "message": problem.detail, "extensions": extensions}


def format_execution_errors(
    errors: list[GraphQLError], variables: Mapping[str, Any], context: RequestContext
) -> list[FormattedError]:
    """Strawberry's errors as clients see them, with one for each bad variable."""
    shown, seen = [], set()
    for error in errors:
        node = error.nodes[0] if error.nodes else None
        if isinstance(node, VariableDefinitionNode):
            if id(node) in seen:
                continue
            seen.add(id(node))
            failure = _variable_error(node, variables, context)
            failure = failure or _as_request_error(error, ErrorCode.INVALID_INPUT)
        elif isinstance(error.original_error, RequestError):
            failure = error.original_error
        elif error.original_error is None or isinstance(error.original_error, GraphQLError):
            failure = _as_request_error(error, ErrorCode.INVALID_INPUT)
        else:
            _log.error("unexpected error", exc_info=error.original_error)
            failure = RequestError(ErrorCode.INTERNAL_ERROR, ErrorDetail("request.internal-error"))
        shown.append(format_error(failure, context.language, error))
    return shown


def _variable_error(
    node: VariableDefinitionNode, variables: Mapping[str, Any], context: RequestContext
) -> RequestError | None:
    """Where the variable is a whole request, our validator can tell all its faults, with their pointers."""
    kind = getattr(node.type, "type", node.type)
    request = _REQUESTS.get(kind.name.value) if isinstance(kind, NamedTypeNode) else None
    if request is None:
        return None
    body = to_json(variables.get(node.variable.name.value))
    try:
        validate(request, body, codes_only=True, budget=context.budget)
    except RequestError as failure:
        # Either would lead back to the caller, and the cycle would keep all the input in memory.
        failure.__traceback__ = failure.__context__ = None
        return failure
    return None


def _as_request_error(error: GraphQLError, code: ErrorCode, place: str = "") -> RequestError:
    """An error of graphql-core as one of ours, which quotes its message."""
    return RequestError(code, ErrorDetail("request.graphql", {"reason": error.message[:_MAX_MESSAGE]}, place))
