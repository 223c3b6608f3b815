"""`POST /v1/{game}/{operation}` and `POST /v1/batch`."""

from collections.abc import Callable

from service.core.encoding import encode
from service.core.execution import RequestContext
from service.http.messages import HttpRequest, HttpResponse
from service.runtime.offload import run_or_offload, weight_of


async def serve_post(answer: Callable[[bytes, RequestContext], object], request: HttpRequest) -> HttpResponse:
    request.allow("POST")
    body = await request.body()
    weight = weight_of(len(body))
    return HttpResponse(
        await run_or_offload(lambda context: encode(answer(body, context)), "rest", request.language, weight)
    )
