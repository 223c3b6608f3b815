"""One damage roll for all, and a save and defenses for each."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.ignored_options import note_unused_in_save
from resolvers.jad.checks.saves import Save, make_save
from resolvers.jad.combat.damage.defenses import is_untouched_by
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage, no_harm, same_creature_in
from resolvers.jad.combat.damage.rolls import (
    DamageRollMode,
    RolledDamage,
    halved,
    note_unused_inspiration,
    roll_inspired_damage,
    total_of,
    with_properties,
)
from resolvers.jad.creature.effects import add_effect, conditions_of, is_immune_to_charm
from resolvers.jad.creature.inspiration import DAMAGE_USES, only_uses
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import InspirationUse
from schema.jad.combat.damage.area import (
    AreaEffectRequest,
    AreaEffectResult,
    AreaOutcome,
    AreaTarget,
    Peril,
    PerilOutcome,
)
from schema.jad.creature import Creature
from schema.jad.damage import SaveEffect
from schema.jad.terms import Circumstance, Condition, Cover, DamageProperty
from schema.jad.variants import OptionalRules


@operation(
    example={
        "damage": [{"amount": "8k6", "type": "FIRE"}],
        "dc": 15,
        "targets": [
            {"creature": {"id": "ogre", "maxHitPoints": 59, "abilities": {"dexterity": 8}}},
            {
                "creature": {"id": "imp", "maxHitPoints": 10, "immunities": [{"type": "FIRE"}]},
                "cover": "HALF",
            },
        ],
        "seed": "drak",
    },
    followed_by=["death-save", "heal", "area-effect"],
)
def area_effect(request: AreaEffectRequest, context: RuleContext) -> AreaEffectResult:
    """Strikes many creatures with one damage roll. Each has its own save, cover and defenses."""
    creatures = [target.creature for target in request.targets if target.creature]
    distinct([creature.id for creature in creatures], request, "targets")
    only_uses(request, request.inspiration, DAMAGE_USES)
    _note_unused_options(request, context)
    attacker = same_creature_in(creatures, request.attacker)
    rules = OptionalRules(average_damage=request.average_damage, reversed_saves=request.reversed)
    hit = HitDetails(attacker.id if attacker else None, request.knock_out, request.underwater)
    rolled, outcomes = resolve_area(
        request, request.targets, attacker, rules, hit, context, request.inspiration
    )
    return AreaEffectResult(
        damage_rolled=max(total_of(rolled), 0),
        damage_dealt=sum(outcome.damage_dealt for outcome in outcomes),
        successes=sum(outcome.saved for outcome in outcomes),
        targets=[
            AreaOutcome(
                **outcome.harm_fields(),
                save=outcome.save,
                saved=outcome.saved,
                id=target.creature.id if target.creature else None,
                creature=target.creature,
            )
            for target, outcome in zip(request.targets, outcomes, strict=True)
        ],
        attacker=attacker,
    )


def _note_unused_options(request: AreaEffectRequest, context: RuleContext) -> None:
    if request.dc is None:
        note_ignored(request, ["ability", "on_success", "reversed"], "jad.ignored-because-no-save", context)
    if not request.damage:
        unused = ["average_damage", "knock_out", "underwater", *["on_success"] * (request.dc is not None)]
        note_ignored(request, unused, "jad.ignored-because-no-damage", context)
    note_unused_inspiration(request.inspiration, request.damage, request.average_damage, context)
    for target in request.targets:
        if request.dc is not None:
            note_unused_in_save(target, request.ability, context)
            continue
        unused = [*ROLL_OPTIONS, "on_success", *["cover"] * (target.cover is not Cover.FULL)]
        actor = target.creature.id if target.creature else None
        note_ignored(target, unused, "jad.ignored-because-no-save", context, actor)


def resolve_area(
    peril: Peril,
    targets: Sequence[AreaTarget],
    attacker: Creature | None,
    rules: OptionalRules,
    hit: HitDetails,
    context: RuleContext,
    inspiration: Sequence[InspirationUse] = (),
    conditions: Sequence[Condition] = (),
) -> tuple[list[RolledDamage], list[PerilOutcome]]:
    """Rolls each target's save and one damage for all. Returns that damage, and what it did to each.

    `conditions` are those that the caller will put on whoever fails.
    """
    saves = []
    for target in targets:
        saves.append(save := save_against(peril, target, context, attacker, rules.reversed_saves, conditions))
        if save:
            context.choices.offer(partial(save.options, context))
    mode = DamageRollMode(average=rules.average_damage)
    rolled = roll_inspired_damage(peril.damage, context, hit.source_id, mode, attacker, inspiration)
    context.choices.settle()
    return rolled, [
        apply_peril(peril, target, save, rolled, hit, context)
        for target, save in zip(targets, saves, strict=True)
    ]


def save_against(
    peril: Peril,
    target: AreaTarget,
    context: RuleContext,
    attacker: Creature | None = None,
    reverse: bool = False,
    conditions: Sequence[Condition] = (),
) -> Save | None:
    """Rolls the target's save, unless the peril allows none or the target is dead."""
    if peril.dc is None or (target.creature and is_dead(target.creature)):
        return None
    if peril.spell:
        target.circumstances.append(Circumstance.SPELL)
    conditions = conditions_of([peril.effect]) if peril.effect else conditions
    return make_save(target, peril.ability, peril.dc, context, attacker, reverse, conditions)


def apply_peril(
    peril: Peril,
    target: AreaTarget,
    save: Save | None,
    rolled_damage: list[RolledDamage],
    hit: HitDetails,
    context: RuleContext,
) -> PerilOutcome:
    """Judges the save, and gives the target the damage and the effect that it leaves."""
    creature = target.creature or Creature()
    outcome = save.outcome(context) if save else None
    sheltered = target.cover is Cover.FULL
    saved = sheltered or (outcome is not None and outcome.success)
    unharmed = sheltered or (saved and (target.on_success or peril.on_success) is SaveEffect.NONE)
    if rolled_damage and peril.effect and is_immune_to_charm(creature, conditions_of([peril.effect])):
        context.step("jad.immune-to-condition", creature.id, condition=Condition.CHARMED)
        return PerilOutcome(**no_harm().harm_fields(), save=outcome, saved=saved)
    rolled_damage = with_properties(rolled_damage, [DamageProperty.MAGICAL] * peril.spell)
    harm = no_harm()
    if rolled_damage and not unharmed and not is_dead(creature):
        if saved:
            rolled_damage = halved(rolled_damage, "jad.half-damage", creature, context)
        fumbled = save is not None and save.fumbled
        harm = apply_damage(creature, rolled_damage, context, hit=hit._replace(fumbled_save=fumbled))
    elif rolled_damage and unharmed and not sheltered:
        context.step("jad.unharmed", creature.id)
    if peril.effect and not saved and takes_effects(creature, rolled_damage):
        effect = deepcopy(peril.effect)
        effect.source_id = effect.source_id or hit.source_id
        if effect.save and peril.spell:
            effect.save.magical = True
        add_effect(creature, effect, context)
        if not creature.concentrating:
            harm.concentration_dc = None
    return PerilOutcome(**harm.harm_fields(), save=outcome, saved=saved)


def takes_effects(target: Creature, rolled_damage: Sequence[RolledDamage]) -> bool:
    """Whether what comes with damage reaches the target: not if it is dead, or immune to all the damage."""
    return not is_dead(target) and not is_untouched_by(target, rolled_damage)
