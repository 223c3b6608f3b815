"""`/healthz` and `/readyz`. The server answers nothing before its warm-up, so ready means warm."""

from service.dispatch import Endpoint
from service.exchange import Exchange, Reply


class Probes:
    def __init__(self) -> None:
        self.draining = False

    def endpoints(self) -> dict[str, Endpoint]:
        return {"/healthz": self._alive, "/readyz": self._ready}

    async def _alive(self, exchange: Exchange) -> Reply:
        exchange.allow("GET", "HEAD")
        return Reply(b'{"status":"ok"}')

    async def _ready(self, exchange: Exchange) -> Reply:
        alive = await self._alive(exchange)
        return Reply(b'{"status":"draining"}', 503) if self.draining else alive
