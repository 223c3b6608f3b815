"""`POST /v1/{game}/{operation}` and `POST /v1/batch`."""

from collections.abc import Callable

from service.encoding import encode
from service.engine import RequestContext
from service.exchange import Exchange, Reply
from service.lanes import perform, weight_of


async def serve_post(answer: Callable[[bytes, RequestContext], object], exchange: Exchange) -> Reply:
    exchange.allow("POST")
    body = await exchange.body()
    weight = weight_of(len(body))
    return Reply(await perform(lambda call: encode(answer(body, call)), "rest", exchange.language, weight))
