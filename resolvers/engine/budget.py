"""What one HTTP request may use up, however many resolutions it holds.

It is counted in dice and in work units, never in time, so every replica draws the line at one place.
"""

from dataclasses import dataclass

from schema.notation.bounds import MAX_DICE
from schema.refusals import TooCostly, TooManyDice

# A work unit is about one multiplication in a Python loop: a quarter of a microsecond or so.
MAX_WORK_UNITS = 14_000_000


class NeedsOffload(BaseException):
    """The request is heavier than its caller will wait for. Like a cancellation, it passes every handler."""


@dataclass(slots=True)
class Budget:
    dice: int = MAX_DICE
    work_units: int = MAX_WORK_UNITS
    dice_floor: int = 0
    work_floor: int = 0
    """Going below a floor raises `NeedsOffload`. Floors change no answer: rules read only what is left."""

    def expect_dice(self, count: int) -> None:
        """Refuses before the first of them is thrown."""
        if self.dice - count < self.dice_floor:
            raise TooManyDice("request.too-many-dice", limit=MAX_DICE) if count > self.dice else NeedsOffload

    def spend(self, work_units: int, record: object = None, field: str | None = None) -> None:
        """Pays for work before it is done."""
        if self.work_units - work_units < self.work_floor:
            raise (
                TooCostly("request.too-costly", record, field)
                if work_units > self.work_units
                else NeedsOffload
            )
        self.work_units -= work_units
