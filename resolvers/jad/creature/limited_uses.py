"""Spending a creature's resources, and regaining them by a recharge roll or a rest."""

from resolvers.engine.context import RuleContext
from schema.jad.creature import Creature
from schema.jad.resources import Recovery, Resource
from schema.refusals import Refusal

RECHARGE_DIE = 6


def resource_named(creature: Creature, resource_id: str) -> Resource:
    return next(resource for resource in creature.resources if resource.id == resource_id)


def require_uses(resource: Resource, uses: int) -> None:
    if resource.total - resource.spent < uses:
        raise Refusal("jad.resource-spent", resource, "spent", resource=resource.name or resource.id)


def spend_resource(creature: Creature, resource: Resource, uses: int, context: RuleContext) -> None:
    require_uses(resource, uses)
    resource.spent += uses
    name, left = resource.name or resource.id, resource.total - resource.spent
    rest = context.text("jad.uses-left" if left else "jad.none-left", left=left) if context.explain else ""
    context.step(
        "jad.resource-used", creature.id, id=resource.id, resource=name, uses=uses, left=left, rest=rest
    )


def recover_at_turn_start(creature: Creature, context: RuleContext) -> None:
    """Refills what returns each turn, and rolls for what has to recharge."""
    for resource in creature.resources:
        if resource.spent and resource.recovery is Recovery.RECHARGE:
            face, name = context.die(RECHARGE_DIE, "recharge", creature.id), resource.name or resource.id
            context.step(
                "jad.recharge-roll", creature.id, resource=name, face=face, needed=resource.recharge_on
            )
            if face >= resource.recharge_on:
                _refill(creature, resource, context)
        elif resource.spent and resource.recovery is Recovery.TURN_START:
            _refill(creature, resource, context)


def recover_with_rest(creature: Creature, long: bool, context: RuleContext) -> None:
    """Refills all that a rest of this length, or any shorter time, brings back."""
    kept = (Recovery.NEVER,) if long else (Recovery.NEVER, Recovery.LONG_REST)
    for resource in creature.resources:
        if resource.spent and resource.recovery not in kept:
            _refill(creature, resource, context)
    if long and (points := creature.spell_points) and (points.spent or points.high_levels_used):
        context.step("jad.spell-points-regained", creature.id, points=points.total)
        points.spent, points.high_levels_used = 0, []


def recover_after_fight(creature: Creature, context: RuleContext) -> None:
    """Refills what a few more turns would bring back."""
    for resource in creature.resources:
        if resource.spent and resource.recovery in (Recovery.TURN_START, Recovery.RECHARGE):
            _refill(creature, resource, context)


def _refill(creature: Creature, resource: Resource, context: RuleContext) -> None:
    uses, resource.spent = resource.spent, 0
    context.step("jad.resource-regained", creature.id, resource=resource.name or resource.id, uses=uses)
