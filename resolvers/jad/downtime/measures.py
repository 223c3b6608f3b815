"""Coins, lifestyles and rarities."""

from dataclasses import dataclass

from resolvers.engine.declarations import Table
from schema.jad.downtime.measures import Coin, Lifestyle, Rarity, TimeSpan, TimeUnit

COPPER_IN = {Coin.COPPER: 1, Coin.SILVER: 10, Coin.GOLD: 100}
GOLD = COPPER_IN[Coin.GOLD]
_DAILY_COPPER = dict(zip(Lifestyle, (0, 10, 20, 100, 200, 400, 1000), strict=True))
_LADDER = list(Lifestyle)


@dataclass(frozen=True)
class CoinRow:
    code: Coin
    copper: int


@dataclass(frozen=True)
class LifestyleRow:
    code: Lifestyle
    daily_gold: float


@dataclass(frozen=True)
class RarityRow:
    code: Rarity


COINS = Table("coins", [CoinRow(*row) for row in COPPER_IN.items()])
LIFESTYLES = Table("lifestyles", [LifestyleRow(code, price / GOLD) for code, price in _DAILY_COPPER.items()])
RARITIES = Table("rarities", [RarityRow(code) for code in Rarity])


def daily_copper(lifestyle: Lifestyle, aristocratic_gold: int | None = None) -> int:
    """Only the highest lifestyle has no upper price."""
    if lifestyle is Lifestyle.ARISTOCRATIC and aristocratic_gold:
        return aristocratic_gold * GOLD
    return _DAILY_COPPER[lifestyle]


def rank(lifestyle: Lifestyle) -> int:
    return _LADDER.index(lifestyle)


def shifted(lifestyle: Lifestyle, steps: int) -> Lifestyle:
    return _LADDER[min(max(rank(lifestyle) + steps, 0), len(_LADDER) - 1)]


def months(count: int) -> TimeSpan:
    return TimeSpan(count=count, unit=TimeUnit.MONTH)


A_DAY = TimeSpan(count=1, unit=TimeUnit.DAY)
A_WEEK = TimeSpan(count=1, unit=TimeUnit.WEEK)
A_YEAR = TimeSpan(count=1, unit=TimeUnit.YEAR)
