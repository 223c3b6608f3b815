"""Declares an operation of this game, which `after_action` follows on all the creatures that it holds."""

from collections.abc import Callable, Mapping
from typing import Any

from resolvers.engine import declarations
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import In, Operation, Out
from resolvers.jad.creature.lapsed_effects import after_action
from schema.jad.creature import Creature
from schema.records import records_in


def operation(
    example: Mapping[str, Any], **options: Any
) -> Callable[[Callable[[In, RuleContext], Out]], Operation[In, Out]]:
    """As `resolvers.engine.declarations.operation`."""
    return declarations.operation(example, wrapper=_with_creatures, **options)


def _with_creatures(rule: Callable[[In, RuleContext], Out], request: In, context: RuleContext) -> Out:
    creatures = records_in(request, Creature)
    for creature in creatures:
        if creature.name and creature.id:
            context.names[creature.id] = creature.name
    result = rule(request, context)
    after_action(creatures, context)
    return result
