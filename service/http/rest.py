"""`POST /v1/{game}/{operation}` and `POST /v1/batch`."""

from collections.abc import Callable

from service.core.execution import RequestContext
from service.core.state_size import encode_answer
from service.http.messages import HttpRequest, HttpResponse, answer_response
from service.http.negotiation import prefers_compact
from service.runtime.offload import run_or_offload

_FULL_HEADERS = ((b"vary", b"Prefer"),)
_COMPACT_HEADERS = (*_FULL_HEADERS, (b"preference-applied", b"compact"))


async def serve_post(answer: Callable[[bytes, RequestContext], object], request: HttpRequest) -> HttpResponse:
    """Sends what `answer` makes of the request's body."""
    request.allow("POST")
    body = await request.body()
    is_compact = b"prefer" in request.headers and prefers_compact(request.scope["headers"])
    headers = _COMPACT_HEADERS if is_compact else _FULL_HEADERS

    def respond(context: RequestContext) -> HttpResponse:
        context.compact = is_compact
        return answer_response(encode_answer(answer(body, context), is_compact), request, headers=headers)

    return await run_or_offload(respond, "rest", request.language, len(body), request.client_left)
