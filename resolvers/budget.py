"""What one HTTP request may use up, however many resolutions it holds.

It is counted in dice and in steps of work, never in time, so every replica draws the line at one place.
"""

from dataclasses import dataclass

from schema.dice.bounds import MAX_DICE
from schema.refusals import TooCostly, TooManyDice

# A step is about one multiplication in a Python loop: a quarter of a microsecond or so.
MAX_STEPS = 4_000_000


@dataclass(slots=True)
class Budget:
    dice: int = MAX_DICE
    steps: int = MAX_STEPS

    def expect_dice(self, count: int) -> None:
        """Refuses before the first of them is thrown."""
        if count > self.dice:
            raise TooManyDice("request.too-many-dice", limit=MAX_DICE)

    def spend(self, steps: int, record: object = None, field: str | None = None) -> None:
        """Pays for work before it is done."""
        if steps > self.steps:
            raise TooCostly("request.too-costly", record, field)
        self.steps -= steps
