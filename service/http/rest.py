"""`POST /v1/{game}/{operation}` and `POST /v1/batch`."""

from collections.abc import Callable

from service.core.encoding import encode
from service.core.execution import RequestContext
from service.http.messages import HttpRequest, HttpResponse, answer_response
from service.runtime.offload import run_or_offload


async def serve_post(answer: Callable[[bytes, RequestContext], object], request: HttpRequest) -> HttpResponse:
    """Sends what `answer` makes of the request's body."""
    request.allow("POST")
    body = await request.body()

    def respond(context: RequestContext) -> HttpResponse:
        return answer_response(encode(answer(body, context)), request)

    return await run_or_offload(respond, "rest", request.language, len(body), request.client_left)
