"""`/healthz` and `/readyz`. The server answers nothing before its warm-up, so ready means warm for REST."""

from service.http.messages import HttpRequest, HttpResponse
from service.http.router import Endpoint


class Probes:
    """The two probes, and whether the server has begun to drain."""

    def __init__(self) -> None:
        self.draining = False

    def endpoints(self) -> dict[str, Endpoint]:
        return {"/healthz": self._alive, "/readyz": self._ready}

    async def _alive(self, request: HttpRequest) -> HttpResponse:
        request.allow("GET", "HEAD")
        return HttpResponse(b'{"status":"ok"}')

    async def _ready(self, request: HttpRequest) -> HttpResponse:
        alive = await self._alive(request)
        return HttpResponse(b'{"status":"draining"}', 503) if self.draining else alive
