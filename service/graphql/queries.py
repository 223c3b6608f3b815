"""Parses, measures, validates and plans a query once, and remembers what came of it."""

from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock

from graphql import (
    DocumentNode,
    GraphQLError,
    KnownFragmentNamesRule,
    NoFragmentCyclesRule,
    NoUnusedFragmentsRule,
    OperationType,
    UniqueFragmentNamesRule,
    get_operation_ast,
    parse,
    validate,
)
from pydantic_core import to_json

from resolvers.engine.budget import Budget
from service.graphql.errors import InvalidDocument
from service.graphql.limits import (
    MAX_CHARACTERS,
    MAX_DEFINITIONS,
    MAX_DEPTH,
    MAX_INPUT,
    MAX_LINES,
    MAX_TOKENS,
    DocumentSize,
    fragments_of,
    invalid_query,
)
from service.graphql.plan import Plan, PlanUnsupported, Variables, plan_for
from service.graphql.schema import schema
from service.runtime.offload import LIGHT_WORK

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
_WORK_PER_TOKEN = 300

QueryKey = tuple[str, str | None]
"""A query's text and the name of the operation to run."""


@dataclass(slots=True)
class Query:
    """A valid query. It keeps no syntax tree, which would be a hundred times its size."""

    is_mutation: bool
    tokens: int
    weight: int
    """Its share of the cache, in fields."""
    literal_bytes: int
    variable_uses: dict[str, int]
    plans: list[Plan]
    settled: bool
    """No other variables would give it another plan."""

    def plan(self, variables: Variables) -> Plan | None:
        """The plan that was made for these values of `@skip` and `@include`."""
        for plan in self.plans:
            if self.settled or plan.fits(variables):
                return plan
        return None

    def input_size(self, variables: Variables) -> tuple[int, int]:
        """The bytes of all inputs, and the objects in the variables. A variable counts once for each use."""
        size, objects = self.literal_bytes, 0
        for name, uses in self.variable_uses.items():
            text = to_json(variables.get(name))
            size += uses * len(text)
            objects += uses * text.count(b"{")
        if size > MAX_INPUT:
            raise invalid_query("request.too-much-input", limit=MAX_INPUT // 1024)
        return size, objects


def analyse(key: QueryKey, variables: Variables, budget: Budget | None = None) -> Query:
    """Checks a query against the limits and the schema, and plans it for these variables."""
    text, name = key
    if len(text) > MAX_CHARACTERS or len(text.splitlines()) > MAX_LINES:
        raise invalid_query("request.query-too-long", characters=MAX_CHARACTERS, lines=MAX_LINES)
    try:
        document = parse(text, max_tokens=MAX_TOKENS)
        if budget:
            budget.elapse(document.token_count * _WORK_PER_TOKEN)
        size = _validated(document)
        operation = get_operation_ast(document, name)
        if operation is None:
            raise invalid_query("request.which-operation")
        plans = []
        with suppress(PlanUnsupported):
            plans.append(plan_for(operation, fragments_of(document), variables))
    except GraphQLError as error:
        raise InvalidDocument([error]) from None
    except RecursionError:
        raise invalid_query("request.too-deep", limit=MAX_DEPTH) from None
    settled = not size.has_switches
    return Query(
        is_mutation=operation.operation is OperationType.MUTATION,
        tokens=document.token_count,
        weight=(size.nodes + 10) * (1 if settled else _MAX_PLANS) + len(text) // _CHARACTERS_PER_FIELD,
        literal_bytes=size.literal_bytes,
        variable_uses=dict(size.variable_uses),
        plans=plans,
        settled=settled,
    )


def _validated(document: DocumentNode) -> DocumentSize:
    """Validates a document. The limits come first, since validation can be quadratic in one past them."""
    if len(document.definitions) > MAX_DEFINITIONS:
        raise invalid_query("request.too-many-definitions", limit=MAX_DEFINITIONS)
    graphql_schema = schema()._schema
    if errors := validate(graphql_schema, document, _FRAGMENT_RULES, max_errors=_MAX_ERRORS):
        raise InvalidDocument(errors)
    size = DocumentSize(document)
    if errors := validate(graphql_schema, document, max_errors=_MAX_ERRORS):
        raise InvalidDocument(errors, document)
    return size


class QueryCache:
    """The queries used last, up to a total weight."""

    def __init__(self) -> None:
        self._queries: OrderedDict[QueryKey, Query] = OrderedDict()
        self._lock = Lock()
        self.weight = 0

    def analysed(self, key: QueryKey, variables: Variables, budget: Budget) -> Query:
        """The query, with a plan for these variables if it can have one."""
        query = self.get(key)
        if query is None or not (query.settled or query.plan(variables)):
            # Not paid for, or the verdict would depend on the cache. The limits of a document bound it.
            budget.elapse(LIGHT_WORK)
            query = analyse(key, variables, budget)
            self.put(key, query)
        return query

    def get(self, key: QueryKey) -> Query | None:
        with self._lock:
            if query := self._queries.get(key):
                self._queries.move_to_end(key)
        return query

    def put(self, key: QueryKey, query: Query) -> None:
        with self._lock:
            if known := self._queries.pop(key, None):
                if not query.settled:
                    query.plans += known.plans[: _MAX_PLANS - 1]
                self.weight -= known.weight
            self._queries[key] = query
            self.weight += query.weight
            while self.weight > _CACHED_FIELDS:
                self.weight -= self._queries.popitem(last=False)[1].weight
