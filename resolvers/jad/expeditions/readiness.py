"""What each degree of planning, supplies and scouting does to an expedition."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.expeditions.progress import add_delay, add_events, end_expedition, explain_way_ahead
from resolvers.jad.ignored_fields import note_ignored
from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.expedition import MAX_EXPEDITION_DC, Expedition, ExpeditionStatus, Readiness
from schema.jad.expeditions.preparation import PlanningChoice, PlanningChoiceKind

LOOKS_AHEAD = 2

# From a desperate failure to a great success.
_DEGREE_RULES = {
    "planning": ("jad.plan-desperate", "jad.plan-poor", "jad.plan-sound", "jad.plan-great"),
    "supplies": ("jad.supplies-desperate", "jad.supplies-poor", "jad.supplies-sound", "jad.supplies-great"),
    "scouting": ("jad.news-desperate", "jad.news-poor", "jad.news-sound", "jad.news-great"),
}


def degree_rule(prepares: str, degree: Degree) -> str:
    """Names the rule that says what a degree of planning, supplies or scouting does."""
    return _DEGREE_RULES[prepares][degree.ordinal]


def short_of_great(rolls: list[PendingRoll]) -> list[PendingRoll]:
    """Lists the rolls that could reach a better degree."""
    return [roll for roll in rolls if not roll.reaches(roll.dc + d20.DEGREE_MARGIN)]


def apply_readiness(expedition: Expedition, readiness: Readiness, context: RuleContext) -> None:
    """Applies a new plan, with the scouting and the supplies if their degrees have changed."""
    before, expedition.readiness = expedition.readiness, readiness
    # Scouting comes first, because the plan counts the pursuers' event too.
    if readiness.scouting is not before.scouting:
        _apply_scouting(expedition)
    _apply_planning(expedition, context)
    if readiness.supplies is not before.supplies:
        _apply_supplies(expedition, context)


def _apply_scouting(expedition: Expedition) -> None:
    """Gives a great scout the looks ahead, and a desperate one pursuers as one more event."""
    scouting = expedition.readiness.scouting
    expedition.looks_ahead = LOOKS_AHEAD if scouting is Degree.GREAT_SUCCESS else 0
    if scouting is Degree.DESPERATE_FAILURE and not expedition.pursued:
        add_events(expedition, 1)
        expedition.pursued = True


def _apply_planning(expedition: Expedition, context: RuleContext) -> None:
    """Shortens or lengthens the way by the plan."""
    planning = expedition.readiness.planning
    if planning is Degree.GREAT_SUCCESS:
        add_delay(expedition, -1)
        if expedition.events_left == 1:
            expedition.pursued, expedition.fortunate = False, True
        else:
            add_events(expedition, -1)
    elif planning is not Degree.SUCCESS:
        add_delay(expedition)
        add_events(expedition, 1)
    # A desperate plan is at least a failed one. How much worse, the game master says.
    if planning is Degree.DESPERATE_FAILURE and (
        harder := context.choices.ask(PlanningChoice(kind=PlanningChoiceKind.HARDER_WAY, price=0))
    ):
        add_events(expedition, harder.extra_events)
        expedition.dc = min(expedition.dc + harder.extra_dc, MAX_EXPEDITION_DC)
        context.step("jad.harder-way", events=expedition.events_left, dc=expedition.dc)


def _apply_supplies(expedition: Expedition, context: RuleContext) -> None:
    """Hastens exhaustion for desperate supplies, and offers to keep great ones in reserve."""
    supplies, expedition.reserve = expedition.readiness.supplies, False
    if supplies is Degree.DESPERATE_FAILURE:
        expedition.exhaustion_in = 1
    elif supplies is Degree.GREAT_SUCCESS and context.choices.ask(
        PlanningChoice(kind=PlanningChoiceKind.KEEP_RESERVE, price=0)
    ):
        expedition.reserve = True
        context.step("jad.reserve-kept")


def conclude_plan(expedition: Expedition, may_call_off: bool, context: RuleContext) -> None:
    """Ends the expedition if the party calls it off, or else says what lies ahead."""
    if may_call_off and context.choices.ask(PlanningChoice(kind=PlanningChoiceKind.CALL_OFF, price=0)):
        context.choices.withdraw(lambda choice: choice.actor_id is None)
        end_expedition(expedition, ExpeditionStatus.ABANDONED, context)
    else:
        explain_way_ahead(expedition, context)


def close_planning_choices(made: list[PlanningChoice], context: RuleContext) -> None:
    """Withdraws the choices on the rolls once their desperate failure has been acted on."""
    if any(one.kind in (PlanningChoiceKind.HARDER_WAY, PlanningChoiceKind.CALL_OFF) for one in made):
        context.choices.withdraw(lambda choice: choice.check_index is not None)
    for choice in made:
        if choice.kind is not PlanningChoiceKind.HARDER_WAY:
            note_ignored(choice, ["extra_events", "extra_dc"], "jad.ignored-because-no-harder-way", context)
