"""How much a creature can carry, and what that does to its speed and its journeys."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.injuries import injury_rules
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Load, Size
from schema.records import by_ordinal


@dataclass(frozen=True)
class LoadRow:
    code: Load
    lines: int
    """The most that it holds, before the Strength modifier and size."""
    speed_penalty: int
    hex_cost: int


LOADS = Table(
    "loads", [LoadRow(Load.LIGHT, 5, 0, 0), LoadRow(Load.MEDIUM, 10, 1, 1), LoadRow(Load.HEAVY, 15, 3, 2)]
)

_CAPACITY_IN_HALVES = dict(zip(Size, (1, 2, 2, 4, 8, 16), strict=True))


def capacity(creature: Creature, load: Load) -> int:
    lines = LOADS[load].lines + ability_modifier(creature, Ability.STRENGTH)
    lines = lines * _CAPACITY_IN_HALVES[creature.size] // 2
    return lines // 2 if any(row.halves_capacity for row in injury_rules(creature)) else lines


def load_of(creature: Creature, named: Load | None, lines: int | None, context: RuleContext) -> Load | None:
    """The heavier of the load that is named and the one that the lines make. None is beyond capacity."""
    if lines is None:
        return named or Load.LIGHT
    counted = next((load for load in Load if lines <= capacity(creature, load)), None)
    if counted is None:
        return None
    context.step(
        "jad.load-counted", creature.id, lines=lines, load=counted, limit=capacity(creature, counted)
    )
    return heaviest(counted, named or Load.LIGHT)


def heaviest(*loads: Load) -> Load:
    return max(loads, key=by_ordinal)
