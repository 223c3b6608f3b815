"""What one HTTP request may use up, however many resolutions it holds.

It is counted in dice and in work units, never in time, so every replica draws the line at one place.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf

from schema.notation.bounds import MAX_DICE
from schema.refusals import TooCostly, TooManyDice

# A work unit is about one multiplication in a Python loop: a quarter of a microsecond or so.
MAX_WORK_UNITS = 14_000_000


class NeedsOffload(BaseException):
    """The caller will not wait for more work here. Like a cancellation, it passes every handler."""


@dataclass(slots=True)
class Budget:
    """The dice and the work that are left, and the points at which the caller wants the work stopped."""

    dice: int = MAX_DICE
    work_units: int = MAX_WORK_UNITS
    elapsed: int = 0
    """The work done so far, also that which is not paid for from `work_units`."""
    dice_floor: int = 0
    stop_at: float = inf
    """Passing it or `dice_floor` raises `NeedsOffload`. They change no answer: rules read what is left."""

    def expect_dice(self, count: int) -> None:
        """Refuses before the first of them is thrown."""
        if self.dice - count < self.dice_floor:
            raise TooManyDice("request.too-many-dice", limit=MAX_DICE) if count > self.dice else NeedsOffload

    def spend(self, work_units: int, record: object = None, field: str | None = None) -> None:
        """Pays for work before it is done. This is also where a request is offloaded or cancelled."""
        if work_units > self.work_units:
            raise TooCostly("request.too-costly", record, field)
        self.work_units -= work_units
        self.elapse(work_units)

    def elapse(self, work_units: int) -> None:
        """Counts work towards offloading alone, where another limit bounds it."""
        self.elapsed += work_units
        if self.elapsed > self.stop_at:
            raise NeedsOffload

    def expect_work(self, work_units: int) -> None:
        """Offloads now a request that is sure to need it, rather than after that work has been wasted."""
        if self.elapsed + work_units > self.stop_at:
            raise NeedsOffload

    @contextmanager
    def keeping_back(self, work_units: int) -> Iterator[None]:
        """Hides some work from a rule that goes on for as long as there is any."""
        kept = min(work_units, self.work_units)
        self.work_units -= kept
        try:
            yield
        finally:
            self.work_units += kept

    def cancel(self) -> None:
        """Stops the work when it next spends. Safe from any thread."""
        self.stop_at = -1
