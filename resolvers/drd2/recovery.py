"""Getting spent resources back, by rest or by one's trait."""

from resolvers.drd2.examples import TAS
from resolvers.drd2.ledger import Ledger
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.characters import Sheet
from schema.drd2.payments import LedgerReason
from schema.drd2.recovery import RecoverRequest, RecoverResult, Recovery
from schema.drd2.skills import Attribute
from schema.refusals import Refusal

ALLOWANCES = {Recovery.POOR_REST: 3, Recovery.TRAIT: 1}


@operation(example={"hero": TAS, "kind": "POOR_REST", "split": {"body": 3}}, followed_by=["test"])
def recover(request: RecoverRequest, context: RuleContext) -> RecoverResult:
    """Restores resources: all after a good night, 3 after a poor one, 1 for acting on the hero's trait."""
    shares = _shares(request)
    recovered = sum(shares.values())
    context.step("drd2.recovered", request.id, kind=request.kind, count=recovered)
    ledger, who = Ledger(context), Sheet(id=request.id, hero=request.hero)
    reason = LedgerReason.TRAIT if request.kind is Recovery.TRAIT else LedgerReason.REST
    for attribute, share in shares.items():
        ledger.change_resources(who, attribute, share, reason)
    return RecoverResult(recovered=recovered, hero=request.hero, ledger=ledger.entries)


def _shares(request: RecoverRequest) -> dict[Attribute, int]:
    """Checks how the player splits the recovery, and gives what each attribute gets back."""
    spent = {attribute: request.hero.resources(attribute).spent for attribute in Attribute}
    if request.kind is Recovery.GOOD_REST:
        if request.split:
            raise Refusal("drd2.nothing-to-split", request, "split")
        return spent
    allowance = ALLOWANCES[request.kind]
    if request.split is None:
        shares = {attribute: min(count, allowance) for attribute, count in spent.items()}
        if sum(shares.values()) > allowance:
            raise Refusal("drd2.needs-split", request, "split", allowance=allowance)
        return shares
    shares = request.split.by_attribute()
    if sum(shares.values()) > allowance:
        raise Refusal("drd2.over-allowance", request, "split", kind=request.kind, allowance=allowance)
    for attribute, share in shares.items():
        if share > spent[attribute]:
            raise Refusal(
                "drd2.not-spent",
                request.split,
                attribute.lower(),
                attribute=attribute,
                spent=spent[attribute],
            )
    return shares
