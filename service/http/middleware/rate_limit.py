"""The rate limit: the fixed window of `limits`, over a store that is bounded and that workers share."""

import mmap
from math import ceil
from time import time

from limits import parse
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter

from service.core.errors import ErrorCode, ErrorDetail, RequestError

_SETS = 16_384
_WAYS = 8


class RateLimit:
    def __init__(self, rate: str) -> None:
        self._rate = parse(rate)
        self._limiter = FixedWindowRateLimiter(SharedWindows(_SETS))

    def count(self, client: str) -> None:
        if self._limiter.hit(self._rate, client):
            return
        seconds = max(1, ceil(self._limiter.get_window_stats(self._rate, client).reset_time - time()))
        fault = ErrorDetail("request.rate-limited", {"limit": self._rate.amount, "seconds": seconds})
        raise RequestError(ErrorCode.RATE_LIMITED, fault, headers={"retry-after": str(seconds)})


class SharedWindows(Storage):
    """The clients' counts, in a table of fixed size that all workers share.

    The library's own store would give each worker its own count, and grow with every new address.

    A client's hash picks a set of slots, and a newcomer takes the one whose window ends first. There is no
    lock for a killed worker to leave held, so two that count one client at one instant may miss a request.
    """

    STORAGE_SCHEME = None

    def __init__(self, sets: int) -> None:
        super().__init__()
        self._sets = sets
        self._hashes, self._counts = (self._column().cast("q") for _ in range(2))
        self._ends = self._column().cast("d")

    def _column(self) -> memoryview:
        return memoryview(mmap.mmap(-1, self._sets * _WAYS * 8))

    def _slot(self, hashed: int) -> int:
        first = hashed % self._sets * _WAYS
        slots = range(first, first + _WAYS)
        for slot in slots:
            if self._hashes[slot] == hashed:
                return slot
        return min(slots, key=self._ends.__getitem__)

    def _is_open(self, slot: int, hashed: int) -> bool:
        return self._hashes[slot] == hashed and self._ends[slot] > time()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        slot = self._slot(hashed := hash(key))
        if not self._is_open(slot, hashed):
            self._hashes[slot], self._counts[slot], self._ends[slot] = hashed, 0, time() + expiry
        self._counts[slot] += amount
        return self._counts[slot]

    def get(self, key: str) -> int:
        slot = self._slot(hashed := hash(key))
        return self._counts[slot] if self._is_open(slot, hashed) else 0

    def get_expiry(self, key: str) -> float:
        slot = self._slot(hashed := hash(key))
        return self._ends[slot] if self._is_open(slot, hashed) else time()

    def clear(self, key: str) -> None:
        slot = self._slot(hashed := hash(key))
        if self._is_open(slot, hashed):
            self._ends[slot] = 0

    def reset(self) -> None:
        for slot in range(len(self._ends)):
            self._ends[slot] = 0

    def check(self) -> bool:
        return True

    @property
    def base_exceptions(self) -> type[Exception]:
        return ValueError
