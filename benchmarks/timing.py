"""Timing in process, without a server."""

import json
from collections.abc import Callable
from functools import partial
from time import process_time
from timeit import timeit

from service.core.encoding import encode
from service.core.execution import RequestContext, resolve
from service.core.registry import OPERATIONS

Work = Callable[[], object]

ROUNDS = 15
_SECONDS_A_ROUND = 0.02
_processor_time = partial(timeit, timer=process_time)


def answering(operation: str, request: dict[str, object]) -> Work:
    """Validating, resolving and encoding."""
    body = json.dumps({**request, "seed": "drak"}).encode()
    return lambda: encode(resolve(OPERATIONS[operation], body, RequestContext()))


def seconds(*works: Work) -> list[float]:
    """The best processor time of each, over interleaved rounds."""
    counts = [max(int(_SECONDS_A_ROUND / _processor_time(work, number=3) * 3), 1) for work in works]
    rounds = [
        [_processor_time(work, number=count) / count for work, count in zip(works, counts, strict=True)]
        for _ in range(ROUNDS)
    ]
    return [min(times) for times in zip(*rounds, strict=True)]
