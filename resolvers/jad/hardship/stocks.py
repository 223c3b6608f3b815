"""Hit dice and spell slots, which the road drains and rest refills."""

from collections.abc import Iterable, Sequence

from resolvers.engine.context import RuleContext
from schema.jad.creature import Creature
from schema.jad.resources import Stock
from schema.refusals import Refusal


def dice_total(creature: Creature) -> int:
    return sum(dice.total for dice in creature.hit_dice)


def dice_left(creature: Creature) -> int:
    return sum(dice.total - dice.spent for dice in creature.hit_dice)


def share_of_dice(creature: Creature, divisor: int) -> int:
    """Divides all the creature's hit dice, rounding down but never to none."""
    return max(dice_total(creature) // divisor, 1)


def lose_hit_dice(creature: Creature, count: int, context: RuleContext) -> None:
    """Spends hit dice for nothing, the smallest first."""
    if lost := _drain(sorted(creature.hit_dice, key=lambda dice: dice.sides), count):
        context.step("jad.hit-dice-lost", creature.id, count=lost, left=dice_left(creature))


def regain_hit_dice(creature: Creature, count: int, context: RuleContext) -> int:
    """Brings back hit dice, the largest first, and returns how many."""
    regained = 0
    for dice in sorted(creature.hit_dice, key=lambda dice: -dice.sides):
        back = min(dice.spent, count - regained)
        dice.spent, regained = dice.spent - back, regained + back
    if regained:
        context.step("jad.hit-dice-regained", creature.id, count=regained, left=dice_left(creature))
    return regained


def lose_spell_slots(creature: Creature, count: int, context: RuleContext) -> None:
    """Spends spell slots for nothing, the lowest first."""
    if lost := _drain(sorted(creature.spell_slots, key=lambda slots: slots.level), count):
        context.step("jad.spell-slots-lost", creature.id, count=lost)


def regain_slots(creature: Creature, context: RuleContext, only_pact: bool) -> int:
    """Brings back all spent spell slots, or only those of a pact, and returns how many."""
    regained = 0
    for slots in creature.spell_slots:
        if slots.pact or not only_pact:
            slots.spent, regained = 0, regained + slots.spent
    if regained:
        context.step("jad.spell-slots-regained", creature.id, count=regained)
    return regained


def regain_slots_in_field(creature: Creature, chosen: Sequence[int], context: RuleContext) -> int:
    """Brings back slots for half of all the caster's levels: those chosen, or the highest that fit."""
    stocks = sorted((one for one in creature.spell_slots if not one.pact), key=lambda one: -one.level)
    budget = sum(slots.level * slots.total for slots in stocks) // 2
    if sum(chosen) > budget:
        raise Refusal("jad.slots-over-half", creature, "spell_slots", chosen=sum(chosen), budget=budget)
    regained, left = len(chosen), budget
    for level in chosen:
        spent = next((slots for slots in stocks if slots.level == level and slots.spent), None)
        if spent is None:
            raise Refusal("jad.slot-not-spent", creature, "spell_slots", level=level)
        spent.spent -= 1
    for slots in [] if chosen else stocks:
        back = min(slots.spent, left // slots.level)
        slots.spent, left, regained = slots.spent - back, left - back * slots.level, regained + back
    if regained:
        context.step("jad.spell-slots-in-field", creature.id, count=regained, budget=budget)
    return regained


def _drain(stocks: Iterable[Stock], count: int) -> int:
    """Spends up to `count` from the stocks in their order, and returns how many."""
    drained = 0
    for stock in stocks:
        taken = min(stock.total - stock.spent, count - drained)
        stock.spent, drained = stock.spent + taken, drained + taken
    return drained
