"""A new goal, an interruption, or the end of an expedition short of its goal."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.expeditions.course import (
    ONGOING,
    close_event,
    delay,
    end,
    open_event,
    require_between_events,
    require_ongoing,
    wear_on,
)
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.preparation import (
    BASE_DC,
    accept_rolls_if_acted_on,
    follow_plan,
    heed_scout,
    meaning,
    offer_calling_off,
    short_of_great,
    stock_up,
)
from resolvers.jad.expeditions.roles import holders, sways_of
from resolvers.jad.operation import operation
from resolvers.jad.travel.open_rolls import OpenRolls, judge_together, to_blame
from resolvers.jad.travel.pace import too_exhausted
from resolvers.jad.travel.party import SUCCESSES, living, member, members
from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.ending import (
    Abandonment,
    AbandonmentKind,
    ExpeditionChangeRequest,
    ExpeditionChangeResult,
    Interruption,
    NewGoal,
)
from schema.jad.expeditions.events import TravelRole
from schema.jad.expeditions.expedition import (
    Expedition,
    ExpeditionEdge,
    ExpeditionLength,
    ExpeditionStatus,
    MoraleDue,
)
from schema.jad.expeditions.preparation import PlanningChoice
from schema.jad.terms import Ability
from schema.refusals import Refusal, needed

REPLANNING_DC_PER_EVENT = 2


@operation(
    example={
        "expedition": UNDERWAY,
        "interruption": {"approaches": [{"actorId": "Bořek", "skill": "SURVIVAL"}]},
        "seed": "drak",
    },
    followed_by=["expedition-morale", "expedition-event", "expedition-arrive"],
)
def expedition_change(request: ExpeditionChangeRequest, context: RuleContext) -> ExpeditionChangeResult:
    """Gives an expedition a new goal, interrupts it for a long rest, or abandons it."""
    expedition = request.expedition
    at_the_goal = not (expedition.events_left or expedition.stops_left)
    result = ExpeditionChangeResult(
        success=None, degree=None, checks=[], exhaustion_gained=0, expedition=expedition
    )
    rolls = OpenRolls(expedition.party, context, PlanningChoice)
    if request.new_goal:
        _replan(request.new_goal, result, rolls, context)
    if request.interruption:
        _interrupt(request.interruption, result, rolls, context)
    if request.abandonment:
        _abandon(request.abandonment, expedition, context)
    if at_the_goal and expedition.events_left and expedition.status in ONGOING:
        # The last event is the last no longer, so a short rest may follow it.
        expedition.respite.short_rest = True
    accept_rolls_if_acted_on(request.choices, context)
    return result


def _replan(
    goal: NewGoal,
    result: ExpeditionChangeResult,
    rolls: OpenRolls,
    context: RuleContext,
) -> None:
    expedition = result.expedition
    require_between_events(expedition)
    require_underway(expedition)
    length = goal.length or expedition.length
    if list(ExpeditionLength).index(length) > list(ExpeditionLength).index(expedition.length):
        raise Refusal("jad.new-goal-too-far", goal, "length", length=expedition.length)
    if leaders := holders(expedition, TravelRole.LEADER):
        leader, standing_in = leaders[0]
    else:
        approach = needed(goal.approach, goal, "approach")
        leader, standing_in = member(expedition.party, approach.actor_id, approach, "actor_id"), True
    if goal.approach and goal.approach.actor_id != leader.id:
        raise Refusal("jad.leader-replans", goal.approach, "actor_id", id=leader.id)

    events = expedition.events_left + expedition.stops_left
    dc = expedition.dc + REPLANNING_DC_PER_EVENT * events
    context.step("jad.replanning-dc", base=expedition.dc, events=events, dc=dc)
    test = check_by(leader, goal.approach, "planning", Ability.WISDOM)
    test.roll_effects += sways_of([ExpeditionEdge.STANDING_IN] if standing_in else [])
    thrown = rolls.throw([test], dc)
    rolls.settle(lambda: short_of_great(thrown))
    result.degree, result.checks = judge_together(thrown, context)
    result.success = result.degree in SUCCESSES
    context.step(meaning("planning", result.degree))

    readiness = expedition.readiness
    expedition.length, readiness.planning = length, result.degree
    follow_plan(expedition, context)
    if goal.supplies and goal.supplies is not readiness.supplies:
        readiness.supplies = goal.supplies
        stock_up(expedition, context)
    if goal.scouting and goal.scouting is not readiness.scouting:
        readiness.scouting = goal.scouting
        heed_scout(expedition)
    if result.degree is Degree.DESPERATE_FAILURE:
        offer_calling_off(expedition, context)


def require_underway(expedition: Expedition) -> None:
    if expedition.status is ExpeditionStatus.RETURNING:
        raise Refusal("jad.expedition-turned-back", expedition, "status")


def _interrupt(
    search: Interruption,
    result: ExpeditionChangeResult,
    rolls: OpenRolls,
    context: RuleContext,
) -> None:
    """It is an event of its own, but brings the goal no nearer."""
    expedition = result.expedition
    require_between_events(expedition)
    if expedition.just_interrupted:
        raise Refusal("jad.interruptions-in-a-row", expedition, "just_interrupted")
    ids = [approach.actor_id for approach in search.approaches]
    searchers = members(expedition.party, ids, search, "approaches")
    result.success = search.found
    if search.found is None:
        needed(searchers or None, search, "approaches")
        tests = [check_by(one, how) for one, how in zip(searchers, search.approaches, strict=True)]
        thrown = rolls.throw(tests, expedition.dc if search.dc is None else search.dc)
        rolls.settle(lambda: to_blame(thrown))
        result.degree, result.checks = judge_together(thrown, context)
        result.success = result.degree in SUCCESSES

    open_event(expedition, interruption=True)
    context.step("jad.haven-found" if result.success else "jad.no-haven-found")
    if result.success:
        expedition.respite.long_rest = True
        delay(expedition)
    else:
        result.exhaustion_gained = wear_on(expedition, expedition.aboard, context)
        way_ahead = expedition.events_left or expedition.stops_left
        if way_ahead and any(too_exhausted(traveler) for traveler in living(expedition.party)):
            context.step("jad.too-exhausted-to-travel")
            end(expedition, ExpeditionStatus.FAILED, context)
            return
    close_event(expedition, MoraleDue(failed=not result.success, involved_ids=ids), context)


def _abandon(abandonment: Abandonment, expedition: Expedition, context: RuleContext) -> None:
    require_ongoing(expedition)
    if abandonment.kind is not AbandonmentKind.TURN_BACK:
        routed = abandonment.kind is AbandonmentKind.ROUT
        end(expedition, ExpeditionStatus.FAILED if routed else ExpeditionStatus.ABANDONED, context)
        return
    require_underway(expedition)
    expedition.status = ExpeditionStatus.RETURNING
    expedition.events_left, expedition.stops_left = abandonment.events, 0
    expedition.dc = min(expedition.dc, BASE_DC) if abandonment.dc is None else abandonment.dc
    expedition.next_event, expedition.foreseen = None, False
    expedition.pursued = expedition.fortunate = False
    expedition.edges = [edge for edge in expedition.edges if edge is not ExpeditionEdge.SCOUTED]
    context.step("jad.turning-back", events=abandonment.events, dc=expedition.dc)
