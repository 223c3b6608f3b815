"""Hunger and thirst. A `HUNGER` effect counts the days without food, and holds their exhaustion."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.effects import effects_of, end_effects, upsert_effect
from resolvers.jad.creature.vitality import DEADLY_EXHAUSTION, add_exhaustion, is_dead, require_alive
from resolvers.jad.creature.work_units import work_per_roll
from resolvers.jad.hardship.exhaustion import exhaustion_save, set_thirst_levels, thirst_levels
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.hardship.deprivation import DeprivationDay, DeprivationRequest, DeprivationResult, Rations
from schema.jad.terms import Ability

DAYS_WITHOUT_FOOD = 3
THIRST_DC = 15
_DAYS_AS_COSTLY_AS_A_ROLL = 5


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
    if not any(_drinks_too_little(rations) and rations.water for rations in request.days):
        note_ignored(request, ROLL_OPTIONS, "jad.ignored-because-no-save", context)
    before = creature.exhaustion
    days = _pass_days(creature, request.days, request, context)
    gained = creature.exhaustion - before
    levels = context.text("jad.exhaustion-levels" if gained else "jad.no-exhaustion", levels=gained)
    context.step("jad.lean-days", creature.id, days=len(days), gained=levels)
    return DeprivationResult(
        exhaustion_gained=gained,
        safe_days_without_food=_safe_days_without_food(creature),
        days=days,
        creature=creature,
    )


def eat(creature: Creature, context: RuleContext) -> None:
    """Ends hunger, so that rest can remove the exhaustion that it brought."""
    end_effects(creature, lambda effect: effect.kind is EffectKind.HUNGER, context)


def _pass_days(
    creature: Creature, periods: list[Rations], options: RollOptions, context: RuleContext
) -> list[DeprivationDay]:
    """Plays day after day, until the last or until the creature dies."""
    days, total = list[DeprivationDay](), sum(rations.count for rations in periods)
    context.budget.spend(total * work_per_roll(creature) // _DAYS_AS_COSTLY_AS_A_ROLL)
    for rations in (period for period in periods for _ in range(period.count)):
        save, thirst = _thirst(creature, rations, options, len(days) + 1 == total, context)
        hunger = 0 if is_dead(creature) else _hunger(creature, rations, context)
        days.append(
            DeprivationDay(from_hunger=hunger, from_thirst=thirst, save=save, exhaustion=creature.exhaustion)
        )
        if is_dead(creature):
            break
    return days


def _safe_days_without_food(creature: Creature) -> int:
    return max(DAYS_WITHOUT_FOOD + ability_modifier(creature, Ability.CONSTITUTION), 1)


def _drinks_too_little(rations: Rations) -> bool:
    return rations.water < (2 if rations.hot else 1)


def _hunger(creature: Creature, rations: Rations, context: RuleContext) -> int:
    """Plays one day's food, and returns the levels of exhaustion that it brought."""
    if rations.food:
        eat(creature, context)
        return 0
    if not effects_of(creature, EffectKind.HUNGER):
        upsert_effect(creature, Effect(kind=EffectKind.HUNGER))
    hunger, safe_days = effects_of(creature, EffectKind.HUNGER)[0], _safe_days_without_food(creature)
    hunger.amount = min((hunger.amount or 0) + 1, MAX_AMOUNT)
    context.step("jad.day-without-food", creature.id, day=hunger.amount, endured=safe_days)
    if hunger.amount <= safe_days or creature.immune_to_exhaustion:
        return 0
    hunger.exhaustion = min(hunger.exhaustion + 1, DEADLY_EXHAUSTION)
    add_exhaustion(creature, 1, context)
    return 1


def _thirst(
    creature: Creature, rations: Rations, options: RollOptions, last_day: bool, context: RuleContext
) -> tuple[Outcome | None, int]:
    """Plays one day's water, and returns its save and the levels of exhaustion that it brought."""
    if not _drinks_too_little(rations) or creature.immune_to_exhaustion:
        return None, 0
    context.step("jad.day-short-of-water" if rations.water else "jad.day-without-water", creature.id)
    save = None
    if rations.water:
        context.budget.spend(work_per_roll(creature))
        # Only the last day's save is open to choices, because later days depend on the others.
        roll = roll_with_choices if last_day else d20.against
        save = roll(exhaustion_save(creature, options), THIRST_DC, context)
        if save.success:
            return save, 0
    earlier = thirst_levels(creature)
    levels = min(2 if earlier else 1, DEADLY_EXHAUSTION - creature.exhaustion)
    add_exhaustion(creature, levels, context)
    set_thirst_levels(creature, earlier + levels)
    return save, levels
