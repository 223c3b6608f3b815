"""`POST /v1/{game}/{operation}`."""

from service.encoding import encode
from service.engine import Call, resolve
from service.exchange import Exchange, Reply
from service.registry import Entry


async def serve_operation(entry: Entry, exchange: Exchange) -> Reply:
    exchange.allow("POST")
    body = await exchange.body()
    return Reply(encode(resolve(entry, body, Call("rest", exchange.language))))
