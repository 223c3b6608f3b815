"""Whether an action can be aimed at a combatant."""

from resolvers.jad.combat.attacks.aiming import aim_attack
from resolvers.jad.combat.attacks.requirements import require_attack_possible
from resolvers.jad.creature.actions import require_free_to_attack
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import holds, is_hold
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.encounters.actions.uses import Use
from resolvers.jad.encounters.fight.action_index import is_aura
from resolvers.jad.movement.mobility import larger_by
from schema.jad.actions import TargetRequirement, Trigger
from schema.jad.creature import Creature
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.terms import Cover, Status
from schema.refusals import Refusal, allowed

_WORK_PER_TARGET = 120


def require_target(use: Use, target: EncounterCombatant) -> None:
    """Makes every refusal about this target that needs no die, and changes nothing."""
    action, move = use.action, use.move
    use.fight.spend(_WORK_PER_TARGET)
    require_alive(target.creature)
    _require_fit(use, target)
    if action.attack:
        attack = use.attack_on(target, action.attack)
        require_attack_possible(use.actor.creature, target.creature, attack)
        aim_attack(use.actor.creature, target.creature, attack, None)
        return
    willed = not (action.trigger is Trigger.DIES or is_aura(action))
    if willed and (action.damage or (action.save and action.save.damage)):
        require_free_to_attack(use.actor.creature, target.creature.id)
    if not action.area and use.cover_of(target) is Cover.FULL:
        raise Refusal("jad.full-cover", move, "cover")
    if move.distance is not None and action.range is not None and move.distance > action.range:
        raise Refusal("jad.too-far", move, "distance", distance=move.distance, farthest=action.range)


def is_fit_target(use: Use, target: EncounterCombatant) -> bool:
    """Whether the action's own limits let it take this target, wherever the two stand."""
    return not (use.action.requires or target.immune_to) or allowed(_require_fit, use, target)


def _require_fit(use: Use, target: EncounterCombatant) -> None:
    if target.immune_to and use.key in target.immune_to:
        rule = "jad.once-per-target" if use.action.once_per_target else "jad.immune-after-save"
        raise Refusal(rule, use.move, "target_ids", action=use.name)
    if use.action.requires:
        _require_state(use, use.action.requires, target.creature)


def _require_state(use: Use, required: TargetRequirement, target: Creature) -> None:
    """Refuses a target that is not held, sized or in a condition as the action requires."""
    move, conditions = use.move, required.conditions
    held = holds(use.actor.creature, target)
    if not ((required.held and held) or any(has(target, one) for one in conditions)):
        if conditions:
            rule = "jad.target-lacks-hold-or-condition" if required.held else "jad.target-lacks-condition"
            raise Refusal(rule, move, "target_ids", action=use.name, conditions=conditions)
        if required.held:
            raise Refusal("jad.target-not-held", move, "target_ids", action=use.name)
    if required.not_held and held:
        raise Refusal("jad.target-held", move, "target_ids", action=use.name)
    if required.not_self and target is use.actor.creature:
        raise Refusal("jad.target-is-user", move, "target_ids", action=use.name)
    if required.holdable and not has_room_to_hold(use, target):
        raise Refusal("jad.holds-too-many", move, "target_ids", action=use.name)
    if required.up_to_size and larger_by(target.size, required.up_to_size) > 0:
        raise Refusal("jad.target-over-size", move, "target_ids", action=use.name, size=required.up_to_size)


def has_room_to_hold(use: Use, target: Creature) -> bool:
    """Whether the action's limit lets its user hold this one. Those at 0 hit points do not count."""
    limit, holder_id = use.action.max_held, use.actor.creature.id
    if limit is None:
        return True
    use.fight.pay_for_pass()
    held = [
        one
        for one in use.fight.creatures
        if one.status is Status.CONSCIOUS
        and any(is_hold(effect) and effect.source_id == holder_id for effect in one.effects)
    ]
    return len(held) < limit or any(one is target for one in held)
