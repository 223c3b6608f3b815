"""Hunger and thirst.

A `HUNGER` effect counts the days without food, and holds the exhaustion that they brought. A `THIRST` effect
counts the levels that came from thirst, which rest removes like any other.
"""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.effects import effects_of, end_effects, upsert_effect
from resolvers.jad.creature.vitality import (
    DEADLY_EXHAUSTION,
    add_exhaustion,
    is_dead,
    remove_exhaustion,
    require_alive,
)
from resolvers.jad.operation import operation
from resolvers.jad.travel.party import exhaustion_save
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.checks.rolls import Outcome
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.hardship.perils import DeprivationRequest, DeprivationResult, LeanDay, LeanDays
from schema.jad.terms import Ability

DAYS_WITHOUT_FOOD = 3
THIRST_DC = 15


@operation(
    example={
        "creature": {"id": "Radka", "abilities": {"constitution": 12}},
        "days": [{"count": 4, "food": False}, {"food": False, "water": 0.5}],
        "seed": "drak",
    },
    followed_by=["long-rest"],
)
def deprivation(request: DeprivationRequest, context: RuleContext) -> DeprivationResult:
    """Takes a creature through days without enough food or water, and adds up the exhaustion."""
    creature = request.creature
    require_alive(creature)
    before, days = creature.exhaustion, []
    endured = max(DAYS_WITHOUT_FOOD + ability_modifier(creature, Ability.CONSTITUTION), 1)
    calendar = [spell for spell in request.days for _ in range(spell.count)]
    for number, day in enumerate(calendar, 1):
        if is_dead(creature):
            break
        save, thirst = _thirst(request, day, number == len(calendar), context)
        hunger = 0 if is_dead(creature) else _hunger(creature, day, endured, context)
        days.append(
            LeanDay(from_hunger=hunger, from_thirst=thirst, save=save, exhaustion=creature.exhaustion)
        )
    gained = creature.exhaustion - before
    context.step("jad.lean-days", creature.id, days=len(days), gained=gained)
    return DeprivationResult(
        exhaustion_gained=gained,
        safe_days_without_food=endured,
        days=days,
        creature=creature,
    )


def ease_exhaustion(creature: Creature, context: RuleContext) -> int:
    """Removes a level, if one may go. Those that came from thirst go last."""
    removed = remove_exhaustion(creature, 1, context)
    if effects_of(creature, EffectKind.THIRST):
        _count_thirst(creature, _thirst_levels(creature))
    return removed


def eat(creature: Creature, context: RuleContext) -> None:
    end_effects(creature, lambda effect: effect.kind is EffectKind.HUNGER, context)


def _hunger(creature: Creature, day: LeanDays, endured: int, context: RuleContext) -> int:
    if day.food:
        eat(creature, context)
        return 0
    if not effects_of(creature, EffectKind.HUNGER):
        upsert_effect(creature, Effect(kind=EffectKind.HUNGER))
    hunger = effects_of(creature, EffectKind.HUNGER)[0]
    hunger.amount = min((hunger.amount or 0) + 1, MAX_AMOUNT)
    context.step("jad.day-without-food", creature.id, day=hunger.amount, endured=endured)
    if hunger.amount <= endured:
        return 0
    hunger.exhaustion = min(hunger.exhaustion + 1, DEADLY_EXHAUSTION)
    add_exhaustion(creature, 1, context)
    return 1


def _thirst(
    request: DeprivationRequest, day: LeanDays, last: bool, context: RuleContext
) -> tuple[Outcome | None, int]:
    """Only the last day's save is open to choices: the saves of later days would depend on them."""
    creature, save = request.creature, None
    if day.water >= (2 if day.hot else 1):
        return None, 0
    context.step("jad.day-short-of-water" if day.water else "jad.day-without-water", creature.id)
    if day.water:
        test = exhaustion_save(creature, request)
        save = roll_with_choices(test, THIRST_DC, context) if last else d20.against(test, THIRST_DC, context)
        if save.success:
            return save, 0
    earlier = _thirst_levels(creature)
    levels = min(2 if earlier else 1, DEADLY_EXHAUSTION - creature.exhaustion)
    add_exhaustion(creature, levels, context)
    _count_thirst(creature, earlier + levels)
    return save, levels


def _thirst_levels(creature: Creature) -> int:
    """No more than the creature still has, apart from those that something else holds."""
    counted = sum(effect.amount or 1 for effect in effects_of(creature, EffectKind.THIRST))
    held = sum(effect.exhaustion for effect in creature.effects if effect.kind is not EffectKind.THIRST)
    return max(min(counted, creature.exhaustion - held), 0)


def _count_thirst(creature: Creature, levels: int) -> None:
    creature.effects = [effect for effect in creature.effects if effect.kind is not EffectKind.THIRST]
    if levels:
        upsert_effect(creature, Effect(kind=EffectKind.THIRST, amount=levels))
