"""What every step of an expedition shares: the order of steps, and the passing of an event."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.vitality import add_exhaustion
from resolvers.jad.travel.party import living
from schema.jad.checks.rolls import Degree
from schema.jad.expeditions.expedition import MAX_TALLY, Expedition, ExpeditionStatus, MoraleDue
from schema.jad.travel.party import Respite
from schema.refusals import Refusal

EVENTS_TO_EXHAUSTION = 3
EVENTS_TO_EXHAUSTION_UNSUPPLIED = 2

ONGOING = (ExpeditionStatus.UNDERWAY, ExpeditionStatus.RETURNING)


def tallied(number: int) -> int:
    return max(min(number, MAX_TALLY), -MAX_TALLY)


def require_ongoing(expedition: Expedition) -> None:
    if expedition.status not in ONGOING:
        raise Refusal("jad.expedition-over", expedition, "status", status=expedition.status)
    if not living(expedition.party):
        raise Refusal("jad.party-dead", expedition, "party")


def require_between_events(expedition: Expedition) -> None:
    require_ongoing(expedition)
    if expedition.morale_due:
        raise Refusal("jad.morale-is-due", expedition, "morale_due")


def add_events(expedition: Expedition, count: int) -> None:
    expedition.events_left = tallied(max(expedition.events_left + count, 0))
    if not expedition.events_left:
        expedition.pursued = expedition.fortunate = False


def delay(expedition: Expedition, times: int = 1) -> None:
    expedition.delays = tallied(expedition.delays + times)


def end(expedition: Expedition, status: ExpeditionStatus, context: RuleContext) -> None:
    expedition.status, expedition.morale_due, expedition.respite = status, None, Respite()
    context.step("jad.expedition-ends", status=status)


def open_event(expedition: Expedition, interruption: bool = False) -> None:
    """Rests that were not taken are gone, and a new short one will be open."""
    expedition.events_played = tallied(expedition.events_played + 1)
    expedition.just_interrupted = interruption
    expedition.respite = Respite(short_rest=True)


def wear_on(expedition: Expedition, aboard: bool, context: RuleContext) -> int:
    """Counts an event, and returns the exhaustion that it cost. A ship spares the legs, not the stomach."""
    unsupplied = expedition.readiness.supplies is Degree.DESPERATE_FAILURE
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
    last = not (expedition.events_left or expedition.stops_left)
    if not living(expedition.party):
        end(expedition, ExpeditionStatus.FAILED, context)
    elif last and expedition.status is ExpeditionStatus.RETURNING:
        end(expedition, ExpeditionStatus.ABANDONED, context)
    else:
        expedition.morale_due = due
        if last:
            expedition.respite.short_rest = False
        context.step("jad.events-left", events=expedition.events_left, stops=expedition.stops_left)
