"""Jizvy: resources at the cost of a lower limit, and the way back."""

from resolvers.drd2.examples import TAS
from resolvers.drd2.fate import fate_in
from resolvers.drd2.ledger import Ledger, yield_of
from resolvers.drd2.payments import Payments
from resolvers.drd2.tests import take_test
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.characters import MAX_SCARS, Scar, Sheet, Someone
from schema.drd2.payments import LedgerReason
from schema.drd2.scars import Healer, HealScarRequest, HealScarResult, ScarRequest, ScarResult
from schema.drd2.skills import Attribute
from schema.drd2.tests import Attempt
from schema.engine.scalars import distinct
from schema.refusals import Refusal, needed

COST_PER_LEVEL = 5


@operation(
    example={"hero": TAS, "scar": {"attribute": "BODY", "level": 1, "name": "bolavá ruka"}, "price": 5},
    followed_by=["heal-scar", "recover"],
)
def scar(request: ScarRequest, context: RuleContext) -> ScarResult:
    """Gives a scar (jizva). A hero's limit drops by its level, for level + 2 resources to use at once.

    To pay for a roll or a defense with a scar, put it in that payment instead.
    """
    ledger, gained = Ledger(context), 0
    if request.enemy is None:
        needed(request.hero, request, "hero")
        ledger.pay(request, request.price, request.scar.attribute, request, LedgerReason.PAYMENT)
        ledger.forfeit_scar_resources()
        gained = yield_of(request.scar)
    elif request.price or request.edge:
        raise Refusal("drd2.heroes-only", request, "price" if request.price else "edge")
    elif len(request.enemy.scars) == MAX_SCARS:
        raise Refusal("drd2.too-many-scars", request.enemy, "scars", limit=MAX_SCARS)
    else:
        ledger.add_scar(request, request.scar)
    used = min(gained, request.price)
    return ScarResult(
        gained=gained,
        used=used,
        lost=gained - used,
        hero=request.hero,
        enemy=request.enemy,
        ledger=ledger.entries,
    )


@operation(
    example={
        "id": "Tas",
        "hero": {**TAS, "body": {"limit": 6}, "scars": [{"attribute": "BODY", "name": "bolavá ruka"}]},
        "healer": {"id": "felčar", "level": 2},
        "seed": "léčba",
    },
    followed_by=["recover"],
)
def heal_scar(request: HealScarRequest, context: RuleContext) -> HealScarResult:
    """Ends a scar's treatment with the healer's test of Soul. On success, each level costs 5 resources."""
    hero, patient = request.hero, Sheet(id=request.id, hero=request.hero)
    if request.scar_index >= len(hero.scars):
        raise Refusal("drd2.no-such-scar", request, "scar_index", count=len(hero.scars))
    treated = hero.scars[request.scar_index]
    levels = request.levels or treated.level
    if levels > treated.level:
        raise Refusal("drd2.too-many-levels", request, "levels", level=treated.level)
    if request.healer:
        distinct([request.id, request.healer.id], request, "healer")
    cost = levels * COST_PER_LEVEL
    if hero.points < cost:
        raise Refusal("drd2.cannot-heal", request, "hero", cost=cost, held=hero.points)
    # A bad split is refused whatever the dice, unless paying for the test may yet change what is free.
    if request.healer or not request.choices:
        _shares(request, treated.attribute, cost)

    healer = request.healer or Healer(id=request.id, hero=hero)
    payments = Payments(request.choices, fate_in(request, [healer]), context)
    rolled = take_test(
        Someone(id=healer.id, hero=healer.hero, enemy=healer.enemy, threat=request.threat),
        Attempt(level=healer.level, attribute=Attribute.SOUL),
        "test",
        payments,
        reserve=0 if request.healer else cost,
    )
    if rolled.success:
        shares = _shares(request, treated.attribute, cost)
        for attribute, share in shares.items():
            payments.ledger.change_resources(patient, attribute, -share, LedgerReason.HEALING)
        payments.ledger.change_edge(patient, sum(shares.values()) - cost, LedgerReason.HEALING)
        _mend(request, treated, levels, context)
    return HealScarResult(
        **vars(rolled),
        **vars(payments.accounts()),
        healed_levels=levels if rolled.success else 0,
        hero=hero,
        healer=request.healer,
        fate=payments.ledger.fate,
    )


def _shares(request: HealScarRequest, own: Attribute, cost: int) -> dict[Attribute, int]:
    """What each attribute gives towards the healing. Edge makes up the rest."""
    hero, split = request.hero, request.split
    free = {attribute: hero.resources(attribute).left for attribute in (own, *Attribute)}
    if split is None:
        shares: dict[Attribute, int] = {}
        for attribute, left in free.items():
            shares[attribute] = min(left, cost - sum(shares.values()))
        return shares
    shares = split.by_attribute()
    if sum(shares.values()) + split.edge != cost:
        raise Refusal("drd2.healing-cost", request, "split", cost=cost)
    if split.edge > hero.edge or any(share > free[attribute] for attribute, share in shares.items()):
        raise Refusal("drd2.split-beyond-means", request, "split")
    if shares[own] < min(free[own], cost - split.edge):
        raise Refusal("drd2.own-attribute-first", request, "split", attribute=own)
    return shares


def _mend(request: HealScarRequest, treated: Scar, levels: int, context: RuleContext) -> None:
    """The boxes come back spent."""
    resources = request.hero.resources(treated.attribute)
    resources.limit += levels
    treated.level -= levels
    if treated.level == 0:
        del request.hero.scars[request.scar_index]
    context.step("drd2.healed", request.id, levels=levels, attribute=treated.attribute, limit=resources.limit)
