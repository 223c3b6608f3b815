"""Ends the spells and holds whose source has lost its concentration or its grip."""

from collections.abc import Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.custom_effects import name_key
from resolvers.jad.creature.effects import end_effects, fall_prone, is_hold
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Condition


def after_action(creatures: Sequence[Creature], context: RuleContext) -> None:
    """Ends what rested on a creature that can no longer keep it up.

    It runs after every operation. A rule calls it sooner only if it goes on to read those creatures.
    """
    bearers = [one for one in creatures if one.effects]
    if bearers:
        _end_lapsed_spells(bearers, creatures, context)
        _loosen_grapples(bearers, creatures, context)


def _end_lapsed_spells(
    bearers: Sequence[Creature], creatures: Sequence[Creature], context: RuleContext
) -> None:
    """Ends the effects whose source is among the creatures and no longer concentrates on them."""
    bearers = [one for one in bearers if any(effect.concentration for effect in one.effects)]
    if not bearers:
        return
    sources = {one.id: one for one in creatures if one.id}
    limp = {one.id for one in creatures if one.concentrating and has(one, Condition.INCAPACITATED)}

    def has_lapsed(effect: Effect) -> bool:
        source = sources.get(effect.source_id or "") if effect.concentration else None
        return source is not None and (source.id in limp or not _concentrates_on(source, effect))

    for bearer in bearers:
        end_effects(bearer, has_lapsed, context)


def _concentrates_on(source: Creature, effect: Effect) -> bool:
    spell, current = effect.spell or effect.name, source.concentrating_on
    same = spell in (None, current) or current is None or name_key(spell) == name_key(current)
    return same and source.concentrating


def _loosen_grapples(
    bearers: Sequence[Creature], creatures: Sequence[Creature], context: RuleContext
) -> None:
    """Whoever is incapacitated holds nobody, and clings to nobody."""
    gripped = [one for one in bearers if any(map(_is_grip, one.effects))]
    limp = {one.id for one in creatures if gripped and one.id and has(one, Condition.INCAPACITATED)}
    for creature in gripped:
        ended = end_effects(creature, lambda one: is_hold(one) and one.source_id in limp, context)
        if any(effect.condition is Condition.PINNED for effect in ended):
            fall_prone(creature)
        if creature.id in limp and end_effects(
            creature, lambda one: one.kind is EffectKind.CLINGING, context
        ):
            fall_prone(creature)


def _is_grip(effect: Effect) -> bool:
    return is_hold(effect) or effect.kind is EffectKind.CLINGING
