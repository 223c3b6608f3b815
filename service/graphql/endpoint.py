"""`/graphql`, after the GraphQL over HTTP specification."""

from typing import Any
from urllib.parse import parse_qsl

from resolvers.engine.budget import MAX_WORK_UNITS
from service.core.encoding import decode, encode
from service.core.errors import STATUSES, ErrorCode, ErrorDetail, RequestError
from service.core.execution import RequestContext
from service.graphql import errors, graphiql
from service.graphql.plan import PlanUnsupported, Variables
from service.graphql.queries import Query, QueryCache, QueryKey
from service.graphql.schema import execute
from service.http.messages import HttpRequest, HttpResponse, answer_response, headers_of, wrong_method
from service.http.negotiation import preferences
from service.runtime.offload import run_or_offload

_JSON = b"application/json; charset=utf-8"
_GRAPHQL_JSON = b"application/graphql-response+json; charset=utf-8"
_MEDIA_TYPES = {"application/json": _JSON, "application/graphql-response+json": _GRAPHQL_JSON}
_PARAMETERS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}
# A query without a seed has another answer each time.
_GET_HEADERS = ((b"cache-control", b"no-store"), (b"vary", b"Accept, Accept-Language"))
# On these exact words, Apollo's client sends the whole query instead of its hash.
_NO_PERSISTED_QUERIES = {
    "message": "PersistedQueryNotSupported",
    "extensions": {"code": "PERSISTED_QUERY_NOT_SUPPORTED"},
}
# What Strawberry takes to parse a query again, and to read the input.
_WORK_PER_TOKEN, _WORK_PER_CHARACTER, _WORK_PER_INPUT_BYTE = 40, 2, 1
_WORK_PER_INPUT_OBJECT = 200

_queries = QueryCache()


async def serve_graphql(request: HttpRequest) -> HttpResponse:
    """Answers a query, or gives a browser GraphiQL."""
    if request.wants_page:
        return graphiql.page()
    try:
        request.allow("POST", "GET", "HEAD")
        text = await _body(request) if request.scope["method"] == "POST" else request.scope["query_string"]
        response = await run_or_offload(
            lambda context: _respond(text, request, context),
            "graphql",
            request.language,
            len(text),
            request.client_left,
        )
    except RequestError as failure:
        response = error_response(failure, request)
    if request.scope["method"] != "POST":
        response.headers = (*response.headers, *_GET_HEADERS)
    return response


async def _body(request: HttpRequest) -> bytes:
    # The specification wants a `fetch` without a type refused. Plain `curl -d` still works.
    if request.headers.get(b"content-type", b"").startswith(b"text/plain"):
        raise RequestError(ErrorCode.WRONG_MEDIA_TYPE, ErrorDetail("request.plain-text"))
    return await request.body()


def _respond(text: bytes, request: HttpRequest, context: RequestContext) -> HttpResponse:
    """Answers the parameters in `text`, which is a POST's body or else the URL's query string."""
    posted = request.scope["method"] == "POST"
    context.budget.spend_on_json(text)
    parameters = decode(text) if posted else _from_url(text)
    if not _is_graphql_request(parameters):
        raise RequestError(ErrorCode.INVALID_JSON, ErrorDetail("request.graphql-parameters"))
    if parameters.get("query") is None:
        return HttpResponse(encode({"errors": [_NO_PERSISTED_QUERIES]}), 200, _media_type(request))
    key = parameters["query"], parameters.get("operationName") or None
    variables = parameters.get("variables") or {}
    try:
        query = _queries.analysed(key, variables, context.budget)
    except errors.InvalidDocument as invalid:
        return _request_error(invalid.formatted(context.language), request)
    if query.is_mutation and not posted:
        raise wrong_method("POST")
    result = _result(query, key, variables, context)
    if "data" not in result:
        return _request_error(result["errors"], request)
    return answer_response(encode(result), request, _media_type(request))


def _from_url(query_string: bytes) -> dict[str, Any]:
    pairs = parse_qsl(query_string.decode(errors="replace"))
    return {name: decode(text.encode()) if _PARAMETERS.get(name) is dict else text for name, text in pairs}


def _is_graphql_request(parameters: Any) -> bool:
    """Whether the parameters have the right types, and hold a query or the hash of one."""
    if not isinstance(parameters, dict):
        return False
    for name, kind in _PARAMETERS.items():
        if (value := parameters.get(name)) is not None and type(value) is not kind:
            return False
    return parameters.get("query") is not None or "persistedQuery" in (parameters.get("extensions") or ())


def _result(query: Query, key: QueryKey, variables: Variables, context: RequestContext) -> dict[str, Any]:
    """The `data` and `errors` of a valid query, by its plan if that will do, and otherwise by Strawberry."""
    input_bytes, input_objects = query.input_size(variables)
    if plan := query.plan(variables):
        try:
            return plan.run(variables, context)
        except PlanUnsupported:
            context.budget.spend_on_io(MAX_WORK_UNITS - context.budget.work_units)  # it is done again
            context.resolved.clear()
            context.budget.refill()
    parsing = query.tokens * _WORK_PER_TOKEN + len(key[0]) * _WORK_PER_CHARACTER
    reading = input_bytes * _WORK_PER_INPUT_BYTE + input_objects * _WORK_PER_INPUT_OBJECT
    context.budget.spend_on_io(parsing + reading)
    variables = _without_typenames(variables)
    result = execute(*key, variables, context)
    if not result.errors:
        return {"data": result.data}
    formatted = errors.format_execution_errors(result.errors, variables, context)
    ran = any(error.path is not None for error in result.errors)
    return {"data": result.data, "errors": formatted} if ran else {"errors": formatted}


def _without_typenames(value: Any) -> Any:
    """Apollo adds `__typename` to state, which then comes back in the variables."""
    if isinstance(value, dict):
        return {name: _without_typenames(item) for name, item in value.items() if name != "__typename"}
    return [_without_typenames(item) for item in value] if isinstance(value, list) else value


def _media_type(request: HttpRequest) -> bytes:
    for name in preferences(header) if (header := request.headers.get(b"accept")) else ():
        if name in _MEDIA_TYPES:
            return _MEDIA_TYPES[name]
    return _JSON


def _request_error(formatted: list[errors.FormattedError], request: HttpRequest) -> HttpResponse:
    """Says that nothing was run. Clients of plain JSON read errors only from a 200; others get a 400."""
    media_type = _media_type(request)
    return HttpResponse(encode({"errors": formatted}), 200 if media_type is _JSON else 400, media_type)


def error_response(failure: RequestError, request: HttpRequest) -> HttpResponse:
    """An error of the whole request, in GraphQL's form."""
    formatted = [errors.format_error(failure, request.language)]
    if failure.code is ErrorCode.INVALID_QUERY:
        return _request_error(formatted, request)
    body = encode({"errors": formatted})
    return HttpResponse(body, STATUSES[failure.code], _media_type(request), headers_of(failure))
