"""Who rolls on the way, and the advantage and disadvantage that they carry into an event."""

from collections.abc import Sequence

from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.status_rules import has
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.travel.party import member
from schema.jad.checks.rolls import Degree
from schema.jad.creature import Creature
from schema.jad.expeditions.events import ExpeditionEventType, TravelRole
from schema.jad.expeditions.expedition import Expedition, ExpeditionEdge, RoleHolder, require_sound_roles
from schema.jad.terms import Condition
from schema.records import Term
from schema.refusals import Refusal

_GOOD = (ExpeditionEdge.EXTRA_EQUIPMENT, ExpeditionEdge.SCOUTED, ExpeditionEdge.CONCORD)
_FAILURES = (Degree.DESPERATE_FAILURE, Degree.FAILURE)


def swap_roles(expedition: Expedition, roles: list[RoleHolder], request: object) -> None:
    if not roles or roles == expedition.roles:
        return
    if expedition.foreseen and expedition.roles:
        raise Refusal("jad.roles-fixed-once-foreseen", request, "roles")
    require_sound_roles(roles, expedition.party, request)
    expedition.roles = roles


def holders(expedition: Expedition, role: TravelRole) -> list[tuple[Creature, bool]]:
    """Those in a role who can act, and whether it is one that they took on beside their own."""
    own_roles = {holder.actor_id: holder.role for holder in reversed(expedition.roles)}
    found = [
        (
            member(expedition.party, holder.actor_id, expedition, "roles"),
            own_roles[holder.actor_id] is not role,
        )
        for holder in expedition.roles
        if holder.role is role
    ]
    return [
        (one, extra) for one, extra in found if not is_dead(one) and not has(one, Condition.INCAPACITATED)
    ]


def carry(expedition: Expedition, edge: ExpeditionEdge) -> None:
    expedition.edges = list(dict.fromkeys([*expedition.edges, edge]))


def bring_edges(
    expedition: Expedition, kind: ExpeditionEventType, needs_lost_gear: bool | None
) -> list[ExpeditionEdge]:
    """Those that bear on an event of this type. All but lost gear are used up by it."""
    environment, readiness = kind is ExpeditionEventType.ENVIRONMENT, expedition.readiness
    prepared = {
        ExpeditionEdge.POOR_SUPPLIES: environment and readiness.supplies in _FAILURES,
        ExpeditionEdge.EXTRA_EQUIPMENT: (
            environment and readiness.supplies is Degree.GREAT_SUCCESS and not expedition.reserve
        ),
        ExpeditionEdge.POOR_SCOUTING: not environment and readiness.scouting in _FAILURES,
    }
    bears = {
        ExpeditionEdge.GEAR_LOST: environment if needs_lost_gear is None else needs_lost_gear,
        ExpeditionEdge.GEAR_RUINED: environment,
    }
    carried = [edge for edge in expedition.edges if bears.get(edge, True)]
    expedition.edges = [
        edge for edge in expedition.edges if edge not in carried or edge is ExpeditionEdge.GEAR_LOST
    ]
    return [edge for edge in prepared if prepared[edge]] + carried


def sways_of(edges: Sequence[ExpeditionEdge]) -> list[tuple[RollEffect, Term]]:
    return [(RollEffect.ADVANTAGE if edge in _GOOD else RollEffect.DISADVANTAGE, edge) for edge in edges]
