"""`/graphql`."""

from typing import Any

from service.encoding import decode, encode
from service.engine import Call
from service.exchange import Exchange, Reply
from service.graphql.schema import schema
from service.problems import Rejection


def _clean(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: _clean(v) for k, v in value.items() if k != "__typename"}
    return [_clean(v) for v in value] if isinstance(value, list) else value


async def serve_graphql(exchange: Exchange) -> Reply:
    exchange.allow("POST")
    data = decode(await exchange.body())
    call = Call("graphql", exchange.language)
    result = schema().execute_sync(data["query"], _clean(data.get("variables")), call)
    errors = []
    for error in result.errors or ():
        shown = error.formatted
        if isinstance(error.original_error, Rejection):
            problem = error.original_error.problem(call.language)
            shown |= {
                "message": problem.detail,
                "extensions": {"code": problem.code, "errors": problem.errors},
            }
        else:
            shown["extensions"] = {"code": "INVALID_INPUT", "errors": []}
        errors.append(shown)
    return Reply(encode({"data": result.data, **({"errors": errors} if errors else {})}))
