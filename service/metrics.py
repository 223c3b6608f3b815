"""Prometheus metrics. Every label comes from a closed set, never from a request.

So every series has a fixed place in one block of memory, in which each worker writes a row of its own and
any worker can add all the rows up. Unlike prometheus_client's own counters, this takes no lock and no files.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from typing import Literal

from service.problems import STATUSES, ErrorCode
from service.registry import OPERATIONS

Transport = Literal["rest", "graphql"]
Labels = tuple[str, ...]

CLIENT_LEFT = 499
"""nginx's status for a request that its client gave up on."""

BUCKETS = (0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5)
_WIDTH = len(BUCKETS) + 3  # a histogram's cells: the count, the sum, the buckets and the overflow

_TRANSPORTS = ("rest", "graphql")
_HTTP_TRANSPORTS = (*_TRANSPORTS, "other")
_STATUSES = {status: str(status) for status in sorted({200, 304, CLIENT_LEFT, *STATUSES.values()})}


class Family:
    """The places of one metric's series in a row."""

    def __init__(self, start: int, width: int, **labels: Iterable[str]) -> None:
        self.labels = list(labels)
        self._series = list(product(*labels.values()))
        self.places = {series: start + width * index for index, series in enumerate(self._series)}
        self.end = start + width * len(self._series)
        self._first_cells = slice(start, self.end, width)

    def counts(self) -> dict[Labels, float]:
        columns = zip(*(row[self._first_cells] for row in _rows), strict=True)
        return dict(zip(self._series, map(sum, columns), strict=True))

    def histograms(self) -> Iterator[tuple[Labels, list[float], float]]:
        """The labels, cumulative buckets and sum of each series that has been seen."""
        for series, count in self.counts().items():
            if count:
                place = self.places[series]
                seconds, *buckets = map(total, range(place + 1, place + _WIDTH))
                yield series, list(accumulate(buckets)), seconds


DICE, IN_FLIGHT, RESTARTS = range(3)
REQUESTS = Family(3, 1, transport=_HTTP_TRANSPORTS, status=[*_STATUSES.values(), "other"])
REQUEST_TIMES = Family(REQUESTS.end, _WIDTH, transport=_HTTP_TRANSPORTS)
RESOLUTIONS = Family(
    REQUEST_TIMES.end,
    _WIDTH,
    operation=[*OPERATIONS, "batch"],
    transport=_TRANSPORTS,
    outcome=["OK", *map(str, ErrorCode)],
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


def _observe(place: int, seconds: float) -> None:
    # No `+=` here spans a call, so CPython never switches threads in the middle of one.
    bucket = place + 2 + bisect_left(BUCKETS, seconds)
    _row[place] += 1
    _row[place + 1] += seconds
    _row[bucket] += 1


def resolved(operation: str, transport: Transport, outcome: str, seconds: float, dice: int) -> None:
    _observe(RESOLUTIONS.places[operation, transport, outcome], seconds)
    _row[DICE] += dice


def arrived() -> None:
    _row[IN_FLIGHT] += 1


def answered(transport: str, status: int, seconds: float) -> None:
    _row[IN_FLIGHT] -= 1
    _row[REQUESTS.places[transport, _STATUSES.get(status, "other")]] += 1
    _observe(REQUEST_TIMES.places[transport,], seconds)
