"""Whom the built-in tactics go for."""

from collections.abc import Callable, Sequence

from resolvers.jad.creature.custom_effects import armor_class
from resolvers.jad.encounters.fight.fight import is_standing
from schema.jad.creature import Creature
from schema.jad.encounters.combatants import EncounterCombatant, Focus
from schema.jad.terms import Status

_RANKS: dict[Focus, Callable[[Creature], int]] = {
    Focus.WEAKEST: lambda creature: creature.hit_points or 0,
    Focus.STRONGEST: lambda creature: -(creature.hit_points or 0),
    Focus.EASIEST_TO_HIT: armor_class,
    Focus.FIRST: lambda creature: 0,
}


def in_order_of_focus(
    actor: EncounterCombatant, foes: Sequence[EncounterCombatant]
) -> list[EncounterCombatant]:
    """The foes that still stand, from the one whom the actor goes for first. Those who are down come last."""
    rank, first = _RANKS[actor.focus], actor.focus_id
    standing = [foe for foe in foes if foe.side != actor.side and is_standing(foe.creature)]
    if len(standing) > 1:
        standing.sort(
            key=lambda foe: (
                foe.creature.status is Status.STABLE,
                foe.creature.id != first,
                rank(foe.creature),
            )
        )
    return standing
