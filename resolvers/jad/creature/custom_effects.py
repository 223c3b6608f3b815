"""The numbers that a client's own effects carry, and which of them count."""

from collections.abc import Iterable, Sequence
from unicodedata import normalize

from resolvers.engine.context import RuleContext
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.creature import Creature
from schema.jad.effects import EachTurn, Effect, EffectKind
from schema.jad.terms import DamageType
from schema.refusals import needed


def custom_effects(creature: Creature) -> Sequence[Effect]:
    """Those whose numbers count: of several with one name, only the strongest."""
    if not creature.effects:
        return ()
    custom = [effect for effect in creature.effects if effect.kind is EffectKind.CUSTOM]
    if len(custom) < 2:
        return custom
    strongest: dict[tuple[str, str | None], Effect] = {}
    for effect in custom:
        key = name_key(effect.name), effect.target_id
        if key not in strongest or _strength(effect) > _strength(strongest[key]):
            strongest[key] = effect
    return list(strongest.values())


def name_key(name: str | None) -> str:
    """A name without the letter case, the spacing and the Unicode form, which do not tell two apart."""
    return " ".join(normalize("NFC", name or "").casefold().split())


def is_named(effect: Effect, name: str) -> bool:
    return effect.name is not None and name_key(effect.name) == name_key(name)


def _strength(effect: Effect) -> tuple[int, int]:
    """Ranks by the slot, and then by how large the numbers can be."""
    dice = [modifier.bonus for modifier in effect.modifiers] + [extra.amount for extra in effect.extra_damage]
    if effect.each_turn:
        dice += [effect.each_turn.healing, *(part.amount for part in effect.each_turn.damage)]
    size = sum(max(one.highest, -one.lowest) for one in dice if one)
    return effect.spell_level, size + abs(effect.armor_class) + abs(effect.speed) + abs(effect.max_hit_points)


def armor_class(creature: Creature, context: RuleContext | None = None) -> int:
    """The creature's armor class with its effects. With a context, a step names each of them."""
    total = needed(creature.armor_class, creature, "armor_class")
    for effect in custom_effects(creature):
        total += effect.armor_class
        if effect.armor_class and context:
            context.step("jad.effect-armor", creature.id, effect=effect.name, bonus=effect.armor_class)
    return max(total, 0)


def changed_maximum(creature: Creature, maximum: int) -> int:
    """A maximum of hit points with what the creature's effects add or take."""
    return min(maximum + sum(effect.max_hit_points for effect in custom_effects(creature)), MAX_AMOUNT)


def revival(creature: Creature) -> EachTurn | None:
    """The regeneration that heals it even from 0 hit points, if it has one."""
    each_turn = (effect.each_turn for effect in custom_effects(creature))
    return next((one for one in each_turn if one and one.healing and one.revives), None)


def stop_regeneration(creature: Creature, taken: Iterable[DamageType], context: RuleContext) -> None:
    """Notes damage that keeps the next healing of an effect from coming."""
    types = set(taken)
    for effect in creature.effects:
        if (
            effect.each_turn
            and not effect.each_turn.stopped
            and types.intersection(effect.each_turn.stopped_by)
        ):
            effect.each_turn.stopped = True
            context.step("jad.regeneration-stopped", creature.id, effect=effect.name)
