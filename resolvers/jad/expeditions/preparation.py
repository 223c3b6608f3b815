"""Preparing an expedition: its difficulty, its number of events, and the rolls of its three roles."""

from dataclasses import dataclass
from enum import auto
from functools import partial

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.expeditions.readiness import (
    apply_readiness,
    close_planning_choices,
    conclude_plan,
    degree_rule,
    short_of_great,
)
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from resolvers.jad.travel.party import find_members
from resolvers.jad.travel.party_rolls import PartyRolls
from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.expedition import EventModifier, Expedition, ExpeditionLength, Readiness
from schema.jad.expeditions.preparation import (
    ExpeditionLocals,
    ExpeditionPrepareRequest,
    ExpeditionPrepareResult,
    ExpeditionSeason,
    PlanningChoice,
    Predictability,
    PreparationRole,
    RolePreparation,
)
from schema.jad.terms import Ability
from schema.records import Term
from schema.refusals import Refusal

BASE_DC = 10
TERRAIN_DC = 2
SEASON_DCS = dict(zip(ExpeditionSeason, (0, 2, 4), strict=True))
LOCALS_DCS = dict(zip(ExpeditionLocals, (0, 2, 4, 6), strict=True))


class PreparationTime(Term):
    """Why the rolls of a preparation have advantage or disadvantage."""

    AMPLE = auto()
    SCANT = auto()


@dataclass(frozen=True)
class LengthRow:
    code: ExpeditionLength
    event_die: int
    event_bonus: int
    preparation_days: int
    least_days: int
    """What the next shorter expedition needs."""


@dataclass(frozen=True)
class PreparationRow:
    code: PreparationRole
    ability: Ability
    prepares: str


LENGTHS = Table(
    "expedition-lengths",
    [
        LengthRow(ExpeditionLength.SHORT, 3, 0, 7, 0),
        LengthRow(ExpeditionLength.MEDIUM, 4, 1, 30, 7),
        LengthRow(ExpeditionLength.LONG, 6, 2, 90, 30),
    ],
)
ROLES = [
    PreparationRow(PreparationRole.PLANNER, Ability.WISDOM, "planning"),
    PreparationRow(PreparationRole.QUARTERMASTER, Ability.INTELLIGENCE, "supplies"),
    PreparationRow(PreparationRole.SCOUT, Ability.CHARISMA, "scouting"),
]
ROLE_TABLE = Table("preparation-roles", ROLES)

_DEGREE_PATHS = {
    path: row
    for place, row in enumerate(ROLES)
    for path in (f"expedition.readiness.{row.prepares}", f"preparations.{place}.degree")
}


@operation(
    example={
        "length": "MEDIUM",
        "difficultTerrain": True,
        "party": [{"id": "Radka", "abilities": {"wisdom": 16}}, {"id": "Bořek"}, {"id": "Lída"}],
        "preparers": [
            {"role": "PLANNER", "actorId": "Radka", "proficiency": "PROFICIENT"},
            {"role": "QUARTERMASTER", "actorId": "Bořek"},
            {"role": "SCOUT", "actorId": "Lída"},
        ],
        "seed": "drak",
    },
    followed_by=["expedition-event"],
)
def expedition_prepare(request: ExpeditionPrepareRequest, context: RuleContext) -> ExpeditionPrepareResult:
    """Sets an expedition's difficulty and number of events, rolls its three preparations, and returns it."""
    terrain = TERRAIN_DC * (request.difficult_terrain + request.unknown_terrain)
    dc = BASE_DC + terrain + SEASON_DCS[request.season] + LOCALS_DCS[request.locals] + request.dc_modifier
    time = _time_effects(request)
    _note_ignored_fields(request, context)
    if context.hypothetical:
        _narrow_to_the_odds(request)
    events = request.events or _roll_events(LENGTHS[request.length], request.temper, context)
    context.step("jad.expedition-planned", length=request.length, dc=dc, events=events)

    rolls = PartyRolls(request.party, context, PlanningChoice.for_roll)
    done: list[RolePreparation] = []

    def conclude(row: PreparationRow, checks: list[PendingRoll]) -> None:
        unrolled = getattr(request.judged, row.prepares) or Degree.FAILURE
        degree, outcomes = rolls.group_outcome(checks) if checks else (unrolled, [])
        rule = degree_rule(row.prepares, degree)
        context.step(rule)
        done.append(
            RolePreparation(role=row.code, degree=degree, summary=context.text(rule), checks=outcomes)
        )

    for row in ROLES:
        unrolled = request.unprepared or getattr(request.judged, row.prepares)
        tests = [] if unrolled else _role_checks(row, request, time)
        rolls.when_final(partial(conclude, row, [rolls.roll(test, dc) for test in tests]))
    rolls.settle(lambda: short_of_great(rolls.made))
    planning, supplies, scouting = (one.degree for one in done)
    expedition = Expedition(
        length=request.length,
        dc=dc,
        party=request.party,
        roles=request.roles,
        events_left=events,
        stops_left=request.stops,
        aboard=request.aboard,
    )
    apply_readiness(expedition, Readiness(planning=planning, supplies=supplies, scouting=scouting), context)
    conclude_plan(expedition, Degree.DESPERATE_FAILURE in (planning, supplies), context)
    close_planning_choices(request.choices, context)
    return ExpeditionPrepareResult(expedition=expedition, base_events=events, preparations=done)


