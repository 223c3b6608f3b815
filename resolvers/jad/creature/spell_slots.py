"""Spell slots, and the spell points that may replace them."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from schema.jad.creature import Creature
from schema.jad.resources import SpellPoints
from schema.refusals import Refusal

ONCE_A_DAY_FROM_LEVEL = 6


_POINT_COSTS = dict(enumerate((2, 3, 5, 6, 7, 9, 10, 11, 13), 1))
SPELL_POINT_COSTS = Table.from_columns("spell-point-costs", level=_POINT_COSTS, points=_POINT_COSTS.values())


def slot_levels(creature: Creature, lowest: int) -> list[int]:
    """The levels, from `lowest` up, of the slots that it has left or has the spell points to make."""
    levels = {slots.level for slots in creature.spell_slots if slots.spent < slots.total}
    if points := creature.spell_points:
        levels.update(level for level in _POINT_COSTS if _can_make(points, level))
    return sorted(level for level in levels if level >= lowest)


def _can_make(points: SpellPoints, level: int) -> bool:
    affordable = points.spent + _POINT_COSTS[level] <= points.total
    return affordable and level <= points.highest_level and level not in points.high_levels_used


def require_slot(creature: Creature, level: int) -> None:
    if level not in slot_levels(creature, level):
        raise Refusal("jad.no-spell-slot", level=level)


def spend_slot(creature: Creature, level: int, context: RuleContext) -> None:
    """Spends a slot of this level, or makes one out of spell points."""
    require_slot(creature, level)
    slots = next((one for one in creature.spell_slots if one.level == level and one.spent < one.total), None)
    if slots:
        slots.spent += 1
        left = slots.total - slots.spent
        rest = (
            context.text("jad.slots-left" if left else "jad.none-left", left=left) if context.explain else ""
        )
        context.step("jad.slot-spent", creature.id, level=level, rest=rest)
    elif points := creature.spell_points:
        points.spent += _POINT_COSTS[level]
        if level >= ONCE_A_DAY_FROM_LEVEL:
            points.high_levels_used = [*points.high_levels_used, level][-4:]
        left = points.total - points.spent
        context.step(
            "jad.spell-points-spent", creature.id, level=level, points=_POINT_COSTS[level], left=left
        )
