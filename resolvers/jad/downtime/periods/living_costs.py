"""What a character pays for their lifestyle and their apprentices' over a period."""

from collections.abc import Iterator

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.downtime.apprentices.growth import expected_lifestyle
from resolvers.jad.downtime.money import GOLD, daily_copper, shift_lifestyle
from schema.jad.downtime.money import Coin, Lifestyle
from schema.jad.downtime.periods.start import (
    DowntimeCharacter,
    DowntimePeriodRequest,
    LedgerEntry,
    Livelihood,
    LivingExpense,
)
from schema.refusals import needed

_EARNED = {
    Livelihood.WORK: Lifestyle.MODEST,
    Livelihood.ORGANIZATION: Lifestyle.COMFORTABLE,
    Livelihood.ART: Lifestyle.WEALTHY,
}
LIVELIHOODS = Table.from_columns("livelihoods", code=_EARNED, lifestyle=_EARNED.values())


def living_costs(
    character: DowntimeCharacter, days: int, free: Lifestyle | None, context: RuleContext
) -> Iterator[LedgerEntry]:
    """Yields the character's payments. Of their own lifestyle they pay only what the free one lacks."""

    def payment(copper: int, reason: LivingExpense, style: Lifestyle, kept: str | None) -> LedgerEntry:
        gold = copper * days / GOLD
        context.step("jad.living-cost", character.id, reason=reason, lifestyle=style, days=days, gold=gold)
        return LedgerEntry(
            actor_id=character.id,
            amount=0 - gold,
            currency=Coin.GOLD,
            reason=reason,
            lifestyle=style,
            counterpart_id=kept,
        )

    if own := character.lifestyle:
        copper = daily_copper(own, character.daily_gold)
        if free:
            context.step("jad.free-lifestyle", character.id, lifestyle=free)
            copper = max(copper - daily_copper(free), 0)
        yield payment(copper, LivingExpense.LIFESTYLE, own, None)
    for apprentice in character.apprentices:
        if keep := apprentice.lifestyle or (own and expected_lifestyle(apprentice, own)):
            yield payment(daily_copper(keep), LivingExpense.APPRENTICE, keep, apprentice.creature.id)


def free_lifestyle(character: DowntimeCharacter, request: DowntimePeriodRequest) -> Lifestyle | None:
    """Gives the lifestyle that the game master grants the character, or else the one that work earns."""
    if character.free_lifestyle or not (character.livelihood and character.lifestyle):
        return character.free_lifestyle
    if character.livelihood is Livelihood.PRESTIGIOUS:
        richest = needed(request.local_wealth, request, "local_wealth")
        return shift_lifestyle(richest.lifestyle, 0 if richest.shared else -1)
    return _EARNED[character.livelihood]