def _time_effects(request: ExpeditionPrepareRequest) -> list[tuple[RollEffect, Term]]:
    """Returns the advantage or disadvantage that the time to prepare gives."""
    row, days = LENGTHS[request.length], request.preparation_days
    if days is None or request.unprepared:
        return []
    if days < row.least_days:
        raise Refusal("jad.too-little-time-to-prepare", request, "preparation_days", days=row.least_days)
    if days < row.preparation_days:
        return [(RollEffect.DISADVANTAGE, PreparationTime.SCANT)]
    return [(RollEffect.ADVANTAGE, PreparationTime.AMPLE)] if days >= 2 * row.preparation_days else []


def _roll_events(row: LengthRow, temper: Predictability, context: RuleContext) -> int:
    if temper is Predictability.ORDINARY:
        return context.die(row.event_die, "event-count") + row.event_bonus
    higher = temper is Predictability.WILD
    face = context.roll_twice(
        row.event_die, "event-count", None, higher=higher, rule="jad.events-rolled-twice"
    )
    return face + row.event_bonus


def _narrow_to_the_odds(request: ExpeditionPrepareRequest) -> None:
    """Leaves out the dice that the odds of a role's degree do not depend on, so that those stay exact."""
    asked = [_DEGREE_PATHS.get(path) for path in request.odds]
    if all(asked) and not request.faces and not request.choices:
        request.events = request.events or 1
        for row in ROLES:
            if row not in asked:
                setattr(request.judged, row.prepares, Degree.SUCCESS)


def _role_checks(
    row: PreparationRow, request: ExpeditionPrepareRequest, time: list[tuple[RollEffect, Term]]
) -> list[d20.D20Test]:
    """Builds the check of each preparer in one role."""
    in_role = [one for one in request.preparers if one.role is row.code]
    if not in_role:
        raise Refusal("jad.nobody-prepares", request, "preparers", role=row.code)
    own_roles = {one.actor_id: one.role for one in reversed(request.preparers)}
    creatures = find_members(request.party, [one.actor_id for one in in_role], request, "preparers")
    tests = []
    for creature, preparer in zip(creatures, in_role, strict=True):
        tests.append(check_by(creature, preparer, row.prepares, row.ability))
        tests[-1].roll_effects += time
        if own_roles[preparer.actor_id] is not row.code:
            tests[-1].roll_effects.append((RollEffect.DISADVANTAGE, EventModifier.STANDING_IN))
    return tests


def _note_ignored_fields(request: ExpeditionPrepareRequest, context: RuleContext) -> None:
    if request.events:
        note_ignored(request, ["temper"], "jad.ignored-because-events-given", context)
    if request.unprepared:
        note_ignored(request, ["preparers", "preparation_days"], "jad.ignored-because-unprepared", context)
        return
    judged = [row.code for row in ROLES if getattr(request.judged, row.prepares)]
    for actor_id in dict.fromkeys(one.actor_id for one in request.preparers if one.role in judged):
        note_ignored(request, ["preparers"], "jad.ignored-because-role-judged", context, actor_id)
