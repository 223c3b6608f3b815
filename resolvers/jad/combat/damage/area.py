"""One damage roll for all, and a save and defenses for each."""

from copy import deepcopy
from dataclasses import replace

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.saves import Save, make_save
from resolvers.jad.combat.damage.defenses import is_untouched_by
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage, same_creature_in
from resolvers.jad.combat.damage.rolls import (
    DamageRollMode,
    RolledDamage,
    halved,
    roll_inspired_damage,
    total_of,
)
from resolvers.jad.creature.effects import add_effect
from resolvers.jad.creature.inspiration import DAMAGE_USES, only_uses
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import Circumstance
from schema.jad.combat.area import (
    AreaEffectRequest,
    AreaEffectResult,
    AreaOutcome,
    AreaTarget,
    Peril,
    PerilOutcome,
    SaveEffect,
)
from schema.jad.creature import Creature
from schema.jad.terms import Cover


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
    attacker = same_creature_in(creatures, request.attacker)
    actor = attacker.id if attacker else None
    saves = [save_against(request, target, context, attacker, request.reversed) for target in request.targets]
    roll_mode = DamageRollMode(average=request.average_damage)
    rolled_damage = roll_inspired_damage(
        request.damage, context, actor, roll_mode, attacker, request.inspiration
    )
    context.choices.settle(lambda: [option for save in saves if save for option in save.options(context)])
    hit = HitDetails(actor, request.knock_out, request.underwater)
    outcomes = [
        AreaOutcome(
            **vars(suffer(request, target, save, rolled_damage, hit, context)),
            id=target.creature.id if target.creature else None,
            creature=target.creature,
        )
        for target, save in zip(request.targets, saves, strict=True)
    ]
    return AreaEffectResult(
        damage_rolled=max(total_of(rolled_damage), 0),
        damage_dealt=sum(outcome.damage_dealt for outcome in outcomes),
        successes=sum(outcome.saved for outcome in outcomes),
        targets=outcomes,
        attacker=attacker,
    )


def save_against(
    peril: Peril,
    target: AreaTarget,
    context: RuleContext,
    attacker: Creature | None = None,
    reverse: bool = False,
) -> Save | None:
    if peril.dc is None or (target.creature and is_dead(target.creature)):
        return None
    if peril.spell:
        target.circumstances.append(Circumstance.SPELL)
    return make_save(target, peril.ability, peril.dc, context, attacker, reverse)


def suffer(
    peril: Peril,
    target: AreaTarget,
    save: Save | None,
    rolled_damage: list[RolledDamage],
    hit: HitDetails,
    context: RuleContext,
) -> PerilOutcome:
    creature = target.creature or Creature()
    outcome = save.outcome(context) if save else None
    sheltered = target.cover is Cover.FULL
    saved = sheltered or (outcome is not None and outcome.success)
    unharmed = sheltered or (saved and (target.on_success or peril.on_success) is SaveEffect.NONE)
    result = PerilOutcome(damage_dealt=0, parts=[], concentration_dc=None, save=outcome, saved=saved)
    if rolled_damage and not unharmed and not is_dead(creature):
        if saved:
            rolled_damage = halved(rolled_damage)
            context.step("jad.half-damage", creature.id, amount=max(total_of(rolled_damage), 0))
        fumbled = save is not None and save.fumbled
        result = replace(
            result,
            **vars(apply_damage(creature, rolled_damage, context, hit=hit._replace(fumbled_save=fumbled))),
        )
    if peril.effect and not saved and not is_dead(creature) and not is_untouched_by(creature, rolled_damage):
        effect = deepcopy(peril.effect)
        effect.source_id = effect.source_id or hit.source_id
        if effect.save and peril.spell:
            effect.save.magical = True
        add_effect(creature, effect, context)
        if not creature.concentrating:
            result.concentration_dc = None
    return result
