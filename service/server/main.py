"""`sudicka serve`: takes the ports, warms up, answers, and drains."""

import asyncio
import errno
import gc
import os
import signal
import socket
from contextlib import ExitStack
from types import FrameType

import uvicorn

from service.app import DEFERRED, create_app, warm_up
from service.core.version import VERSION
from service.http.probes import Probes
from service.runtime import logs, metrics
from service.runtime.memory import tune_memory
from service.runtime.settings import CannotStart, Settings, flag, variable
from service.server.protocol import HttpProtocol
from service.server.workers import supervise

# Left to itself, the kernel takes megabytes for a client that does not read, where no cap can count them.
_SEND_BUFFER = 128 * 1024
_NO_FULL_COLLECTION = 2**30


class _Server(uvicorn.Server):
    """uvicorn's server, which also fails readiness when it drains, and ends with its supervisor."""

    def __init__(self, settings: Settings) -> None:
        self._probes = Probes()
        self._supervisor = os.getpid() if settings.workers > 1 else None
        config = uvicorn.Config(
            create_app(settings, self._probes),
            interface="asgi3",
            http=HttpProtocol,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=settings.keep_alive,
            timeout_lame_duck=settings.drain,
            timeout_graceful_shutdown=settings.shutdown_timeout,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if self._supervisor:
            # Blocked since before the fork, so that one sent meanwhile reaches `handle_exit`.
            signal.pthread_sigmask(signal.SIG_SETMASK, ())
        await super().startup(sockets)
        self._building = asyncio.create_task(_build_deferred())

    async def on_tick(self, counter: int) -> bool:
        if self._supervisor and self._supervisor != os.getppid():
            return True  # an orphan would hold the port for good
        return await super().on_tick(counter)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Starts to drain. Unlike uvicorn's, it does not raise the signal again, so the status is 0."""
        self._probes.draining = self.should_exit = True
        if sig == signal.SIGINT:  # whoever presses Ctrl+C has no balancer to wait for
            self.config.timeout_lame_duck = 0
            self.force_exit = self.server_state.lame_duck

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logs.write("info", "draining", seconds=self.config.timeout_lame_duck)
        await super().shutdown(sockets)
        if self.server_state.tasks:  # uvicorn has cancelled them, and they answer 503
            await asyncio.wait(self.server_state.tasks, timeout=1)


async def _build_deferred() -> None:
    """Builds the deferred parts while the server already answers."""
    # A full collection over what they are made of would stop the event loop for a tenth of a second.
    thresholds = gc.get_threshold()
    gc.set_threshold(*thresholds[:2], _NO_FULL_COLLECTION)
    try:
        for part in DEFERRED:
            await part.get()
        gc.freeze()
    finally:
        gc.set_threshold(*thresholds)


def _listener(host: str, port: int, setting: str) -> socket.socket:
    """Opens a port for all workers: with one each, a worker that stops would reset those in its queue."""
    if host == "::" and not socket.has_dualstack_ipv6():
        host = "0.0.0.0"
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
        listener = socket.create_server(address, family=family, dualstack_ipv6=host == "::")
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        return listener
    except (socket.gaierror, UnicodeError):
        reason, setting = "There is no such host", "host"
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else str(error)
        setting = "host" if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT) else setting
    advice = f"Choose another with {flag(setting)} or {variable(setting)}"
    raise CannotStart(f"Cannot listen on {_address(host, port)}: {reason}. {advice}.")


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def serve(settings: Settings) -> int:
    """Runs the server until it is stopped, and returns the exit status."""
    if settings.workers > 1 and not hasattr(os, "fork"):
        raise CannotStart("Several workers need Linux or macOS. Run one server for each core instead.")
    logs.take_over()
    tune_memory()
    with ExitStack() as stack:
        ports = {"port": settings.port, "metrics_port": settings.metrics_port}
        sockets = [
            stack.enter_context(_listener(settings.host, port, setting))
            for setting, port in ports.items()
            if port is not None
        ]
        gc.freeze()  # the modules, which the command has imported with the collector off
        gc.enable()
        warm_up()
        if settings.workers > 1:  # before the fork, so that the workers share them
            for part in DEFERRED:
                part.build()
        metrics.share(settings.workers)
        server = _Server(settings)
        # What exists now lives for good. The collector need not walk it, nor dirty the pages that it shares.
        gc.collect()
        gc.freeze()
        url = f"http://{_address(settings.host, sockets[0].getsockname()[1])}"
        logs.write("info", f"listening on {url}", version=VERSION, workers=settings.workers)
        if settings.workers > 1:
            return supervise(settings.workers, lambda: server.run(sockets), sockets)
        server.run(sockets)
        return 0
