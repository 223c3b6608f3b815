"""Prometheus metrics. Every label comes from a closed set, never from a request.

So every series has a fixed place in one block of memory, in which each worker writes a row of its own and
any worker can add all the rows up. It is written by hand because `/metrics` must cover all workers, which
prometheus_client's counters do only through files, and the server runs on a read-only file system.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from typing import Literal

from service.core.errors import STATUSES, ErrorCode
from service.core.registry import OPERATIONS

Transport = Literal["rest", "graphql"]
Labels = tuple[str | int, ...]

CLIENT_LEFT = 499
"""nginx's status for a request that its client gave up on."""

BUCKETS = (0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5)
_WIDTH = len(BUCKETS) + 2  # a series' cells: the sum, the buckets and the overflow


class Histogram:
    """The places of a histogram's series in a row. Its counts serve as a counter too."""

    def __init__(self, start: int, **labels: Iterable[str | int]) -> None:
        self.labels = list(labels)
        series = product(*labels.values())
        self.places = {values: start + _WIDTH * index for index, values in enumerate(series)}
        self.end = start + _WIDTH * len(self.places)
        self._sums = slice(start, self.end, _WIDTH)

    def seen(self) -> Iterator[tuple[Labels, list[float], float]]:
        """The labels, cumulative buckets and sum of each series that has taken any time."""
        for (values, place), *sums in zip(
            self.places.items(), *(row[self._sums] for row in _rows), strict=True
        ):
            if seconds := sum(sums):
                yield values, list(accumulate(map(total, range(place + 1, place + _WIDTH)))), seconds


DICE, IN_FLIGHT, RESTARTS = range(3)
REQUESTS = Histogram(
    3,
    transport=["rest", "graphql", "other"],
    status=[*sorted({200, 304, CLIENT_LEFT, *STATUSES.values()}), "other"],
)
RESOLUTIONS = Histogram(
    REQUESTS.end, operation=OPERATIONS, transport=["rest", "graphql"], outcome=["OK", *ErrorCode]
)


def _new_row() -> "memoryview[float]":
    return memoryview(mmap.mmap(-1, RESOLUTIONS.end * 8)).cast("d")


_row = _new_row()
_rows = [_row]


def share(workers: int) -> None:
    """Starts from zero, with rows that processes forked from this one will all see."""
    _rows[:] = [_new_row() for _ in range(workers)]
    become(0)


def become(worker: int) -> None:
    global _row
    _row = _rows[worker]


def lost(worker: int) -> None:
    """A dead worker's counts stay for its successor to add to, so no counter ever falls."""
    _rows[worker][IN_FLIGHT] = 0
    _rows[worker][RESTARTS] += 1


def workers() -> int:
    return len(_rows)


def total(place: int) -> float:
    return sum(row[place] for row in _rows)


def resolved(operation: str, transport: Transport, outcome: str, seconds: float, dice: int) -> None:
    """Safe from any thread, because CPython switches threads only at calls and loops."""
    place = RESOLUTIONS.places[operation, transport, outcome]
    _row[place] += seconds
    _row[place + 1 + bisect_left(BUCKETS, seconds)] += 1
    _row[DICE] += dice


def arrived() -> None:
    _row[IN_FLIGHT] += 1


def answered(transport: str, status: int, seconds: float) -> None:
    place = REQUESTS.places.get((transport, status)) or REQUESTS.places[transport, "other"]
    _row[place] += seconds
    _row[place + 1 + bisect_left(BUCKETS, seconds)] += 1
    _row[IN_FLIGHT] -= 1
