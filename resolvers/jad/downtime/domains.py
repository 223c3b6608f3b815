"""Domains."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.downtime.money import shift_lifestyle
from resolvers.jad.downtime.stronghold_benefits import effective_rating, seats_with
from resolvers.jad.operation import operation
from schema.jad.downtime.domains import DomainRequest, DomainResult, DomainSupport, DomainSupportEntry
from schema.jad.downtime.money import CostTier, Lifestyle
from schema.jad.downtime.networks import NetworkTrait
from schema.jad.downtime.stronghold_benefits import SeatBenefit
from schema.refusals import Refusal


@dataclass(frozen=True)
class DomainRow:
    rating: int
    yearly_yield: CostTier | None
    lifestyle: Lifestyle
    code: DomainSupport


_ROWS = {
    row.rating: row
    for row in (
        DomainRow(1, CostTier.HUNDREDS, Lifestyle.SQUALID, DomainSupport.GREAT_HOUSE),
        DomainRow(2, CostTier.THOUSANDS, Lifestyle.POOR, DomainSupport.KEEP),
        DomainRow(3, CostTier.ENORMOUS, Lifestyle.MODEST, DomainSupport.CASTLE),
        DomainRow(4, CostTier.ENORMOUS, Lifestyle.COMFORTABLE, DomainSupport.CITADEL),
        DomainRow(5, None, Lifestyle.WEALTHY, DomainSupport.IMPERIAL_COURT),
    )
}
DOMAINS = Table("domains", _ROWS.values())


@operation(example={"network": {"rating": 3, "traits": ["PROFITABLE"]}})
def domain(request: DomainRequest, context: RuleContext) -> DomainResult:
    """Gives the yield, lifestyle and support of a domain, a profitable network or a stronghold's revenue."""
    rating = _rating(request, context)
    whole, damaged = _ROWS.get(rating), _ROWS.get(rating - request.ratings_lost)
    support = None
    if damaged:
        code = damaged.code
        support = DomainSupportEntry(code=code, name=context.name(code), summary=context.summary(code))
        context.step("jad.domain-support", rating=damaged.rating, support=support.summary)
    else:
        context.step("jad.domain-off-table", rating=max(rating - request.ratings_lost, 0))
    return DomainResult(
        rating=rating,
        yearly_yield=damaged.yearly_yield if damaged else None,
        lifestyle=shift_lifestyle(whole.lifestyle, request.lifestyle_shift) if whole else None,
        support=support,
    )


def _rating(request: DomainRequest, context: RuleContext) -> int:
    """Gives the domain's own rating, or one less than that of its network or stronghold."""
    match request.rating, request.network, request.stronghold:
        case int(rating), None, None:
            return rating
        case None, network, None if network:
            if NetworkTrait.PROFITABLE not in network.traits:
                raise Refusal("jad.network-lacks-trait", network, "traits", trait=NetworkTrait.PROFITABLE)
            source = network.rating
        case None, None, stronghold if stronghold:
            if stronghold.in_chaos:
                raise Refusal("jad.stronghold-in-chaos", stronghold, "in_chaos")
            if not (earning := seats_with(stronghold, SeatBenefit.REVENUE)):
                raise Refusal("jad.stronghold-no-revenue", stronghold, "seats")
            source = effective_rating(earning[0])
        case _:
            raise Refusal("jad.domain-one-source", request, "rating")
    context.step("jad.domain-derived", source=source, rating=source - 1)
    return source - 1
