"""Keeps heavy requests from stalling light ones and the probes.

A request is first tried on the event loop, where it may do a few milliseconds' work. One that needs more
starts again in a lane: a thread beside the loop. Rules are pure, so nothing is lost but those milliseconds.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from enum import IntEnum
from typing import TypeVar

from resolvers.engine.budget import MAX_WORK_UNITS, Budget, NeedsOffload
from schema.engine.envelope import Language
from schema.notation.bounds import MAX_DICE
from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.execution import RequestContext
from service.runtime import metrics

T = TypeVar("T")

_LIGHT_BYTES = 16 * 1024
_LIGHT_DICE = 1_000
_LIGHT_WORK = 20_000
_MODERATE_WORK = 800_000
MAX_WAITING = 16
# The loop gives up the interpreter at every read and write, and by default waits 5 ms to get it back.
_SWITCH_INTERVAL = 0.0002


class WorkQueue:
    """One thread, since more would only take turns with each other and make the loop wait longer."""

    def __init__(self, name: str, capacity: int) -> None:
        self._thread = ThreadPoolExecutor(1, name, sys.setswitchinterval, (_SWITCH_INTERVAL,))
        self._room = capacity

    async def run(self, work: Callable[[], T]) -> T:
        if not self._room:
            raise RequestError(ErrorCode.BUSY, ErrorDetail("request.busy"), headers={"retry-after": "1"})
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, copy_context().run, work)
        finally:
            self._room += 1


MODERATE = WorkQueue("moderate", 16 * MAX_WAITING)
HEAVY = WorkQueue("heavy", MAX_WAITING)


class Weight(IntEnum):
    LIGHT = 0
    MODERATE = 1
    HEAVY = 2


def weight_of(input_bytes: int) -> Weight:
    return Weight.LIGHT if input_bytes <= _LIGHT_BYTES else Weight.MODERATE


async def run_or_offload(
    work: Callable[[RequestContext], T], transport: metrics.Transport, language: Language, weight: Weight
) -> T:
    """Does the work in the first place that it turns out light enough for, starting at `weight`."""
    if weight is Weight.LIGHT:
        budget = Budget(MAX_DICE, MAX_WORK_UNITS, MAX_DICE - _LIGHT_DICE, MAX_WORK_UNITS - _LIGHT_WORK)
        try:
            return _counted(work, RequestContext(language, budget), transport)
        except NeedsOffload:
            pass
    if weight is not Weight.HEAVY:
        with suppress(NeedsOffload):
            context = RequestContext(language, Budget(work_floor=MAX_WORK_UNITS - _MODERATE_WORK))
            return await MODERATE.run(lambda: _counted(work, context, transport))
    return await HEAVY.run(lambda: _counted(work, RequestContext(language), transport))


def _counted(work: Callable[[RequestContext], T], context: RequestContext, transport: metrics.Transport) -> T:
    try:
        return work(context)
    except NeedsOffload:
        context.resolved.clear()
        raise
    finally:
        for operation, outcome, seconds, dice in context.resolved:
            metrics.resolved(operation, transport, outcome, seconds, dice)
