"""Putting conditions and effects on a creature, and taking them off."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from resolvers.engine.context import RuleContext
from resolvers.engine.texts import Qualified
from resolvers.jad.creature.condition_rules import active_rules, cause_of, has, is_immune
from resolvers.jad.creature.custom_effects import changed_maximum
from resolvers.jad.creature.effect_steps import explain_ended, explain_gained
from resolvers.jad.creature.roll_modifiers import StatusRule
from schema.jad.creature import Creature
from schema.jad.effects import MAX_EFFECTS, Effect, EffectKind, Until
from schema.jad.terms import Condition
from schema.records import Term
from schema.refusals import Refusal

HOLDS = (Condition.GRAPPLED, Condition.PINNED)
UNNAMED_SPELL = "?"
_IDENTITY = attrgetter(
    "kind", "condition", "source_id", "target_id", "name", "until", "spell", "spell_level", "holds_by_itself"
)


def effects_of(creature: Creature, kind: EffectKind) -> list[Effect]:
    return [effect for effect in creature.effects if effect.kind is kind]


def conditions_of(effects: Iterable[Effect]) -> list[Condition]:
    return [effect.condition for effect in effects if effect.condition]


def own_condition(effect: Effect) -> Condition | None:
    """The condition that the effect comes and goes with. A disease's is only a symptom."""
    return effect.condition if effect.kind in (EffectKind.CONDITION, EffectKind.CUSTOM) else None


def is_immune_to_charm(creature: Creature, brought: Iterable[Condition]) -> bool:
    """Whether these conditions hold a charm that it is immune to, which keeps off all that comes with it."""
    return Condition.CHARMED in brought and is_immune(creature, Condition.CHARMED)


def label(effect: Effect) -> Term | str | Qualified:
    """What a step calls it: a named condition goes by both."""
    if effect.name and effect.condition:
        return Qualified(effect.condition, effect.name)
    return effect.name or effect.condition or effect.kind


def causes(creature: Creature, does: Callable[[StatusRule], bool]) -> list[Term]:
    """What on a creature does this, by the names that a player would use."""
    found = active_rules(creature)
    return list(dict.fromkeys(cause_of(row.code, creature, found) for row, _ in found if does(row)))


def turns_left(creature: Creature, effect: Effect) -> int:
    """For how many turns the creature has the effect that this one would replace; 0 if there is none."""
    return max((one.turns for one in creature.effects if _IDENTITY(one) == _IDENTITY(effect)), default=0)


def upsert_effect(creature: Creature, effect: Effect) -> None:
    """Adds an effect without a step, in place of the same one from the same source."""
    others = [other for other in creature.effects if _IDENTITY(other) != _IDENTITY(effect)]
    if len(others) >= MAX_EFFECTS:
        raise Refusal("jad.list-full", creature, "effects", limit=MAX_EFFECTS)
    creature.effects = [*others, effect]
    _fit_hit_points(creature, effect)


def stack_effect(creature: Creature, effect: Effect, context: RuleContext) -> None:
    """Adds a curse or the like beside earlier ones, where `add_effect` would put it in their place."""
    if len(creature.effects) >= MAX_EFFECTS:
        raise Refusal("jad.list-full", creature, "effects", limit=MAX_EFFECTS)
    creature.effects.append(effect)
    explain_gained(creature, label(effect), context)


def end_effects(creature: Creature, which: Callable[[Effect], bool], context: RuleContext) -> list[Effect]:
    """Ends the effects that `which` picks, with one step for all, and returns them."""
    ended = [effect for effect in creature.effects if which(effect)]
    if ended:
        creature.effects = [effect for effect in creature.effects if not which(effect)]
        explain_ended(creature, map(label, ended), context)
        for effect in ended:
            _fit_hit_points(creature, effect)
            context.notify("effect-ended", creature.id, effect=effect)
        if creature.concentrating and any(effect.kind is EffectKind.READIED_SPELL for effect in ended):
            end_concentration(creature, context)
    return ended


def _fit_hit_points(creature: Creature, changed: Effect) -> None:
    """Hit points cannot stay above a maximum that an effect has lowered or no longer raises."""
    if changed.kind is EffectKind.CUSTOM and creature.hit_points and creature.max_hit_points:
        maximum = max(changed_maximum(creature, creature.max_hit_points), 1)
        creature.hit_points = min(creature.hit_points, maximum)


def add_condition(
    creature: Creature,
    condition: Condition,
    context: RuleContext,
    source_id: str | None = None,
    until: Until | None = None,
) -> bool:
    """Adds a condition. Returns false if the creature is immune to it."""
    effect = Effect(kind=EffectKind.CONDITION, condition=condition, source_id=source_id, until=until)
    return add_effect(creature, effect, context)


