"""Steps that are put together from several texts, because Czech declines the names in them."""

from resolvers.engine.context import RuleContext
from schema.drd2.payments import LedgerEntry, LedgerReason, Means, Payment
from schema.drd2.skills import Attribute

_POINTS_OF: dict[Attribute | Means, str] = {
    Attribute.BODY: "drd2.of-body",
    Attribute.SOUL: "drd2.of-soul",
    Attribute.INFLUENCE: "drd2.of-influence",
    Means.RESOURCES: "drd2.of-resources",
    Means.EDGE: "drd2.of-edge",
    Means.SCAR: "drd2.of-scar",
    Means.FATE: "drd2.of-fate",
}
_VERBS = {
    LedgerReason.PAYMENT: "drd2.spends",
    LedgerReason.DEFENSE: "drd2.spends-on-defense",
    LedgerReason.SCAR: "drd2.loses-to-scar",
    LedgerReason.FORFEIT: "drd2.loses-unused",
    LedgerReason.ACTION: "drd2.gains",
    LedgerReason.AWARD: "drd2.gains-as-award",
    LedgerReason.ARRIVAL: "drd2.brings",
    LedgerReason.HEALING: "drd2.spends-on-healing",
    LedgerReason.REST: "drd2.regains",
    LedgerReason.TRAIT: "drd2.regains",
}


def explain_entry(entry: LedgerEntry, context: RuleContext) -> None:
    """Says who gained or spent which points, and what for."""
    if context.explain:
        gained_by_scar = entry.reason is LedgerReason.SCAR and entry.amount > 0
        verb = context.text("drd2.gains" if gained_by_scar else _VERBS[entry.reason])
        source = _source(entry.currency, entry.attribute, context)
        context.step("drd2.ledger", entry.actor_id, verb=verb, count=abs(entry.amount), source=source)


def explain_open_payment(payment: Payment, context: RuleContext) -> None:
    """Says what a payment would buy, and what it could be made from."""
    *others, sources = (_source(means, payment.attribute, context) for means in payment.means)
    if others:
        sources = context.text("drd2.either", others=others, last=sources)
    rule = "drd2.may-pay-against" if payment.target_id else "drd2.may-pay"
    rule = "drd2.may-buy-draw" if payment.draw else rule
    context.step(rule, payment.actor_id, price=payment.price, sources=sources, target=payment.target_id)


def note_ignored(field: str, reason: str, actor: str | None, context: RuleContext) -> None:
    """Says that a field of the request had no effect. `reason` names the text that says why."""
    context.step("drd2.field-ignored", actor, field=field, reason=context.text(reason))


def _source(means: Means, attribute: Attribute | None, context: RuleContext) -> str:
    return context.text(_POINTS_OF[attribute if attribute and means is Means.RESOURCES else means])
