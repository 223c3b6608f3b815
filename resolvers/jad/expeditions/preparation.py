"""Preparing an expedition."""

from dataclasses import dataclass
from enum import auto
from functools import partial

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.expeditions.course import add_events, delay, end
from resolvers.jad.operation import operation
from resolvers.jad.travel.open_rolls import OpenRoll, OpenRolls, judge_together
from resolvers.jad.travel.party import members
from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.expedition import (
    MAX_EXPEDITION_DC,
    Expedition,
    ExpeditionEdge,
    ExpeditionLength,
    ExpeditionStatus,
    Readiness,
)
from schema.jad.expeditions.preparation import (
    ExpeditionLocals,
    ExpeditionPrepareRequest,
    ExpeditionPrepareResult,
    ExpeditionSeason,
    ExpeditionTemper,
    PlanningChoice,
    PlanningChoiceKind,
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
LOOKS_AHEAD = 2


class PreparationTime(Term):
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


LENGTHS = {
    row.code: row
    for row in (
        LengthRow(ExpeditionLength.SHORT, 3, 0, 7, 0),
        LengthRow(ExpeditionLength.MEDIUM, 4, 1, 30, 7),
        LengthRow(ExpeditionLength.LONG, 6, 2, 90, 30),
    )
}
ROLES = [
    PreparationRow(PreparationRole.PLANNER, Ability.WISDOM, "planning"),
    PreparationRow(PreparationRole.QUARTERMASTER, Ability.INTELLIGENCE, "supplies"),
    PreparationRow(PreparationRole.SCOUT, Ability.CHARISMA, "scouting"),
]
LENGTH_TABLE = Table("expedition-lengths", list(LENGTHS.values()))
ROLE_TABLE = Table("preparation-roles", ROLES)

_DEGREE_PATHS = {
    path: row
    for place, row in enumerate(ROLES)
    for path in (f"expedition.readiness.{row.prepares}", f"preparations.{place}.degree")
}

# From a desperate failure to a great success.
_MEANINGS = {
    "planning": ("jad.plan-desperate", "jad.plan-poor", "jad.plan-sound", "jad.plan-great"),
    "supplies": ("jad.supplies-desperate", "jad.supplies-poor", "jad.supplies-sound", "jad.supplies-great"),
    "scouting": ("jad.news-desperate", "jad.news-poor", "jad.news-sound", "jad.news-great"),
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
    time = _time_sways(request)
    if context.hypothetical:
        _narrow_to_the_odds(request)
    events = request.events or _roll_events(LENGTHS[request.length], request.temper, context)
    context.step("jad.expedition-planned", length=request.length, dc=dc, events=events)

    rolls = OpenRolls(request.party, context, PlanningChoice)
    thrown: list[OpenRoll] = []
    done: list[RolePreparation] = []
    for row in ROLES:
        own = rolls.throw(_tests(request, row, time), dc)
        rolls.then(partial(_judge, request, row, own, done, context))
        thrown += own
    rolls.settle(lambda: short_of_great(thrown))
    expedition = Expedition(
        length=request.length,
        dc=dc,
        party=request.party,
        roles=request.roles,
        events_left=events,
        stops_left=request.stops,
        aboard=request.aboard,
        readiness=Readiness(**{row.prepares: one.degree for row, one in zip(ROLES, done, strict=True)}),
    )
    follow_plan(expedition, context)
    stock_up(expedition, context)
    heed_scout(expedition)
    if Degree.DESPERATE_FAILURE in (expedition.readiness.planning, expedition.readiness.supplies):
        offer_calling_off(expedition, context)
    accept_rolls_if_acted_on(request.choices, context)
    return ExpeditionPrepareResult(
        expedition=expedition,
        base_events=events,
        preparations=done,
    )


def short_of_great(rolls: list[OpenRoll]) -> list[OpenRoll]:
    """Those that could reach a better degree."""
    return [roll for roll in rolls if not roll.attempt.reaches(roll.attempt.dc + d20.DEGREE_MARGIN)]


def accept_rolls_if_acted_on(made: list[PlanningChoice], context: RuleContext) -> None:
    """Acting on a desperate failure closes the choices on the rolls."""
    if any(one.kind in (PlanningChoiceKind.HARDER_WAY, PlanningChoiceKind.CALL_OFF) for one in made):
        context.choices.withdraw(lambda choice: choice.check_index is not None)


def meaning(prepares: str, degree: Degree) -> str:
    """The rule that says what a degree of planning, supplies or scouting does."""
    return _MEANINGS[prepares][list(Degree).index(degree)]


def follow_plan(expedition: Expedition, context: RuleContext) -> None:
    """A desperate plan is at least a failed one. How much worse, the game master says."""
    planning = expedition.readiness.planning
    if planning is Degree.GREAT_SUCCESS:
        delay(expedition, -1)
        add_events(expedition, -1)
        if not expedition.events_left:
            expedition.events_left, expedition.fortunate = 1, True
    elif planning is not Degree.SUCCESS:
        delay(expedition)
        add_events(expedition, 1)
    if planning is Degree.DESPERATE_FAILURE and (
        harder := context.choices.ask(PlanningChoice(kind=PlanningChoiceKind.HARDER_WAY, price=0))
    ):
        add_events(expedition, harder.extra_events)
        expedition.dc = min(expedition.dc + harder.extra_dc, MAX_EXPEDITION_DC)
        context.step("jad.harder-way", events=expedition.events_left, dc=expedition.dc)


def offer_calling_off(expedition: Expedition, context: RuleContext) -> None:
    if context.choices.ask(PlanningChoice(kind=PlanningChoiceKind.CALL_OFF, price=0)):
        context.choices.withdraw(lambda choice: choice.actor_id is None)
        end(expedition, ExpeditionStatus.ABANDONED, context)


def heed_scout(expedition: Expedition) -> None:
    scouting = expedition.readiness.scouting
    expedition.looks_ahead = LOOKS_AHEAD if scouting is Degree.GREAT_SUCCESS else 0
    if scouting is Degree.DESPERATE_FAILURE and not expedition.pursued:
        add_events(expedition, 1)
        expedition.pursued = True


def stock_up(expedition: Expedition, context: RuleContext) -> None:
    supplies, expedition.reserve = expedition.readiness.supplies, False
    if supplies is Degree.DESPERATE_FAILURE:
        expedition.exhaustion_in = 1
    elif supplies is Degree.GREAT_SUCCESS and context.choices.ask(
        PlanningChoice(kind=PlanningChoiceKind.KEEP_RESERVE, price=0)
    ):
        expedition.reserve = True
        context.step("jad.reserve-kept")


def _time_sways(request: ExpeditionPrepareRequest) -> list[tuple[RollEffect, Term]]:
    row, days = LENGTHS[request.length], request.preparation_days
    if days is None or request.unprepared:
        return []
    if days < row.least_days:
        raise Refusal("jad.too-little-time-to-prepare", request, "preparation_days", days=row.least_days)
    if days < row.preparation_days:
        return [(RollEffect.DISADVANTAGE, PreparationTime.SCANT)]
    return [(RollEffect.ADVANTAGE, PreparationTime.AMPLE)] if days >= 2 * row.preparation_days else []


def _roll_events(row: LengthRow, temper: ExpeditionTemper, context: RuleContext) -> int:
    if temper is ExpeditionTemper.ORDINARY:
        return context.die(row.event_die, "event-count") + row.event_bonus
    higher = temper is ExpeditionTemper.WILD
    face = context.roll_twice(
        row.event_die, "event-count", None, higher=higher, rule="jad.events-rolled-twice"
    )
    return face + row.event_bonus


def _narrow_to_the_odds(request: ExpeditionPrepareRequest) -> None:
    """Odds of a role's degree depend on no other dice. Leaving those out keeps the ways few, and so exact."""
    asked = [_DEGREE_PATHS.get(path) for path in request.odds]
    if all(asked) and not request.faces and not request.choices:
        request.events = request.events or 1
        for row in ROLES:
            if row not in asked:
                setattr(request.judged, row.prepares, Degree.SUCCESS)


def _tests(
    request: ExpeditionPrepareRequest, row: PreparationRow, time: list[tuple[RollEffect, Term]]
) -> list[d20.D20Test]:
    if request.unprepared or getattr(request.judged, row.prepares):
        return []
    preparers = [one for one in request.preparers if one.role is row.code]
    if not preparers:
        raise Refusal("jad.nobody-prepares", request, "preparers", role=row.code)
    first_roles = {one.actor_id: one.role for one in reversed(request.preparers)}
    creatures = members(request.party, [one.actor_id for one in preparers], request, "preparers")
    tests = []
    for creature, preparer in zip(creatures, preparers, strict=True):
        tests.append(check_by(creature, preparer, row.prepares, row.ability))
        tests[-1].roll_effects += time
        if first_roles[preparer.actor_id] is not row.code:
            tests[-1].roll_effects.append((RollEffect.DISADVANTAGE, ExpeditionEdge.STANDING_IN))
    return tests


def _judge(
    request: ExpeditionPrepareRequest,
    row: PreparationRow,
    rolls: list[OpenRoll],
    done: list[RolePreparation],
    context: RuleContext,
) -> None:
    unrolled = getattr(request.judged, row.prepares) or Degree.FAILURE
    degree, checks = judge_together(rolls, context) if rolls else (unrolled, [])
    rule = meaning(row.prepares, degree)
    context.step(rule)
    done.append(RolePreparation(role=row.code, degree=degree, summary=context.text(rule), checks=checks))
