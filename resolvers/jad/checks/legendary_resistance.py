"""Legendary resistance: a resource that turns a failed save into a success."""

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.creature.limited_uses import spend_resource
from schema.jad.choices import RollChoice, RollChoiceKind
from schema.jad.terms import RollKind


def legendary_resistance_options(test: d20.D20Test, context: RuleContext, subject: object) -> list[Option]:
    """Offers to pass a failed save, if the creature has a use left. A death save is none for it."""
    creature = test.creature
    if not (creature and creature.resources and test.kind is RollKind.SAVE and test.ability) or test.passed:
        return []
    resource = next((one for one in creature.resources if one.passes_save and one.spent < one.total), None)
    if resource is None:
        return []

    def take(made: RollChoice) -> None:
        spend_resource(creature, resource, 1, context)
        test.passed = True

    return [
        Option(RollChoice(kind=RollChoiceKind.PASS_SAVE, actor_id=test.actor, price=0), take, subject=subject)
    ]
