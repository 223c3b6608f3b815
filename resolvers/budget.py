"""What one HTTP request may use up, however many resolutions it holds.

It is counted in dice and in steps of work, never in time, so every replica draws the line at one place.
"""

from dataclasses import dataclass

from schema.dice.bounds import MAX_DICE
from schema.refusals import TooCostly, TooManyDice

# A step is about one multiplication in a Python loop: a quarter of a microsecond or so.
MAX_STEPS = 14_000_000


class Overrun(BaseException):
    """The request is heavier than its caller will wait for. Like a cancellation, it passes every handler."""


@dataclass(slots=True)
class Budget:
    dice: int = MAX_DICE
    steps: int = MAX_STEPS
    dice_floor: int = 0
    steps_floor: int = 0
    """Going below a floor raises `Overrun`. Floors change no answer: decisions read only what is left."""

    def expect_dice(self, count: int) -> None:
        """Refuses before the first of them is thrown."""
        if self.dice - count < self.dice_floor:
            raise TooManyDice("request.too-many-dice", limit=MAX_DICE) if count > self.dice else Overrun

    def spend(self, steps: int, record: object = None, field: str | None = None) -> None:
        """Pays for work before it is done."""
        if self.steps - steps < self.steps_floor:
            raise TooCostly("request.too-costly", record, field) if steps > self.steps else Overrun
        self.steps -= steps
