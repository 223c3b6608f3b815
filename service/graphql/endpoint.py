"""`/graphql`, after the GraphQL over HTTP specification."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl

from schema.engine.envelope import Language
from service.encoding import decode, encode
from service.engine import RequestContext
from service.exchange import Exchange, Reply, headers_of, wrong_method
from service.graphql import errors, graphiql
from service.graphql.plan import Plan, Variables
from service.graphql.queries import Key, Query, QueryCache, analysed
from service.graphql.schema import schema
from service.lanes import MODERATE, Declined, Weight, perform, weight_of
from service.negotiation import preferences
from service.problems import STATUSES, ErrorCode, Fault, Rejection

_JSON = b"application/json; charset=utf-8"
_GRAPHQL_JSON = b"application/graphql-response+json; charset=utf-8"
_MEDIA_TYPES = {"application/json": _JSON, "application/graphql-response+json": _GRAPHQL_JSON}
_PARAMETERS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}
# Strawberry reads input some fifty times slower than the validator does.
_MODERATE_INPUT = 16 * 1024

_queries = QueryCache()


async def serve_graphql(exchange: Exchange) -> Reply:
    try:
        exchange.allow("POST", "GET")
        if exchange.scope["method"] == "POST":
            # The specification wants a `fetch` without a type refused. Plain `curl -d` still works.
            if exchange.headers.get(b"content-type", b"").startswith(b"text/plain"):
                raise Rejection(ErrorCode.WRONG_MEDIA_TYPE, Fault("request.plain-text"))
            parameters = decode(await exchange.body())
        elif asks_for_page(exchange):
            return graphiql.page()
        else:
            parameters = _from_url(exchange.scope["query_string"])
        return await _answer(exchange, *_checked(parameters))
    except errors.InvalidDocument as invalid:
        return _request_error(invalid.shown(exchange.language), exchange)
    except Rejection as rejection:
        return error_reply(rejection, exchange)


def asks_for_page(exchange: Exchange) -> bool:
    """A browser is given GraphiQL, and nothing is run."""
    return exchange.scope["method"] == "GET" and "text/html" in preferences(
        exchange.headers.get(b"accept", b"")
    )


def _from_url(query_string: bytes) -> dict[str, Any]:
    pairs = parse_qsl(query_string.decode(errors="replace"))
    return {name: decode(text.encode()) if _PARAMETERS.get(name) is dict else text for name, text in pairs}


def _checked(parameters: Any) -> tuple[Key, Variables]:
    if isinstance(parameters, dict) and parameters.get("query") is not None:
        for name, kind in _PARAMETERS.items():
            if (value := parameters.get(name)) is not None and type(value) is not kind:
                break
        else:
            key = parameters["query"], parameters.get("operationName") or None
            return key, parameters.get("variables") or {}
    raise Rejection(ErrorCode.INVALID_JSON, Fault("request.graphql-parameters"))


async def _answer(exchange: Exchange, key: Key, variables: Variables) -> Reply:
    query = _queries.get(key)
    plan = query.plan(variables) if query else None
    if query is None or not (plan or query.settled):
        query = await MODERATE.run(lambda: analysed(key, variables))
        plan = query.plan(variables)
        _queries.put(key, query)
    if query.is_mutation and exchange.scope["method"] == "GET":
        raise wrong_method("POST")
    size, language = query.input_bytes(variables), exchange.language
    if plan:
        try:
            body = await perform(
                lambda call: _by_plan(plan, variables, call), "graphql", language, weight_of(size)
            )
            return Reply(body, 200, _media_type(exchange))
        except Declined:
            pass
    return await perform(
        lambda call: _by_strawberry(key, variables, call, exchange), "graphql", language, _weight(query, size)
    )


def _weight(query: Query, input_bytes: int) -> Weight:
    return Weight.HEAVY if query.introspects or input_bytes > _MODERATE_INPUT else Weight.MODERATE


def _by_plan(plan: Plan, variables: Variables, call: RequestContext) -> bytes:
    return encode({"data": plan.run(variables, call)})


def _by_strawberry(key: Key, variables: Variables, call: RequestContext, exchange: Exchange) -> Reply:
    variables = _without_typenames(variables)
    result = schema().execute_sync(key[0], dict(variables), call, operation_name=key[1])
    if not result.errors:
        return Reply(encode({"data": result.data}), 200, _media_type(exchange))
    shown = errors.of_execution(result.errors, variables, call.language)
    if all(error.path is None for error in result.errors):
        return _request_error(shown, exchange)
    return Reply(encode({"data": result.data, "errors": shown}), 200, _media_type(exchange))


def _without_typenames(value: Any) -> Any:
    """Apollo adds `__typename` to state, which then comes back in the variables."""
    if isinstance(value, dict):
        return {name: _without_typenames(item) for name, item in value.items() if name != "__typename"}
    return [_without_typenames(item) for item in value] if isinstance(value, list) else value


def _media_type(exchange: Exchange) -> bytes:
    accepted: Iterable[str] = preferences(header) if (header := exchange.headers.get(b"accept")) else ()
    for name in accepted:
        if name in _MEDIA_TYPES:
            return _MEDIA_TYPES[name]
    return _JSON


def _request_error(shown: list[errors.Shown], exchange: Exchange) -> Reply:
    """Nothing was run. Clients of plain JSON read errors only from a 200; the newer media type has a 400."""
    media_type = _media_type(exchange)
    return Reply(encode({"errors": shown}), 200 if media_type is _JSON else 400, media_type)


def error_reply(rejection: Rejection, exchange: Exchange) -> Reply:
    language: Language = exchange.language
    shown = [errors.of_rejection(rejection, language)]
    if rejection.code is ErrorCode.INVALID_QUERY:
        return _request_error(shown, exchange)
    return Reply(
        encode({"errors": shown}), STATUSES[rejection.code], _media_type(exchange), headers_of(rejection)
    )
