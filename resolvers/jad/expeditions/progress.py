"""How an expedition moves on: the order of its steps, and what it counts after each event."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.vitality import add_exhaustion
from resolvers.jad.travel.party import living
from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.expedition import MAX_TALLY, Expedition, ExpeditionStatus, MoraleDue
from schema.jad.hardship.rests import AllowedRests
from schema.refusals import Refusal

EVENTS_TO_EXHAUSTION = 3
EVENTS_TO_EXHAUSTION_UNSUPPLIED = 2

ONGOING = (ExpeditionStatus.UNDERWAY, ExpeditionStatus.RETURNING)


def clamp_tally(number: int) -> int:
    """Keeps a count within the bounds of the state."""
    return max(min(number, MAX_TALLY), -MAX_TALLY)


def require_ongoing(expedition: Expedition) -> None:
    if expedition.status not in ONGOING:
        raise Refusal("jad.expedition-over", expedition, "status", status=expedition.status)
    if not living(expedition.party):
        raise Refusal("jad.party-dead", expedition, "party")


def require_between_events(expedition: Expedition) -> None:
    """Refuses an expedition that is over, or that still owes the morale roll of its last event."""
    require_ongoing(expedition)
    if expedition.morale_due:
        raise Refusal("jad.morale-is-due", expedition, "morale_due")


def require_underway(expedition: Expedition) -> None:
    if expedition.status is ExpeditionStatus.RETURNING:
        raise Refusal("jad.expedition-turned-back", expedition, "status")


def pursuers_are_next(expedition: Expedition) -> bool:
    """Tells whether the next event is the last, and so must be the attack that the scout drew."""
    return expedition.pursued and expedition.events_left == 1


def add_events(expedition: Expedition, count: int) -> None:
    """Adds events, or takes them away. With none left, neither pursuers nor good fortune can come."""
    expedition.events_left = clamp_tally(max(expedition.events_left + count, 0))
    if not expedition.events_left:
        expedition.pursued = expedition.fortunate = False


def add_delay(expedition: Expedition, times: int = 1) -> None:
    """Counts delays on the way. A negative count is time gained."""
    expedition.delays = clamp_tally(expedition.delays + times)


def end_expedition(expedition: Expedition, status: ExpeditionStatus, context: RuleContext) -> None:
    expedition.status, expedition.morale_due, expedition.respite = status, None, AllowedRests()
    context.step("jad.expedition-ends", summary=context.summary(status))


def open_event(expedition: Expedition, interruption: bool = False) -> None:
    """Counts an event as played. Rests that were not taken are gone, and a new short one opens."""
    expedition.events_played = clamp_tally(expedition.events_played + 1)
    expedition.just_interrupted = interruption
    expedition.respite = AllowedRests(short_rest=True)


def count_toward_exhaustion(expedition: Expedition, aboard: bool, context: RuleContext) -> int:
    """Counts an event toward exhaustion, and returns the levels that it cost."""
    unsupplied = expedition.readiness.supplies is Degree.DESPERATE_FAILURE
    # A ship spares the legs, but not the stomach.
    counts = unsupplied or not aboard
    left = expedition.exhaustion_in - counts
    if tires := counts and left <= 0:
        context.step("jad.the-way-exhausts")
        for traveler in living(expedition.party):
            add_exhaustion(traveler, 1, context)
        left += EVENTS_TO_EXHAUSTION_UNSUPPLIED if unsupplied else EVENTS_TO_EXHAUSTION
    expedition.exhaustion_in = max(left, 1)
    return int(tires)


def close_event(expedition: Expedition, due: MoraleDue, context: RuleContext) -> None:
    """Makes the morale roll due, or ends an expedition that is dead or home again."""
    last = not (expedition.events_left or expedition.stops_left)
    if not living(expedition.party):
        end_expedition(expedition, ExpeditionStatus.FAILED, context)
    elif last and expedition.status is ExpeditionStatus.RETURNING:
        end_expedition(expedition, ExpeditionStatus.ABANDONED, context)
    else:
        expedition.morale_due = due
        if last:
            expedition.respite.short_rest = False
        explain_way_ahead(expedition, context)


def explain_way_ahead(expedition: Expedition, context: RuleContext) -> None:
    """Adds the step that says how many events and stops are left."""
    events, stops = expedition.events_left, expedition.stops_left
    if events:
        rule = "jad.events-and-stops-ahead" if stops else "jad.events-ahead"
    else:
        rule = "jad.stops-ahead" if stops else "jad.goal-ahead"
    context.step("jad.events-left", ahead=context.text(rule, events=events, stops=stops))
