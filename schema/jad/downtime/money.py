"""Coins, lifestyles and rough costs."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.records import Term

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


class CostTier(Term):
    """An order of magnitude in gold pieces, which is all that the book's tables give."""

    TENS = auto()
    HUNDREDS = auto()
    THOUSANDS = auto()
    ENORMOUS = auto()