def add_effect(creature: Creature, effect: Effect, context: RuleContext) -> bool:
    """Adds an effect with all that follows at once. A condition with no source or end joins `conditions`."""
    condition = effect.condition
    if condition and own_condition(effect) and is_immune(creature, condition):
        context.step("jad.immune-to-condition", creature.id, condition=condition)
        return False
    if condition is None or effect != Effect(kind=EffectKind.CONDITION, condition=condition):
        upsert_effect(creature, effect)
    elif condition not in creature.conditions:
        creature.conditions.append(condition)
    explain_gained(creature, label(effect), context)
    context.notify("effect-gained", creature.id, effect=effect)
    after_condition_gained(creature, condition, context)
    return True


def after_condition_gained(creature: Creature, condition: Condition | None, context: RuleContext) -> None:
    """The unconscious fall, and the incapacitated lose their concentration."""
    if condition is Condition.UNCONSCIOUS:
        fall_prone(creature)
    if creature.concentrating and has(creature, Condition.INCAPACITATED):
        end_concentration(creature, context)


def remove_condition(creature: Creature, condition: Condition, context: RuleContext) -> None:
    """Ends a condition from every source. The pinned who stand or break free keep its other half."""
    rest = {Condition.PRONE: Condition.GRAPPLED, Condition.GRAPPLED: Condition.PRONE}.get(condition)
    if rest and Condition.PINNED in (*creature.conditions, *(one.condition for one in creature.effects)):
        context.step("jad.unpinned", creature.id, rest=rest)
        kept = [rest if held is Condition.PINNED else held for held in creature.conditions]
        creature.conditions = list(dict.fromkeys(kept))
        for effect in creature.effects:
            effect.condition = rest if effect.condition is Condition.PINNED else effect.condition
    if condition in creature.conditions:
        creature.conditions.remove(condition)
        explain_ended(creature, [condition], context)
        context.notify(
            "effect-ended", creature.id, effect=Effect(kind=EffectKind.CONDITION, condition=condition)
        )
    end_effects(creature, lambda one: own_condition(one) is condition, context)
    if has(creature, condition):
        context.step(
            "jad.condition-stays", creature.id, condition=condition, cause=_origin(creature, condition)
        )


def _origin(creature: Creature, condition: Condition) -> Term | str:
    """The cause of a condition that is not there in its own right, and so cannot be taken off."""
    found = active_rules(creature)
    if (cause := cause_of(condition, creature, found)) is not condition:
        return cause
    if effect := next((one for one in creature.effects if one.condition is condition), None):
        return effect.name or effect.kind
    return Condition.GRAPPLED if condition is Condition.PINNED else creature.status


def fall_prone(creature: Creature) -> None:
    if Condition.PRONE not in creature.conditions and not is_immune(creature, Condition.PRONE):
        creature.conditions.append(Condition.PRONE)


def begin_concentration(creature: Creature, spell: str | None, context: RuleContext) -> None:
    """Turns to a new spell, which ends any other. One without a name still differs from the last."""
    last = creature.concentrating_on
    if creature.concentrating:
        end_concentration(creature, context)
    creature.concentrating = True
    creature.concentrating_on = spell or (last and (UNNAMED_SPELL + "?" * (last == UNNAMED_SPELL)))
    context.step("jad.concentrates", creature.id)


def end_concentration(creature: Creature, context: RuleContext) -> None:
    """Ends it with the creature's own effects that rest on it. `after_action` ends those on others."""
    creature.concentrating, creature.concentrating_on = False, None
    context.step("jad.concentration-ends", creature.id)
    end_effects(
        creature,
        lambda one: (
            one.kind is EffectKind.READIED_SPELL or (one.concentration and one.source_id == creature.id)
        ),
        context,
    )


def is_hold(effect: Effect) -> bool:
    """Whether its source keeps it up by holding on, as in a grapple."""
    return (effect.condition in HOLDS or effect.escape_dc is not None) and not effect.holds_by_itself


def snare_on(creature: Creature) -> Effect | None:
    """The first thing that holds the creature by itself, as a web does."""
    return next((effect for effect in creature.effects if effect.holds_by_itself), None)


def holds(holder: Creature, held: Creature) -> bool:
    """Whether one grapples the other. A grapple with no source named is taken to be anyone's."""
    return any(condition in HOLDS for condition in held.conditions) or any(
        is_hold(effect) and effect.source_id in (None, holder.id) for effect in held.effects
    )


def escape_dc(holder: Creature | None, held: Creature) -> int | None:
    """The DC that the holder's own effects set for an escape, if they do. With no holder, a snare's."""
    if holder is None:
        snare = snare_on(held)
        return snare.escape_dc if snare else None
    holding = [effect for effect in held.effects if is_hold(effect) and effect.source_id in (None, holder.id)]
    return max((effect.escape_dc for effect in holding if effect.escape_dc is not None), default=None)


def let_go(holder: Creature, held: Creature, context: RuleContext) -> None:
    """Ends the holder's grapple. Whoever was pinned stays prone."""
    if holds(holder, held) and has(held, Condition.PINNED):
        fall_prone(held)
    if plain := [condition for condition in held.conditions if condition in HOLDS]:
        held.conditions = [condition for condition in held.conditions if condition not in HOLDS]
        explain_ended(held, plain, context)
    end_effects(held, lambda one: is_hold(one) and one.source_id in (None, holder.id), context)
