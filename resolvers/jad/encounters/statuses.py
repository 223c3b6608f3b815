"""What follows from a combatant's state, worked out for the client."""

from resolvers.jad.combat.condition_changes import conditions_in_force
from resolvers.jad.creature.custom_effects import armor_class
from resolvers.jad.creature.effects import label
from resolvers.jad.creature.vitality import hit_points, is_dead, max_hit_points
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_standing
from schema.jad.creature import Creature
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.events import CombatantStatus, EffectStatus
from schema.jad.terms import Condition


def status_of(fight: Fight, combatant: EncounterCombatant) -> CombatantStatus:
    creature, budget, show = combatant.creature, fight.budget_of(combatant), fight.context.catalogue.show
    mobility, left = budget.mobility, budget.left()
    if creature.fly_speed:
        left.movement = budget.movement_left(mobility.fastest_gait)
    return CombatantStatus(
        id=id_of(combatant),
        armor_class=armor_class(creature),
        hit_points=hit_points(creature),
        max_hit_points=max_hit_points(creature),
        speed=0 if is_dead(creature) else mobility.speed(),
        status=creature.status,
        standing=is_standing(creature),
        conditions=shown_conditions(creature),
        effects=[
            EffectStatus(
                name=show(label(one)), kind=one.kind, lasting=not (one.source_id or one.until or one.save)
            )
            for one in creature.effects
        ],
        left=left,
    )


def shown_conditions(creature: Creature) -> list[Condition]:
    """All the conditions in force on one who is alive."""
    return [] if is_dead(creature) else conditions_in_force(creature)
