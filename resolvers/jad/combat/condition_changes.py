"""Changing a creature's conditions, and reading what follows from them."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.actions import can_take
from resolvers.jad.creature.condition_rules import active_rules
from resolvers.jad.creature.custom_effects import custom_effects
from resolvers.jad.creature.effects import add_condition, add_effect, end_effects, remove_condition
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.lapsed_effects import after_action
from resolvers.jad.creature.recovery import end_scene
from resolvers.jad.creature.roll_modifiers import RollEffect, RollModifier
from resolvers.jad.creature.vitality import (
    add_exhaustion,
    hit_points,
    max_hit_points,
    remove_exhaustion,
    require_alive,
    speed,
)
from resolvers.jad.movement.mobility import warn_of_fall
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.combat.condition_changes import (
    AffectedRolls,
    ConditionChange,
    ConditionEntry,
    ConditionRequest,
    ConditionResult,
    EffectFilter,
    ReadinessFields,
)
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectModifier
from schema.jad.terms import ActionKind, Condition

_WORK_PER_EFFECT = 4
"""For each change, which goes through the creature's effects."""


@operation(
    example={
        "creature": {"id": "Bořek", "conditions": ["PRONE"]},
        "add": ["GRAPPLED"],
        "exhaustionChange": 1,
    },
    followed_by=["turn-start", "condition"],
)
def condition(request: ConditionRequest, context: RuleContext) -> ConditionResult:
    """Adds or removes conditions, effects and exhaustion, and lists all that follows from them."""
    creature = request.creature
    distinct([one.id for one in (creature, *request.others)], request, "others")
    change_conditions(creature, request, context)
    after_action([creature, *request.others], context)
    affected, able = _affected_rolls(creature, context), readiness(creature)
    context.step("jad.speed", creature.id, speed=able["speed"])
    warn_of_fall(creature, context)
    return ConditionResult(
        **able,
        conditions=[
            ConditionEntry(code=code, name=context.name(code), summary=context.summary(code))
            for code in conditions_in_force(creature)
        ],
        max_hit_points=None if creature.max_hit_points is None else max_hit_points(creature),
        usable_hands=usable_hands(creature),
        advantages=affected[RollEffect.ADVANTAGE],
        disadvantages=affected[RollEffect.DISADVANTAGE],
        automatic_failures=affected[RollEffect.FAILURE],
        automatic_criticals=affected[RollEffect.CRITICAL],
        creature=creature,
        others=request.others,
    )


def conditions_in_force(creature: Creature) -> list[Condition]:
    """Returns the creature's conditions, with those that others include."""
    codes = {row.code for row, _ in active_rules(creature)}
    return [condition for condition in Condition if condition in codes] if codes else []


def readiness(creature: Creature) -> ReadinessFields:
    """Returns the creature's speed and the kinds of action that it is able to take."""
    return ReadinessFields(
        speed=speed(creature),
        can_act=can_take(creature, ActionKind.ACTION),
        can_take_bonus_action=can_take(creature, ActionKind.BONUS_ACTION),
        can_react=can_take(creature, ActionKind.REACTION),
    )


def change_conditions(creature: Creature, change: ConditionChange, context: RuleContext) -> None:
    """Applies the removals, then the additions."""
    if change.add or change.add_effects or change.exhaustion_change:
        require_alive(creature)
    changes = len([*change.add, *change.remove, *change.add_effects, *change.remove_effects])
    context.budget.spend(changes * len(creature.effects) * _WORK_PER_EFFECT, creature, "effects")
    if change.end_scene:
        end_scene(creature, context)
    for removed in change.remove:
        remove_condition(creature, removed, context)
    end_effects(creature, lambda effect: any(_matches(effect, one) for one in change.remove_effects), context)
    for added in change.add:
        add_condition(creature, added, context)
    for effect in change.add_effects:
        add_effect(creature, effect, context)
    if change.exhaustion_change > 0:
        add_exhaustion(creature, change.exhaustion_change, context)
    elif change.exhaustion_change:
        remove_exhaustion(creature, -change.exhaustion_change, context)
    if creature.hit_points and creature.max_hit_points:
        creature.hit_points = hit_points(creature)


def _matches(effect: Effect, wanted: EffectFilter) -> bool:
    return all(value in (None, getattr(effect, name)) for name, value in vars(wanted).items())


def _affected_rolls(creature: Creature, context: RuleContext) -> dict[RollEffect, list[AffectedRolls]]:
    """Lists the roll modifiers in force on the creature, by what they do to a roll."""
    found: dict[RollEffect, list[AffectedRolls]] = {effect: [] for effect in RollEffect}
    modifiers = (
        (row.code, modifier, party if modifier.only_with_other else None)
        for row, party in active_rules(creature)
        for modifier in row.modifiers
        if (party or not modifier.only_with_other)
        and (not modifier.casts_with or creature.spellcasting_ability in modifier.casts_with)
    )
    for code, modifier, party in dict.fromkeys(modifiers):
        found[modifier.effect].append(_rolls_under(modifier, code.value, context.name(code), party))
    for effect in custom_effects(creature):
        for one in effect.modifiers:
            rolls = _rolls_under(one, effect.kind.value, effect.name or "", effect.target_id)
            found[RollEffect.ADVANTAGE] += [rolls] * one.advantage
            found[RollEffect.DISADVANTAGE] += [rolls] * one.disadvantage
    return found


def _rolls_under(
    modifier: RollModifier | EffectModifier, source: str, name: str, other_id: str | None
) -> AffectedRolls:
    return AffectedRolls(
        source=source,
        name=name,
        rolls=list(modifier.rolls),
        against=modifier.against,
        abilities=list(modifier.abilities),
        skills=list(modifier.skills),
        when=list(modifier.when),
        unless=list(modifier.unless),
        other_id=other_id,
    )
