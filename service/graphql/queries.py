"""Parses, measures, validates and plans a query once, and remembers what came of it."""

from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass

from graphql import (
    DocumentNode,
    GraphQLError,
    KnownFragmentNamesRule,
    NoFragmentCyclesRule,
    NoUnusedFragmentsRule,
    OperationDefinitionNode,
    OperationType,
    UniqueFragmentNamesRule,
    get_operation_ast,
    parse,
    validate,
)
from pydantic_core import to_json

from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.graphql.errors import InvalidDocument
from service.graphql.limits import (
    MAX_DEFINITIONS,
    MAX_DEPTH,
    MAX_INPUT,
    MAX_TOKENS,
    DocumentSize,
    fragments_of,
    over_limit,
)
from service.graphql.plan import Plan, PlanUnsupported, Variables, plan_for
from service.graphql.schema import schema

_FRAGMENT_RULES = [
    UniqueFragmentNamesRule,
    KnownFragmentNamesRule,
    NoFragmentCyclesRule,
    NoUnusedFragmentsRule,
]
_MAX_ERRORS = 20
# A field of a plan takes about 400 bytes.
_CACHED_FIELDS = 12_000
_CHARACTERS_PER_FIELD = 200
_MAX_PLANS = 4

QueryKey = tuple[str, str | None]
"""A query's text and the name of the operation to run."""


@dataclass(slots=True)
class Query:
    """A valid query. It keeps no syntax tree, which would be a hundred times its size."""

    is_mutation: bool
    introspects: bool
    weight: int
    literal_bytes: int
    variable_uses: dict[str, int]
    plans: list[Plan]
    settled: bool
    """No other variables would give it another plan."""

    def plan(self, variables: Variables) -> Plan | None:
        for plan in self.plans:
            if self.settled or plan.fits(variables):
                return plan
        return None

    def input_bytes(self, variables: Variables) -> int:
        """One variable may be handed to many operations, and each of them reads it all."""
        size = self.literal_bytes
        for name, uses in self.variable_uses.items():
            size += uses * len(to_json(variables.get(name)))
        if size > MAX_INPUT:
            raise over_limit("request.too-much-input", MAX_INPUT // 1024)
        return size


def analyse(key: QueryKey, variables: Variables) -> Query:
    text, name = key
    try:
        document = parse(text, max_tokens=MAX_TOKENS)
        measure = _validated(document)
        operation = _operation(document, name)
        plans = []
        with suppress(PlanUnsupported):
            plans.append(plan_for(operation, fragments_of(document), variables))
    except GraphQLError as error:
        raise InvalidDocument([error]) from None
    except RecursionError:
        raise over_limit("request.too-deep", MAX_DEPTH) from None
    settled = not measure.has_switches
    return Query(
        is_mutation=operation.operation is OperationType.MUTATION,
        introspects=measure.introspects,
        weight=(measure.size + 10) * (1 if settled else _MAX_PLANS) + len(text) // _CHARACTERS_PER_FIELD,
        literal_bytes=measure.literal_bytes,
        variable_uses=dict(measure.variable_uses),
        plans=plans,
        settled=settled,
    )


def _validated(document: DocumentNode) -> DocumentSize:
    """The cheap checks come first: full validation can be quadratic in a document that is over the limits."""
    if len(document.definitions) > MAX_DEFINITIONS:
        raise over_limit("request.too-many-definitions", MAX_DEFINITIONS)
    graphql_schema = schema()._schema
    if errors := validate(graphql_schema, document, _FRAGMENT_RULES, max_errors=_MAX_ERRORS):
        raise InvalidDocument(errors)
    measure = DocumentSize(document)
    if errors := validate(graphql_schema, document, max_errors=_MAX_ERRORS):
        raise InvalidDocument(errors, document)
    return measure


def _operation(document: DocumentNode, name: str | None) -> OperationDefinitionNode:
    operation = get_operation_ast(document, name)
    if operation is None:
        raise RequestError(ErrorCode.INVALID_QUERY, ErrorDetail("request.which-operation"))
    return operation


class QueryCache:
    """The queries used last, up to a total weight. Only the event loop touches it."""

    def __init__(self) -> None:
        self._queries: OrderedDict[QueryKey, Query] = OrderedDict()
        self.weight = 0

    def get(self, key: QueryKey) -> Query | None:
        if query := self._queries.get(key):
            self._queries.move_to_end(key)
        return query

    def put(self, key: QueryKey, query: Query) -> None:
        if known := self._queries.pop(key, None):
            query.plans += known.plans[: _MAX_PLANS - 1] if not query.settled else []
            self.weight -= known.weight
        self._queries[key] = query
        self.weight += query.weight
        while self.weight > _CACHED_FIELDS:
            self.weight -= self._queries.popitem(last=False)[1].weight
