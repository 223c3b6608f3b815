"""Coins and lifestyles."""

from resolvers.engine.declarations import Table
from schema.jad.downtime.money import Coin, Lifestyle

COPPER_IN = {Coin.COPPER: 1, Coin.SILVER: 10, Coin.GOLD: 100}
GOLD = COPPER_IN[Coin.GOLD]
_DAILY_COPPER = dict(zip(Lifestyle, (0, 10, 20, 100, 200, 400, 1000), strict=True))
_LADDER = list(Lifestyle)
COINS = Table.from_columns("coins", code=COPPER_IN, copper=COPPER_IN.values())
LIFESTYLES = Table.from_columns(
    "lifestyles", code=Lifestyle, daily_gold=[copper / GOLD for copper in _DAILY_COPPER.values()]
)


def daily_copper(lifestyle: Lifestyle, aristocratic_gold: int | None = None) -> int:
    """Gives a day's price of a lifestyle. An aristocrat may choose to pay more than the table says."""
    if lifestyle is Lifestyle.ARISTOCRATIC and aristocratic_gold:
        return aristocratic_gold * GOLD
    return _DAILY_COPPER[lifestyle]


def shift_lifestyle(lifestyle: Lifestyle, steps: int) -> Lifestyle:
    """Moves a lifestyle up or down the table, stopping at its ends."""
    return _LADDER[min(max(lifestyle.ordinal + steps, 0), len(_LADDER) - 1)]
