"""The variant from 5E that measures a journey in miles and hours."""

from itertools import groupby
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from resolvers.jad.travel.fatigue import FatigueSaves
from resolvers.jad.travel.pace import PACES, PaceRow
from resolvers.jad.travel.party import require_able_to_move, require_fit_to_travel, too_exhausted, with_mount
from schema.jad.travel.miles import (
    MAX_EARLIER_SAVES,
    Conveyance,
    TimedJourney,
    TimedTraveler,
    TravelSpeedRequest,
    TravelSpeedResult,
)
from schema.jad.travel.pace import Pace
from schema.jad.travel.party import PartyRoll
from schema.refusals import Refusal, needed

DAY_OF_TRAVEL = 8
FIRST_FATIGUE_DC = 10
KILOMETERS_IN_MILE = 1.5
SAHY_IN_MILE = 1_000

_GALLOPING = (Conveyance.MOUNT, Conveyance.COACH)
_CARRIED = (Conveyance.WAGON, Conveyance.COACH, Conveyance.VESSEL)
_STRENUOUS = (Conveyance.SWIMMING, Conveyance.CLIMBING)


class DistanceCovered(NamedTuple):
    """How far a party got, how fast, and at the price of which saves."""

    miles: float
    hours: float
    miles_per_hour: float
    sahy_per_minute: float
    fatigue_dcs: list[int]
    saves: list[PartyRoll]


@operation(
    example={"pace": "FAST", "hours": 10, "travelers": [{"creature": {"id": "Radka"}}], "seed": "drak"},
    followed_by=["long-rest"],
)
def travel_speed(request: TravelSpeedRequest, context: RuleContext) -> TravelSpeedResult:
    """Measures up to a day of travel in miles and hours, with saves against fatigue at a rising DC."""
    gallop_hours = _gallop_hours(request)
    for traveler in request.travelers:
        _require_able_to_go(traveler, request.conveyance)
    _note_ignored_fields(request, context)
    pace = PACES[request.pace]
    if request.conveyance is Conveyance.VESSEL:
        pace = PACES[Pace.NORMAL]
        covered = _sail(needed(request.vessel_speed, request, "vessel_speed"), request.hours)
    else:
        covered = _go_at_pace(request, gallop_hours, context)
    kilometers = covered.miles * KILOMETERS_IN_MILE
    context.step("jad.miles-traveled", hours=covered.hours, miles=covered.miles, kilometers=kilometers)
    if covered.fatigue_dcs:
        context.step("jad.fatigue-saves-owed", dcs=covered.fatigue_dcs)
    return TravelSpeedResult(
        stealth_allowed=pace.stealth_allowed,
        passive_perception_modifier=pace.passive_perception_modifier,
        miles=covered.miles,
        kilometers=kilometers,
        hours=covered.hours,
        miles_per_hour=covered.miles_per_hour,
        sahy_per_minute=covered.sahy_per_minute,
        fatigue_dcs=covered.fatigue_dcs,
        saves=covered.saves,
        travelers=request.travelers,
    )


def _sail(miles_per_hour: float, hours: float) -> DistanceCovered:
    """Moves a vessel, which keeps its own pace day and night, and tires nobody."""
    speed = float(miles_per_hour)
    return DistanceCovered(speed * hours, float(hours), speed, speed * SAHY_IN_MILE / 60, [], [])


def _go_at_pace(journey: TimedJourney, gallop_hours: list[int], context: RuleContext) -> DistanceCovered:
    """Moves the party and rolls its saves, until the time is up or exhaustion stops someone."""
    travelers = journey.travelers
    struggling = [one for one in travelers if _struggles(journey, one)]
    slowed = bool(struggling) if travelers else _struggles(journey, None)
    earlier = max((_earlier_saves(journey, one) for one in travelers), default=journey.earlier_saves)

    schedule, reached = _save_schedule(journey, gallop_hours, slowed), 0.0
    fatigue = FatigueSaves(travelers, context)
    for hour, due in groupby(schedule, key=lambda save: save[0]):
        for traveler in travelers:
            fatigue.apply_if_hindering(traveler.creature)
        if _halted(travelers):
            break
        for _, only_struggling in due:
            for traveler in struggling if only_struggling else travelers:
                _roll_fatigue(traveler, journey, fatigue)
        reached = hour
    saves = fatigue.settle()
    hours = reached if _halted(travelers) else float(journey.hours)
    if _halted(travelers):
        context.step("jad.exhaustion-halts", hours=hours)

    pace, share = PACES[journey.pace], 1 / ((1 + journey.difficult) * (1 + slowed))
    galloped = sum(hour <= hours for hour in gallop_hours)
    miles = (_miles(pace, hours) + galloped * pace.miles_per_hour) * share
    dcs = [FIRST_FATIGUE_DC + earlier + n for n in range(sum(at <= hours for at, _ in schedule))]
    return DistanceCovered(
        miles, hours, pace.miles_per_hour * share, pace.sahy_per_minute * share, dcs, saves
    )


