"""A test (zkouška) and a challenge (výzva): one roll against 9."""

from resolvers.drd2.payments import Payments, fate_in_scene
from resolvers.drd2.rolls import TARGET_NUMBER, TotalFields, roll
from resolvers.drd2.skills import attribute_of
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.characters import Actor
from schema.drd2.checks import Attempt, TestRequest, TestResult


class TestRollFields(TotalFields):
    actor_id: str | None
    success: bool
    price: int
    paid: bool


@operation(example={"level": 2, "threat": 3, "attribute": "BODY", "seed": "hýření"}, followed_by=["test"])
def test(request: TestRequest, context: RuleContext) -> TestResult:
    """Rolls a test (zkouška) against 9. Whoever falls short may pay their threat, and succeeds after all."""
    return _unopposed(request, "test", context)


@operation(example={"threat": 3, "attribute": "SOUL", "seed": "drak"}, followed_by=["challenge"])
def challenge(request: TestRequest, context: RuleContext) -> TestResult:
    """Rolls a challenge (výzva): a test to withstand, dodge or notice a danger that comes from outside."""
    return _unopposed(request, "challenge", context)


def take_test(who: Actor, attempt: Attempt, purpose: str, payments: Payments) -> TestRollFields:
    """Rolls against 9, and offers whoever falls short to pay in the attribute of their own attempt."""
    attribute = attribute_of(who, attempt, required=who.has_sheet)
    rolled = roll(who, attempt, purpose, payments.context)
    reached = reaches_target(rolled.total, who, payments.context)
    paid = not reached and payments.offer(who, attribute)
    price = 0 if reached else who.threat
    return TestRollFields(
        **rolled.total_fields(), actor_id=who.id, success=reached or paid, price=price, paid=paid
    )


def reaches_target(total: int, who: Actor, context: RuleContext) -> bool:
    """Compares a total with 9, and adds the step."""
    reached = total >= TARGET_NUMBER
    context.step("drd2.reached" if reached else "drd2.fell-short", who.id, total=total, target=TARGET_NUMBER)
    return reached


def _unopposed(request: TestRequest, purpose: str, context: RuleContext) -> TestResult:
    """Resolves a test or a challenge, which differ only in the purpose of their dice."""
    payments = Payments(fate_in_scene(request, [request]), context)
    rolled = take_test(request, request, purpose, payments)
    return TestResult(
        **rolled, **payments.close(), hero=request.hero, enemy=request.enemy, fate=payments.ledger.fate
    )
