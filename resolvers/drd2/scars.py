"""Scars (jizvy): taking one for resources, and healing it."""

from resolvers.drd2.checks import take_test
from resolvers.drd2.examples import TAS
from resolvers.drd2.ledger import Ledger, resources_from
from resolvers.drd2.payments import Payments, fate_in_scene
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.characters import MAX_SCARS, Actor, Scar, Sheet
from schema.drd2.checks import Attempt
from schema.drd2.payments import LedgerReason
from schema.drd2.scars import Healer, HealScarRequest, HealScarResult, ScarRequest, ScarResult
from schema.drd2.skills import Attribute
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
        gained = resources_from(request.scar)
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
    treated, levels = _scar_to_heal(request)
    cost = levels * COST_PER_LEVEL
    # A bad split is refused whatever the dice, unless paying for the test may yet change what is free.
    if request.healer or not context.choices.any_made:
        _healing_shares(request, treated.attribute, cost)

    healer = request.healer or Healer(id=request.id, hero=request.hero)
    payments = Payments(fate_in_scene(request, [healer]), context, reserve=0 if request.healer else cost)
    actor = Actor(id=healer.id, hero=healer.hero, enemy=healer.enemy, threat=request.threat)
    rolled = take_test(actor, Attempt(level=healer.level, attribute=Attribute.SOUL), "test", payments)
    if rolled["success"]:
        _heal(request, treated, levels, payments.ledger)
    return HealScarResult(
        **rolled,
        **payments.close(),
        healed_levels=levels if rolled["success"] else 0,
        hero=request.hero,
        healer=request.healer,
        fate=payments.ledger.fate,
    )


def _scar_to_heal(request: HealScarRequest) -> tuple[Scar, int]:
    """Finds the scar and the number of its levels to heal, and refuses a treatment that cannot succeed."""
    hero = request.hero
    if request.scar_index >= len(hero.scars):
        raise Refusal("drd2.no-such-scar", request, "scar_index", count=len(hero.scars))
    treated = hero.scars[request.scar_index]
    levels = request.levels or treated.level
    if levels > treated.level:
        raise Refusal("drd2.too-many-levels", request, "levels", level=treated.level)
    if request.healer:
        distinct([request.id, request.healer.id], request, "healer")
    if hero.points < (cost := levels * COST_PER_LEVEL):
        raise Refusal("drd2.cannot-heal", hero, cost=cost, held=hero.points)
    return treated, levels


def _healing_shares(request: HealScarRequest, own: Attribute, cost: int) -> dict[Attribute, int]:
    """Gives what each attribute pays toward healing a scar on `own`. Edge makes up the rest."""
    hero, split = request.hero, request.split
    free = {attribute: hero.resources(attribute).left for attribute in (own, *Attribute)}
    if split is None:
        shares: dict[Attribute, int] = {}
        for attribute, left in free.items():
            shares[attribute] = min(left, cost - sum(shares.values()))
        return shares
    shares = split.by_attribute()
    if sum(shares.values()) + split.edge != cost:
        raise Refusal("drd2.healing-cost", split, cost=cost)
    if split.edge > hero.edge or any(share > free[attribute] for attribute, share in shares.items()):
        raise Refusal("drd2.split-beyond-means", split)
    if shares[own] < min(free[own], cost - split.edge):
        raise Refusal("drd2.own-attribute-first", split, attribute=own)
    return shares


def _heal(request: HealScarRequest, scar: Scar, levels: int, ledger: Ledger) -> None:
    """Pays for healing some levels of a scar, and gives their boxes back as spent ones."""
    hero, cost = request.hero, levels * COST_PER_LEVEL
    patient, shares = Sheet(id=request.id, hero=hero), _healing_shares(request, scar.attribute, cost)
    for attribute, share in shares.items():
        ledger.change_resources(patient, attribute, -share, LedgerReason.HEALING)
    ledger.change_edge(patient, sum(shares.values()) - cost, LedgerReason.HEALING)
    resources = hero.resources(scar.attribute)
    resources.limit += levels
    scar.level -= levels
    hero.scars = [one for one in hero.scars if one.level]
    ledger.context.step(
        "drd2.healed", request.id, levels=levels, attribute=scar.attribute, limit=resources.limit
    )
