"""Putting conditions and effects on a creature, and taking them off."""

from collections.abc import Callable

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.roll_modifiers import StatusRule
from resolvers.jad.creature.status_rules import active_rules, cause_of, has, is_immune
from schema.jad.creature import Creature
from schema.jad.effects import MAX_EFFECTS, Effect, EffectKind, Until
from schema.jad.terms import Condition
from schema.records import Term
from schema.refusals import Refusal

HOLDS = (Condition.GRAPPLED, Condition.PINNED)


def effects_of(creature: Creature, kind: EffectKind) -> list[Effect]:
    return [effect for effect in creature.effects if effect.kind is kind]


def label(effect: Effect) -> Term | str:
    """What a step calls it."""
    return effect.name or effect.condition or effect.kind


def causes(creature: Creature, does: Callable[[StatusRule], bool]) -> list[Term]:
    """What on a creature does this, by the names that a player would use."""
    found = active_rules(creature)
    return list(dict.fromkeys(cause_of(row.code, creature, found) for row, _ in found if does(row)))


def upsert_effect(creature: Creature, effect: Effect) -> None:
    """The same thing from the same source is renewed, not piled up."""

    def identity(one: Effect) -> tuple[object, ...]:
        return one.kind, one.condition, one.source_id, one.target_id, one.name, one.until

    others = [other for other in creature.effects if identity(other) != identity(effect)]
    if len(others) >= MAX_EFFECTS:
        raise Refusal("jad.list-full", creature, "effects", limit=MAX_EFFECTS)
    creature.effects = [*others, effect]


def end_effects(creature: Creature, which: Callable[[Effect], bool], context: RuleContext) -> list[Effect]:
    ended = [effect for effect in creature.effects if which(effect)]
    if ended:
        creature.effects = [effect for effect in creature.effects if not which(effect)]
        context.step("jad.effects-end", creature.id, effects=list(dict.fromkeys(map(label, ended))))
        if creature.concentrating and any(effect.kind is EffectKind.READIED_SPELL for effect in ended):
            end_concentration(creature, context)
    return ended


def add_condition(
    creature: Creature,
    condition: Condition,
    context: RuleContext,
    source_id: str | None = None,
    until: Until | None = None,
) -> bool:
    """False if the creature is immune to it."""
    effect = Effect(kind=EffectKind.CONDITION, condition=condition, source_id=source_id, until=until)
    return add_effect(creature, effect, context)


def add_effect(creature: Creature, effect: Effect, context: RuleContext) -> bool:
    """With all that follows at once. A condition with no source or end joins the plain list."""
    condition = effect.condition
    if effect.kind is EffectKind.CONDITION and condition and is_immune(creature, condition):
        context.step("jad.immune-to-condition", creature.id, condition=condition)
        return False
    if condition is None or effect != Effect(kind=EffectKind.CONDITION, condition=condition):
        upsert_effect(creature, effect)
    elif condition not in creature.conditions:
        creature.conditions.append(condition)
    context.step("jad.effect-gained", creature.id, effect=label(effect))
    if condition is Condition.UNCONSCIOUS:
        fall_prone(creature)
    if creature.concentrating and has(creature, Condition.INCAPACITATED):
        end_concentration(creature, context)
    return True


def remove_condition(creature: Creature, condition: Condition, context: RuleContext) -> None:
    """From every source. The pinned who stand or break free are left with the other half of it."""
    rest = {Condition.PRONE: Condition.GRAPPLED, Condition.GRAPPLED: Condition.PRONE}.get(condition)
    if rest and Condition.PINNED in (*creature.conditions, *(one.condition for one in creature.effects)):
        context.step("jad.unpinned", creature.id, rest=rest)
        kept = [rest if held is Condition.PINNED else held for held in creature.conditions]
        creature.conditions = list(dict.fromkeys(kept))
        for effect in creature.effects:
            effect.condition = rest if effect.condition is Condition.PINNED else effect.condition
    if condition in creature.conditions:
        creature.conditions.remove(condition)
        context.step("jad.effects-end", creature.id, effects=[condition])
    end_effects(
        creature, lambda one: one.kind is EffectKind.CONDITION and one.condition is condition, context
    )
    if has(creature, condition):
        context.step(
            "jad.condition-stays", creature.id, condition=condition, cause=_origin(creature, condition)
        )


def _origin(creature: Creature, condition: Condition) -> Term | str:
    """Of a condition that is not there in its own right, and so cannot be taken off."""
    found = active_rules(creature)
    if (cause := cause_of(condition, creature, found)) is not condition:
        return cause
    if effect := next((one for one in creature.effects if one.condition is condition), None):
        return effect.name or effect.kind
    return Condition.GRAPPLED if condition is Condition.PINNED else creature.status


def fall_prone(creature: Creature) -> None:
    if Condition.PRONE not in creature.conditions and not is_immune(creature, Condition.PRONE):
        creature.conditions.append(Condition.PRONE)


def end_concentration(creature: Creature, context: RuleContext) -> None:
    creature.concentrating = False
    context.step("jad.concentration-ends", creature.id)
    end_effects(creature, lambda effect: effect.kind is EffectKind.READIED_SPELL, context)


def holds(holder: Creature, held: Creature) -> bool:
    """A grapple with no source named is taken to be anyone's."""
    return any(condition in HOLDS for condition in held.conditions) or any(
        effect.condition in HOLDS and effect.source_id in (None, holder.id) for effect in held.effects
    )


def let_go(holder: Creature, held: Creature, context: RuleContext) -> None:
    if holds(holder, held) and has(held, Condition.PINNED):
        fall_prone(held)
    if plain := [condition for condition in held.conditions if condition in HOLDS]:
        held.conditions = [condition for condition in held.conditions if condition not in HOLDS]
        context.step("jad.effects-end", held.id, effects=plain)
    end_effects(held, lambda one: one.condition in HOLDS and one.source_id in (None, holder.id), context)
