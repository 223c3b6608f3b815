"""How much experience each deed is worth, and of which kind."""

from dataclasses import dataclass

from resolvers.engine.declarations import Table
from schema.refusals import Refusal, needed
from schema.rosa.ledger import Currency, Reason


@dataclass(frozen=True)
class AwardRow:
    code: Reason
    least: int
    most: int | None
    currency: Currency = Currency.FIXED_XP


AWARDS = Table(
    "awards",
    [
        AwardRow(Reason.ARRIVAL, 1, 1),
        AwardRow(Reason.PUNCTUALITY, 1, 1),
        AwardRow(Reason.REFRESHMENTS, 1, 1),
        AwardRow(Reason.EXCELLENT_REFRESHMENTS, 1, 3),
        AwardRow(Reason.FEAST, 1, 7),
        AwardRow(Reason.VENUE, 1, 1),
        AwardRow(Reason.ORGANIZING, 1, 3),
        AwardRow(Reason.JOURNAL, 1, 5),
        AwardRow(Reason.PRACTICE, 1, 1, Currency.LOCKED_XP),
        AwardRow(Reason.DANGER, 1, 3),
        AwardRow(Reason.DEMAND_MET, 1, 1, Currency.FREE_XP),
        AwardRow(Reason.DEMAND_REFUSED, 1, 1, Currency.FREE_XP),
        AwardRow(Reason.POLE, 1, 1),
        AwardRow(Reason.BOTH_POLES, 3, None),
        AwardRow(Reason.CHAPTER_MOTIVATION, 10, 10),
        AwardRow(Reason.BOOK_MOTIVATION, 30, 30),
    ],
)


def usual_award(reason: Reason) -> int:
    """Gives the size of an award, or the least if the game master picks from a range."""
    return AWARDS[reason].least


def checked_award(reason: Reason, amount: int | None, record: object, field: str) -> int:
    """Checks that the game master's award lies in its range. It may be left out where that is one number."""
    least, most = AWARDS[reason].least, AWARDS[reason].most
    if amount is None and least == most:
        return least
    amount = needed(amount, record, field)
    if amount < least:
        raise Refusal("rosa.award-too-low", record, field, reason=reason, least=least, amount=amount)
    if most is not None and amount > most:
        raise Refusal("rosa.award-too-high", record, field, reason=reason, most=most, amount=amount)
    return amount
