"""The game master's changes to combatants."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from resolvers.jad.combat.condition_changes import change_conditions
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.healing import grant_temporary_points, heal_creature, roll_healing
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import DamageRollMode, roll_damage
from resolvers.jad.creature.vitality import is_dead, require_alive
from resolvers.jad.encounters.fight.consequences import settle_consequences
from resolvers.jad.encounters.fight.fight import Fight
from resolvers.jad.encounters.fight.roster import admit
from schema.jad.encounters.encounter import CombatantChange, Phase


def change_setup(fight: Fight, changes: Sequence[CombatantChange]) -> list[CombatantChange]:
    """Applies what throws no die. Returns the changes without their new creatures, for a pause to keep."""
    state = fight.state
    for change in changes:
        combatant = fight.combatant(change.id, change, "id")
        if creature := change.creature:
            creature.id = change.id
            admit(creature, state)
            if creature.actions != combatant.creature.actions:
                combatant.readied = combatant.casting = None
            combatant.creature = creature
        if change.damage or change.healing or change.temporary_hit_points:
            require_alive(combatant.creature)
        combatant.side, combatant.focus = change.side or combatant.side, change.focus or combatant.focus
        if change.auto is not None:
            combatant.auto = change.auto
        if change.standing_answers is not None:
            combatant.standing_answers = change.standing_answers
        if change.place is not None and state.phase is not Phase.INITIATIVE:
            others = [id for id in state.order if id != change.id]
            state.order = [*others[: change.place], change.id, *others[change.place :]]
    fight.index_combatants()
    return [replace(change, creature=None) for change in changes]


def change_creatures(fight: Fight, changes: Sequence[CombatantChange]) -> None:
    """Applies conditions, damage and healing, with all that follows from them."""
    context, mode = fight.context, DamageRollMode(average=fight.rules.average_damage)
    fight.log.source_id = None
    for change in changes:
        creature = fight.combatant(change.id, change, "id").creature
        # A pause keeps the change, so the creature must not share its effects.
        change_conditions(creature, replace(change, add_effects=deepcopy(change.add_effects)), context)
        if change.damage and not is_dead(creature):
            hit = HitDetails(underwater=fight.rules.underwater, merciless=True)
            apply_damage(creature, roll_damage(change.damage, context, roll_mode=mode), context, hit=hit)
        if change.healing and not is_dead(creature):
            heal_creature(creature, roll_healing([change.healing], creature.id, context), False, context)
        if change.temporary_hit_points and not is_dead(creature):
            grant_temporary_points(
                creature, roll_healing([change.temporary_hit_points], creature.id, context), context
            )
        settle_consequences(fight)
