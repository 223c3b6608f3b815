"""One damage roll for all, and a save and defenses for each."""

from copy import deepcopy
from dataclasses import replace

from resolvers.declarations import operation
from resolvers.jad.checks.saves import Save, make_save
from resolvers.jad.combat.damage import among, hurt
from resolvers.jad.combat.damage_dice import Blow, Manner, halved, roll_inspired_damage, total_of
from resolvers.jad.combat.defenses import is_untouched_by
from resolvers.jad.combat.dying import Hit
from resolvers.jad.creature.effects import add_effect, loosen_grapples
from resolvers.jad.creature.inspiration import DAMAGE_USES, Decisions, only_uses
from resolvers.jad.creature.vitality import is_dead
from resolvers.play import Play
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
from schema.scalars import distinct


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
    }
)
def area_effect(request: AreaEffectRequest, play: Play) -> AreaEffectResult:
    """Strikes many creatures with one damage roll. Each has its own save, cover and defenses."""
    creatures = [target.creature for target in request.targets if target.creature]
    distinct([creature.id for creature in creatures], request, "targets")
    only_uses(request, request.inspiration, DAMAGE_USES)
    attacker = among(creatures, request.attacker)
    actor = attacker.id if attacker else None
    saves = [save_against(request, target, play, attacker, request.reversed) for target in request.targets]
    manner = Manner(average=request.average_damage)
    blows = roll_inspired_damage(request.damage, play, actor, manner, attacker, request.inspiration)
    decisions = Decisions(request.choices, play)
    decisions.settle(lambda: [option for save in saves if save for option in save.options(play)])
    hit = Hit(actor, request.knock_out, request.underwater, decisions)
    outcomes = [
        AreaOutcome(
            **vars(suffer(request, target, save, blows, hit, play)),
            id=target.creature.id if target.creature else None,
            creature=target.creature,
        )
        for target, save in zip(request.targets, saves, strict=True)
    ]
    loosen_grapples([*creatures, attacker] if attacker else creatures, play)
    return AreaEffectResult(
        damage_rolled=max(total_of(blows), 0),
        damage_dealt=sum(outcome.damage_dealt for outcome in outcomes),
        successes=sum(outcome.saved for outcome in outcomes),
        targets=outcomes,
        attacker=attacker,
        choices=decisions.still_open(),
    )


def save_against(
    peril: Peril, target: AreaTarget, play: Play, attacker: Creature | None = None, reverse: bool = False
) -> Save | None:
    if peril.dc is None or (target.creature and is_dead(target.creature)):
        return None
    if peril.spell:
        target.circumstances.append(Circumstance.SPELL)
    return make_save(target, peril.ability, peril.dc, play, attacker, reverse)


def suffer(
    peril: Peril, target: AreaTarget, save: Save | None, blows: list[Blow], hit: Hit, play: Play
) -> PerilOutcome:
    creature = target.creature or Creature()
    outcome = save.outcome(play) if save else None
    sheltered = target.cover is Cover.FULL
    saved = sheltered or (outcome is not None and outcome.success)
    unharmed = sheltered or (saved and (target.on_success or peril.on_success) is SaveEffect.NONE)
    result = PerilOutcome(damage_dealt=0, parts=[], concentration_dc=None, save=outcome, saved=saved)
    if blows and not unharmed and not is_dead(creature):
        if saved:
            blows = halved(blows)
            play.step("jad.half-damage", creature.id, amount=max(total_of(blows), 0))
        fumbled = save is not None and save.fumbled
        result = replace(result, **vars(hurt(creature, blows, play, hit=hit._replace(fumbled_save=fumbled))))
    if peril.effect and not saved and not is_dead(creature) and not is_untouched_by(creature, blows):
        effect = deepcopy(peril.effect)
        effect.source_id = effect.source_id or hit.source_id
        if effect.save and peril.spell:
            effect.save.magical = True
        add_effect(creature, effect, play)
        if not creature.concentrating:
            result.concentration_dc = None
    return result
