"""What downtime is measured in: scenes, money, time and standing."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.records import Term, record

MAX_SCENES = 1000

Scenes = Annotated[int, Field(ge=0, le=MAX_SCENES)]
ScenesNeeded = Annotated[int, Field(ge=1, le=MAX_SCENES)]
Days = Annotated[int, Field(ge=0, le=100_000)]
DailyGold = Annotated[int, Field(ge=10, le=100_000)]


class Lifestyle(Term):
    """How well someone lives (Životní styl), from the poorest."""

    WRETCHED = auto()
    SQUALID = auto()
    POOR = auto()
    MODEST = auto()
    COMFORTABLE = auto()
    WEALTHY = auto()
    ARISTOCRATIC = auto()


class Coin(Term):
    """Coins, from the least."""

    COPPER = auto()
    SILVER = auto()
    GOLD = auto()


class Rarity(Term):
    """How rare a magic item is (Vzácnost)."""

    COMMON = auto()
    UNCOMMON = auto()
    RARE = auto()
    VERY_RARE = auto()
    LEGENDARY = auto()
    ARTIFACT = auto()


class CostTier(Term):
    """An order of magnitude in gold pieces, which is all that the book's tables give."""

    TENS = auto()
    HUNDREDS = auto()
    THOUSANDS = auto()
    ENORMOUS = auto()


class TimeUnit(Term):
    """A unit of the calendar."""

    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    YEAR = auto()


@record
class TimeSpan:
    """A stretch of calendar time. It is a guide only: scenes are what counts."""

    count: int
    """How many."""
    unit: TimeUnit
    """Of what."""
