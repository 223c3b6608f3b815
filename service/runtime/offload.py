"""Keeps heavy requests from stalling light ones and the probes.

A request is first tried on the event loop, where it may do a few milliseconds' work. One that needs more
starts again in a thread for moderate work, and after a fifth of a second in one for heavy work. Rules are
pure, so only that time is lost.

The limits need all three. A request's weight is known only by running it, a thread for every request would
halve the throughput, and with one thread a large encounter would wait for seconds behind any simulation.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from math import inf
from typing import Any, TypeVar, cast

from resolvers.engine.budget import NeedsOffload
from schema.engine.envelope import Language
from schema.notation.bounds import MAX_DICE
from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.execution import RequestContext
from service.core.limits import RequestBudget
from service.runtime import metrics
from service.runtime.memory import collect_if_due

T = TypeVar("T")

LIGHT_WORK = 30_000
MODERATE_WORK = 800_000
MAX_WAITING = 16
MAX_WAITING_BYTES = 12 * 1024 * 1024
_LIGHT_DICE = 1_000
# The loop gives up the interpreter at every read and write, and by default waits 5 ms to get it back.
_SWITCH_INTERVAL = 0.0002


class ClientLeft(Exception):
    """The client closed its connection before it had an answer."""


def busy() -> RequestError:
    """The error for a request that the server has no room or no time left for."""
    return RequestError(ErrorCode.BUSY, ErrorDetail("request.busy"), headers={"retry-after": "1"})


def background_thread(name: str) -> ThreadPoolExecutor:
    """One thread that gives way to the event loop at short notice."""
    return ThreadPoolExecutor(1, name, sys.setswitchinterval, (_SWITCH_INTERVAL,))


class WorkQueue:
    """One thread, since more would only take turns with each other and make the loop wait longer."""

    def __init__(self, name: str, capacity: int) -> None:
        self._thread = background_thread(name)
        self._capacity = capacity
        self._jobs: dict[object, Callable[[], object]] = {}
        self._bytes = 0

    async def run(self, work: Callable[[], T], size: int = 0, left: asyncio.Future[None] | None = None) -> T:
        """Waits for the work, which holds `size` bytes, until `left` is done or the server shuts down."""
        if len(self._jobs) == self._capacity or self._bytes + size > MAX_WAITING_BYTES:
            raise busy()
        # The executor keeps a cancelled job until its turn, so it gets a key and not the request's body.
        key, jobs = object(), self._jobs
        jobs[key] = work
        self._bytes += size
        loop = asyncio.get_running_loop()
        job: asyncio.Future[Any] = loop.run_in_executor(self._thread, copy_context().run, lambda: jobs[key]())
        try:
            await asyncio.wait([job, left] if left else [job], return_when=asyncio.FIRST_COMPLETED)
            if not job.done():
                raise ClientLeft
            return cast(T, job.result())
        except asyncio.CancelledError:
            raise busy() from None
        finally:
            job.cancel()
            del jobs[key], job  # a failed job would form a cycle with its traceback, and keep all its data
            self._bytes -= size


MODERATE = WorkQueue("moderate", 16 * MAX_WAITING)
HEAVY = WorkQueue("heavy", MAX_WAITING)


async def run_or_offload(
    work: Callable[[RequestContext], T],
    transport: metrics.Transport,
    language: Language,
    size: int,
    left: asyncio.Future[None] | None,
) -> T:
    """Does the work in the first place that it turns out light enough for. See `WorkQueue.run`."""
    try:
        budget = RequestBudget(dice_floor=MAX_DICE - _LIGHT_DICE, stop_at=LIGHT_WORK)
        return _counted(work, RequestContext(language, budget), transport)
    except NeedsOffload:
        pass

    async def offloaded(queue: WorkQueue, stop_at: float) -> T:
        context = RequestContext(language, RequestBudget(stop_at=stop_at))

        def job() -> T:
            collect_if_due()
            return _counted(work, context, transport)

        try:
            return await queue.run(job, size, left)
        finally:
            context.budget.cancel()

    with suppress(NeedsOffload):
        return await offloaded(MODERATE, MODERATE_WORK)
    return await offloaded(HEAVY, inf)


def _counted(work: Callable[[RequestContext], T], context: RequestContext, transport: metrics.Transport) -> T:
    """Does the work, and counts its resolutions in the metrics unless it is stopped."""
    try:
        return work(context)
    except NeedsOffload as stop:
        context.resolved.clear()
        raise stop.with_traceback(None) from None  # so this attempt's data is freed before the next begins
    finally:
        for operation, outcome, seconds, dice in context.resolved:
            metrics.resolved(operation, transport, outcome, seconds, dice)
