"""`/graphql`, after the GraphQL over HTTP specification."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl

from schema.engine.envelope import Language
from service.core.encoding import decode, encode
from service.core.errors import STATUSES, ErrorCode, ErrorDetail, RequestError
from service.core.execution import RequestContext
from service.graphql import errors, graphiql
from service.graphql.plan import Plan, PlanUnsupported, Variables
from service.graphql.queries import Query, QueryCache, QueryKey, analyse
from service.graphql.schema import schema
from service.http.messages import HttpRequest, HttpResponse, headers_of, wrong_method
from service.http.negotiation import preferences
from service.runtime.offload import MODERATE, Weight, run_or_offload, weight_of

_JSON = b"application/json; charset=utf-8"
_GRAPHQL_JSON = b"application/graphql-response+json; charset=utf-8"
_MEDIA_TYPES = {"application/json": _JSON, "application/graphql-response+json": _GRAPHQL_JSON}
_PARAMETERS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}
# Strawberry reads input some fifty times slower than the validator does.
_MODERATE_INPUT = 16 * 1024

_queries = QueryCache()


async def serve_graphql(request: HttpRequest) -> HttpResponse:
    try:
        request.allow("POST", "GET")
        if request.scope["method"] == "POST":
            # The specification wants a `fetch` without a type refused. Plain `curl -d` still works.
            if request.headers.get(b"content-type", b"").startswith(b"text/plain"):
                raise RequestError(ErrorCode.WRONG_MEDIA_TYPE, ErrorDetail("request.plain-text"))
            parameters = decode(await request.body())
        elif request.wants_page:
            return graphiql.page()
        else:
            parameters = _from_url(request.scope["query_string"])
        return await _answer(request, *_checked(parameters))
    except errors.InvalidDocument as invalid:
        return _request_error(invalid.shown(request.language), request)
    except RequestError as failure:
        return error_response(failure, request)


def _from_url(query_string: bytes) -> dict[str, Any]:
    pairs = parse_qsl(query_string.decode(errors="replace"))
    return {name: decode(text.encode()) if _PARAMETERS.get(name) is dict else text for name, text in pairs}


def _checked(parameters: Any) -> tuple[QueryKey, Variables]:
    if isinstance(parameters, dict) and parameters.get("query") is not None:
        for name, kind in _PARAMETERS.items():
            if (value := parameters.get(name)) is not None and type(value) is not kind:
                break
        else:
            key = parameters["query"], parameters.get("operationName") or None
            return key, parameters.get("variables") or {}
    raise RequestError(ErrorCode.INVALID_JSON, ErrorDetail("request.graphql-parameters"))


async def _answer(request: HttpRequest, key: QueryKey, variables: Variables) -> HttpResponse:
    query = _queries.get(key)
    plan = query.plan(variables) if query else None
    if query is None or not (plan or query.settled):
        query = await MODERATE.run(lambda: analyse(key, variables))
        plan = query.plan(variables)
        _queries.put(key, query)
    if query.is_mutation and request.scope["method"] == "GET":
        raise wrong_method("POST")
    size, language = query.input_bytes(variables), request.language
    if plan:
        try:
            body = await run_or_offload(
                lambda context: _by_plan(plan, variables, context), "graphql", language, weight_of(size)
            )
            return HttpResponse(body, 200, _media_type(request))
        except PlanUnsupported:
            pass
    return await run_or_offload(
        lambda context: _by_strawberry(key, variables, context, request),
        "graphql",
        language,
        _weight(query, size),
    )


def _weight(query: Query, input_bytes: int) -> Weight:
    return Weight.HEAVY if query.introspects or input_bytes > _MODERATE_INPUT else Weight.MODERATE


def _by_plan(plan: Plan, variables: Variables, context: RequestContext) -> bytes:
    return encode({"data": plan.run(variables, context)})


def _by_strawberry(
    key: QueryKey, variables: Variables, context: RequestContext, request: HttpRequest
) -> HttpResponse:
    variables = _without_typenames(variables)
    result = schema().execute_sync(key[0], dict(variables), context, operation_name=key[1])
    if not result.errors:
        return HttpResponse(encode({"data": result.data}), 200, _media_type(request))
    shown = errors.of_execution(result.errors, variables, context.language)
    if all(error.path is None for error in result.errors):
        return _request_error(shown, request)
    return HttpResponse(encode({"data": result.data, "errors": shown}), 200, _media_type(request))


def _without_typenames(value: Any) -> Any:
    """Apollo adds `__typename` to state, which then comes back in the variables."""
    if isinstance(value, dict):
        return {name: _without_typenames(item) for name, item in value.items() if name != "__typename"}
    return [_without_typenames(item) for item in value] if isinstance(value, list) else value


def _media_type(request: HttpRequest) -> bytes:
    accepted: Iterable[str] = preferences(header) if (header := request.headers.get(b"accept")) else ()
    for name in accepted:
        if name in _MEDIA_TYPES:
            return _MEDIA_TYPES[name]
    return _JSON


def _request_error(shown: list[errors.FormattedError], request: HttpRequest) -> HttpResponse:
    """Nothing was run. Clients of plain JSON read errors only from a 200; the newer media type has a 400."""
    media_type = _media_type(request)
    return HttpResponse(encode({"errors": shown}), 200 if media_type is _JSON else 400, media_type)


def error_response(failure: RequestError, request: HttpRequest) -> HttpResponse:
    language: Language = request.language
    shown = [errors.format_error(failure, language)]
    if failure.code is ErrorCode.INVALID_QUERY:
        return _request_error(shown, request)
    return HttpResponse(
        encode({"errors": shown}), STATUSES[failure.code], _media_type(request), headers_of(failure)
    )
