"""Who rolls on the way, and the advantage and disadvantage that they carry into an event."""

from collections.abc import Sequence

from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.travel.party import find_member
from schema.jad.checks.rolls import Degree
from schema.jad.creature import Creature
from schema.jad.expeditions.event_table import ExpeditionEventType, TravelRole
from schema.jad.expeditions.expedition import EventModifier, Expedition, RoleHolder, require_sound_roles
from schema.jad.terms import Condition
from schema.records import Term
from schema.refusals import Refusal

_ADVANTAGES = (EventModifier.EXTRA_EQUIPMENT, EventModifier.SCOUTED, EventModifier.CONCORD)
_FAILURES = (Degree.DESPERATE_FAILURE, Degree.FAILURE)


def swap_roles(expedition: Expedition, roles: list[RoleHolder], record: object) -> None:
    """Gives the party new roles, if any are named and the next event is still unknown."""
    if not roles or roles == expedition.roles:
        return
    if expedition.foreseen and expedition.roles:
        raise Refusal("jad.roles-fixed-once-foreseen", record, "roles")
    require_sound_roles(roles, expedition.party, record)
    expedition.roles = roles


def role_holders(expedition: Expedition, role: TravelRole) -> list[tuple[Creature, bool]]:
    """Lists those in a role who can act, each with whether they only stand in for it."""
    own_roles = {holder.actor_id: holder.role for holder in reversed(expedition.roles)}
    found = [
        (
            find_member(expedition.party, holder.actor_id, expedition, "roles"),
            own_roles[holder.actor_id] is not role,
        )
        for holder in expedition.roles
        if holder.role is role
    ]
    return [
        (one, extra) for one, extra in found if not is_dead(one) and not has(one, Condition.INCAPACITATED)
    ]


def carry_modifier(expedition: Expedition, modifier: EventModifier) -> None:
    """Keeps a modifier for a later event."""
    expedition.edges = list(dict.fromkeys([*expedition.edges, modifier]))


def take_modifiers(
    expedition: Expedition, kind: ExpeditionEventType, needs_lost_gear: bool | None
) -> list[EventModifier]:
    """Lists the modifiers that bear on an event of this type, and uses up all but lost gear."""
    environment, readiness = kind is ExpeditionEventType.ENVIRONMENT, expedition.readiness
    prepared = {
        EventModifier.POOR_SUPPLIES: environment and readiness.supplies in _FAILURES,
        EventModifier.EXTRA_EQUIPMENT: (
            environment and readiness.supplies is Degree.GREAT_SUCCESS and not expedition.reserve
        ),
        EventModifier.POOR_SCOUTING: not environment and readiness.scouting in _FAILURES,
    }
    bears = {
        EventModifier.GEAR_LOST: environment if needs_lost_gear is None else needs_lost_gear,
        EventModifier.GEAR_RUINED: environment,
    }
    carried = [one for one in expedition.edges if bears.get(one, True)]
    expedition.edges = [
        one for one in expedition.edges if one not in carried or one is EventModifier.GEAR_LOST
    ]
    return [one for one in prepared if prepared[one]] + carried


def as_roll_effects(modifiers: Sequence[EventModifier]) -> list[tuple[RollEffect, Term]]:
    """Turns modifiers into advantage and disadvantage on a roll."""
    return [
        (RollEffect.ADVANTAGE if one in _ADVANTAGES else RollEffect.DISADVANTAGE, one) for one in modifiers
    ]
