"""A surprise (překvapení): a test to prepare unseen, then a challenge to notice it."""

from resolvers.drd2.checks import take_test
from resolvers.drd2.payments import Payments, fate_in_scene
from resolvers.drd2.skills import attribute_of
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.checks import TestRoll
from schema.drd2.surprise import SurpriseOutcome, SurpriseRequest, SurpriseResult
from schema.engine.scalars import distinct


@operation(
    example={
        "attacker": {"id": "Stavro", "level": 2, "attribute": "BODY"},
        "target": {"id": "stráž", "level": 1, "attribute": "SOUL"},
        "seed": "záloha",
    },
    followed_by=["conflict-start", "contest"],
)
def surprise(request: SurpriseRequest, context: RuleContext) -> SurpriseResult:
    """Resolves a surprise (překvapení), and says who gets the initiative. Each side may pay for its roll."""
    attacker, target = request.attacker, request.target
    distinct([attacker.id, target.id], request, "target")
    attribute_of(target, target, required=target.has_sheet and not request.insignificant)
    payments = Payments(fate_in_scene(request, [attacker, target]), context)

    test, challenge = TestRoll(**take_test(attacker, attacker, "test", payments)), None
    if not test.success:
        outcome = SurpriseOutcome.BOTCHED
    elif request.insignificant:
        outcome = SurpriseOutcome.ACHIEVED
    elif (challenge := TestRoll(**take_test(target, target, "challenge", payments))).success:
        outcome = SurpriseOutcome.NOTICED
    else:
        outcome = SurpriseOutcome.SURPRISED
    context.step("drd2.surprise", summary=context.summary(outcome))

    return SurpriseResult(
        **payments.close(),
        outcome=outcome,
        success=outcome in (SurpriseOutcome.ACHIEVED, SurpriseOutcome.SURPRISED),
        first_id={SurpriseOutcome.BOTCHED: target.id, SurpriseOutcome.SURPRISED: attacker.id}.get(outcome),
        test=test,
        challenge=challenge,
        attacker=attacker.as_character(),
        target=target.as_character(),
        fate=payments.ledger.fate,
    )
