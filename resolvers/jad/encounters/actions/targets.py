"""Whether an action can be aimed at a combatant."""

from resolvers.jad.combat.attacks.aiming import aim_attack
from resolvers.jad.combat.attacks.requirements import require_attack_possible
from resolvers.jad.creature.actions import require_free_to_attack
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.encounters.actions.uses import Use
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.terms import Cover
from schema.refusals import Refusal

_WORK_PER_TARGET = 120


def require_target(use: Use, target: EncounterCombatant) -> None:
    """Makes every refusal about this target that needs no die, and changes nothing."""
    action, move, context = use.action, use.move, use.fight.context
    context.budget.spend(_WORK_PER_TARGET)
    require_alive(target.creature)
    if action.once_per_target and use.key in target.affected_by:
        raise Refusal("jad.once-per-target", move, "target_ids", action=use.name)
    if action.attack:
        attack = use.attack_on(target, action.attack)
        require_attack_possible(use.actor.creature, target.creature, attack)
        with context.unexplained():
            aim_attack(use.actor.creature, target.creature, attack, context)
        return
    if action.damage or (action.save and action.save.damage):
        require_free_to_attack(use.actor.creature, target.creature.id)
    if not action.area and use.cover_of(target) is Cover.FULL:
        raise Refusal("jad.full-cover", move, "cover")
    if move.distance is not None and action.range is not None and move.distance > action.range:
        raise Refusal("jad.too-far", move, "distance", distance=move.distance, farthest=action.range)