def _halted(travelers: list[TimedTraveler]) -> bool:
    """Tells whether exhaustion has stopped a traveler or a mount."""
    return any(too_exhausted(one) for traveler in travelers for one in with_mount(traveler))


def _miles(pace: PaceRow, hours: float) -> float:
    """Reads the distance from the table, whose day is not quite eight of its hours."""
    if hours < DAY_OF_TRAVEL:
        return min(hours * pace.miles_per_hour, pace.miles_per_day)
    return pace.miles_per_day + (hours - DAY_OF_TRAVEL) * pace.miles_per_hour


def _gallop_hours(journey: TimedJourney) -> list[int]:
    """Lists the hours, counted from 1, that are ridden at double speed."""
    if journey.gallops and journey.conveyance not in _GALLOPING:
        raise Refusal("jad.cannot-gallop", journey, "gallops")
    hours: list[int] = []
    for gallop in journey.gallops:
        first = hours[-1] + 2 if hours else 1
        hours += range(first, first + gallop)
    if hours and hours[-1] > journey.hours:
        raise Refusal("jad.gallops-too-long", journey, "gallops", hours=hours[-1])
    return hours


def _save_schedule(journey: TimedJourney, gallop_hours: list[int], slowed: bool) -> list[tuple[float, bool]]:
    """Lists the hour of each save, and whether it is only for those who struggle to swim or climb."""
    saves = [(float(hour), False) for hour in range(DAY_OF_TRAVEL + 1, int(journey.hours) + 1)]
    saves += [(float(hour), False) for hour in gallop_hours if hour - 1 in gallop_hours]
    if slowed:
        per_hour = 4 if journey.difficult else 2
        saves += [(n / per_hour, True) for n in range(1, int(journey.hours * per_hour) + 1)]
    return sorted(saves)


def _struggles(journey: TimedJourney, traveler: TimedTraveler | None) -> bool:
    """Tells whether a traveler, or a party with none listed, swims or climbs without a speed for it."""
    if journey.conveyance not in _STRENUOUS or journey.own_speed:
        return False
    if traveler is None:
        return True
    bearer = traveler.mount or traveler.creature
    return not (bearer.swim_speed if journey.conveyance is Conveyance.SWIMMING else bearer.climb_speed)


def _require_able_to_go(traveler: TimedTraveler, conveyance: Conveyance) -> None:
    if conveyance is Conveyance.MOUNT:
        needed(traveler.mount, traveler, "mount")
    if conveyance in _CARRIED:
        require_fit_to_travel(with_mount(traveler))
    else:
        require_able_to_move(traveler)


def _earlier_saves(journey: TimedJourney, traveler: TimedTraveler) -> int:
    """Counts the saves rolled so far by the mount, or by a traveler who has none."""
    count = traveler.mount_earlier_saves if traveler.mount else traveler.earlier_saves
    return journey.earlier_saves if count is None else count


def _roll_fatigue(traveler: TimedTraveler, journey: TimedJourney, fatigue: FatigueSaves) -> None:
    """Rolls for the mount, and for a traveler whom it does not spare. Each one's own saves raise its DC."""
    exposed = True
    if traveler.mount:
        count = _earlier_saves(journey, traveler)
        exposed = fatigue.mount_fails(traveler.mount, FIRST_FATIGUE_DC + count)
        traveler.mount_earlier_saves = min(count + 1, MAX_EARLIER_SAVES)
    if exposed and journey.conveyance not in _CARRIED:
        count = journey.earlier_saves if traveler.earlier_saves is None else traveler.earlier_saves
        fatigue.roll_for(traveler, FIRST_FATIGUE_DC + count)
        traveler.earlier_saves = min(count + 1, MAX_EARLIER_SAVES)


def _note_ignored_fields(journey: TimedJourney, context: RuleContext) -> None:
    if journey.conveyance is Conveyance.VESSEL:
        note_ignored(
            journey, ["pace", "difficult", "earlier_saves"], "jad.ignored-because-on-vessel", context
        )
    else:
        note_ignored(journey, ["vessel_speed"], "jad.ignored-because-no-vessel", context)
    if journey.conveyance not in _STRENUOUS:
        note_ignored(journey, ["own_speed"], "jad.ignored-because-not-swimming", context)
    for traveler in journey.travelers if journey.conveyance in _CARRIED else []:
        note_ignored(traveler, ["save"], "jad.ignored-because-passenger", context, traveler.creature.id)
