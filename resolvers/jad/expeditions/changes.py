"""A new goal, an interruption, or the end of an expedition short of its goal."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.preparation import BASE_DC
from resolvers.jad.expeditions.progress import (
    ONGOING,
    add_delay,
    close_event,
    count_toward_exhaustion,
    end_expedition,
    open_event,
    require_between_events,
    require_ongoing,
    require_underway,
)
from resolvers.jad.expeditions.readiness import (
    apply_readiness,
    close_planning_choices,
    conclude_plan,
    degree_rule,
    short_of_great,
)
from resolvers.jad.expeditions.roles import as_roll_effects, role_holders
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from resolvers.jad.travel.party import checks_of, find_member, living, too_exhausted
from resolvers.jad.travel.party_rolls import SUCCESSES, PartyRolls, decisive_failures
from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.changes import (
    Abandonment,
    AbandonmentKind,
    ExpeditionChangeRequest,
    ExpeditionChangeResult,
    Interruption,
    NewGoal,
)
from schema.jad.expeditions.event_table import TravelRole
from schema.jad.expeditions.expedition import (
    EventModifier,
    Expedition,
    ExpeditionStatus,
    MoraleDue,
    Readiness,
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
    rolls = PartyRolls(expedition.party, context, PlanningChoice.for_roll)
    if request.new_goal:
        _replan(request.new_goal, result, rolls, context)
    if request.interruption:
        _interrupt(request.interruption, result, rolls, context)
    if request.abandonment:
        _abandon(request.abandonment, expedition, context)
    if at_the_goal and expedition.events_left and expedition.status in ONGOING:
        # The last event is the last no longer, so a short rest may follow it.
        expedition.respite.short_rest = True
    close_planning_choices(request.choices, context)
    return result


def _replan(goal: NewGoal, result: ExpeditionChangeResult, rolls: PartyRolls, context: RuleContext) -> None:
    """Rolls the leader's new plan, and applies it as in the preparation."""
    expedition = result.expedition
    require_between_events(expedition)
    require_underway(expedition)
    length = goal.length or expedition.length
    if length.ordinal > expedition.length.ordinal:
        raise Refusal("jad.new-goal-too-far", goal, "length", length=expedition.length)
    if leaders := role_holders(expedition, TravelRole.LEADER):
        leader, standing_in = leaders[0]
    else:
        approach = needed(goal.approach, goal, "approach")
        leader, standing_in = find_member(expedition.party, approach.actor_id, approach, "actor_id"), True
    if goal.approach and goal.approach.actor_id != leader.id:
        raise Refusal("jad.leader-replans", goal.approach, "actor_id", id=leader.id)

    events = expedition.events_left + expedition.stops_left
    dc = expedition.dc + REPLANNING_DC_PER_EVENT * events
    context.step("jad.replanning-dc", base=expedition.dc, events=events, dc=dc)
    test = check_by(leader, goal.approach, "planning", Ability.WISDOM)
    test.roll_effects += as_roll_effects([EventModifier.STANDING_IN] if standing_in else [])
    checks = [rolls.roll(test, dc)]
    rolls.settle(lambda: short_of_great(checks))
    result.degree, result.checks = rolls.group_outcome(checks)
    result.success = result.degree in SUCCESSES
    context.step(degree_rule("planning", result.degree))

    expedition.length = length
    supplies = goal.supplies or expedition.readiness.supplies
    scouting = goal.scouting or expedition.readiness.scouting
    apply_readiness(
        expedition, Readiness(planning=result.degree, supplies=supplies, scouting=scouting), context
    )
    conclude_plan(expedition, result.degree is Degree.DESPERATE_FAILURE, context)


def _interrupt(
    search: Interruption, result: ExpeditionChangeResult, rolls: PartyRolls, context: RuleContext
) -> None:
    """Searches for a place to rest. That is an event of its own, but brings the goal no nearer."""
    expedition = result.expedition
    require_between_events(expedition)
    if expedition.just_interrupted:
        raise Refusal("jad.interruptions-in-a-row", expedition, "just_interrupted")
    tests = checks_of(expedition.party, search.approaches, search)
    if search.found is not None:
        result.success = search.found
        note_ignored(search, ["dc"], "jad.ignored-because-not-rolled", context, path="interruption.")
    else:
        needed(tests or None, search, "approaches")
        checks = [rolls.roll(test, expedition.dc if search.dc is None else search.dc) for test in tests]
        rolls.settle(lambda: decisive_failures(checks))
        result.degree, result.checks = rolls.group_outcome(checks)
        result.success = result.degree in SUCCESSES

    open_event(expedition, interruption=True)
    context.step("jad.haven-found" if result.success else "jad.no-haven-found")
    if result.success:
        expedition.respite.long_rest = True
        add_delay(expedition)
    else:
        result.exhaustion_gained = count_toward_exhaustion(expedition, expedition.aboard, context)
        way_ahead = expedition.events_left or expedition.stops_left
        if way_ahead and any(too_exhausted(traveler) for traveler in living(expedition.party)):
            context.step("jad.too-exhausted-to-travel")
            end_expedition(expedition, ExpeditionStatus.FAILED, context)
            return
    searchers = [approach.actor_id for approach in search.approaches]
    close_event(expedition, MoraleDue(failed=not result.success, involved_ids=searchers), context)


def _abandon(abandonment: Abandonment, expedition: Expedition, context: RuleContext) -> None:
    """Ends the expedition where it is, or turns it back."""
    require_ongoing(expedition)
    if abandonment.kind is not AbandonmentKind.TURN_BACK:
        note_ignored(
            abandonment, ["events", "dc"], "jad.ignored-because-no-way-back", context, path="abandonment."
        )
        routed = abandonment.kind is AbandonmentKind.ROUT
        end_expedition(expedition, ExpeditionStatus.FAILED if routed else ExpeditionStatus.ABANDONED, context)
        return
    require_underway(expedition)
    expedition.status = ExpeditionStatus.RETURNING
    expedition.events_left, expedition.stops_left = abandonment.events, 0
    expedition.dc = min(expedition.dc, BASE_DC) if abandonment.dc is None else abandonment.dc
    expedition.next_event, expedition.foreseen = None, False
    expedition.pursued = expedition.fortunate = False
    expedition.edges = [one for one in expedition.edges if one is not EventModifier.SCOUTED]
    context.step("jad.turning-back", events=abandonment.events, dc=expedition.dc)
