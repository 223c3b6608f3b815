"""The variant from 5E that measures a journey in miles and hours."""

from itertools import groupby

from resolvers.engine.context import RuleContext
from resolvers.jad.operation import operation
from resolvers.jad.travel.fatigue import FatigueSaves
from resolvers.jad.travel.pace import (
    PACES,
    company,
    pace_effects,
    require_fit_to_travel,
    require_ready,
    too_exhausted,
)
from schema.jad.travel.marching import (
    MAX_EARLIER_SAVES,
    Conveyance,
    Pace,
    TimedTraveler,
    TravelSpeedRequest,
    TravelSpeedResult,
)
from schema.refusals import Refusal, needed

DAY_OF_TRAVEL = 8
FIRST_FATIGUE_DC = 10
KILOMETERS_IN_MILE = 1.5
SAHY_IN_MILE = 1_000

_GALLOPING = (Conveyance.MOUNT, Conveyance.COACH)
_DRAWN = (Conveyance.WAGON, Conveyance.COACH)
_TOILSOME = (Conveyance.SWIMMING, Conveyance.CLIMBING)


@operation(
    example={"pace": "FAST", "hours": 10, "travelers": [{"creature": {"id": "Radka"}}], "seed": "drak"},
    followed_by=["long-rest"],
)
def travel_speed(request: TravelSpeedRequest, context: RuleContext) -> TravelSpeedResult:
    """Measures up to a day of travel in miles and hours, with saves against fatigue at a rising DC."""
    gallop_hours = _gallop_hours(request)
    fatigue = FatigueSaves(request.travelers, context)
    if request.conveyance is Conveyance.VESSEL:
        return _sail(request, fatigue, context)
    for traveler in request.travelers:
        _require_equipped(traveler, request.conveyance)
    toiling = [one for one in request.travelers if _toils(request, one)]
    slowed = bool(toiling) if request.travelers else _toils(request, None)

    earlier = max(
        (_saves_of_bearer(request, one) for one in request.travelers), default=request.earlier_saves
    )
    strains, reached = _strains(request, gallop_hours, slowed), 0.0
    for hour, at_once in groupby(strains, key=lambda strain: strain[0]):
        fatigue.catch_up(request.travelers)
        if _halted(request):
            break
        for traveler in [one for _, toil in at_once for one in (toiling if toil else request.travelers)]:
            _strain(traveler, request, fatigue)
        reached = hour
    saves = fatigue.settle()
    hours = reached if _halted(request) else request.hours
    if _halted(request):
        context.step("jad.exhaustion-halts", hours=hours)

    row, share = PACES[request.pace], 1 / ((1 + request.difficult) * (1 + slowed))
    galloped = sum(hour <= hours for hour in gallop_hours)
    miles = (_miles(request.pace, hours) + galloped * row.miles_per_hour) * share
    dcs = [FIRST_FATIGUE_DC + earlier + n for n in range(sum(at <= hours for at, _ in strains))]
    context.step("jad.miles-traveled", hours=float(hours), miles=miles, kilometers=miles * KILOMETERS_IN_MILE)
    if dcs:
        context.step("jad.fatigue-saves-owed", dcs=dcs)
    return TravelSpeedResult(
        **vars(pace_effects(request.pace)),
        miles=miles,
        kilometers=miles * KILOMETERS_IN_MILE,
        hours=float(hours),
        miles_per_hour=row.miles_per_hour * share,
        sahy_per_minute=row.sahy_per_minute * share,
        fatigue_dcs=dcs,
        saves=saves,
        travelers=request.travelers,
    )


def _halted(request: TravelSpeedRequest) -> bool:
    return any(too_exhausted(one) for traveler in request.travelers for one in company(traveler))


def _sail(request: TravelSpeedRequest, fatigue: FatigueSaves, context: RuleContext) -> TravelSpeedResult:
    """A vessel keeps its own pace day and night, and tires nobody."""
    speed = float(needed(request.vessel_speed, request, "vessel_speed"))
    hours, miles = float(request.hours), speed * request.hours
    saves = fatigue.settle()
    context.step("jad.miles-traveled", hours=hours, miles=miles, kilometers=miles * KILOMETERS_IN_MILE)
    return TravelSpeedResult(
        **vars(pace_effects(Pace.NORMAL)),
        miles=miles,
        kilometers=miles * KILOMETERS_IN_MILE,
        hours=hours,
        miles_per_hour=speed,
        sahy_per_minute=speed * SAHY_IN_MILE / 60,
        fatigue_dcs=[],
        saves=saves,
        travelers=request.travelers,
    )


def _miles(pace: Pace, hours: float) -> float:
    """The table's day is not quite eight of its hours, so a full day goes by the day's figure."""
    row = PACES[pace]
    if hours < DAY_OF_TRAVEL:
        return min(hours * row.miles_per_hour, row.miles_per_day)
    return row.miles_per_day + (hours - DAY_OF_TRAVEL) * row.miles_per_hour


def _gallop_hours(request: TravelSpeedRequest) -> list[int]:
    """The hours, counted from 1, that are ridden at double speed."""
    if request.gallops and request.conveyance not in _GALLOPING:
        raise Refusal("jad.cannot-gallop", request, "gallops")
    hours: list[int] = []
    for gallop in request.gallops:
        first = hours[-1] + 2 if hours else 1
        hours += range(first, first + gallop)
    if hours and hours[-1] > request.hours:
        raise Refusal("jad.gallops-too-long", request, "gallops", hours=hours[-1])
    return hours


def _strains(request: TravelSpeedRequest, gallop_hours: list[int], slowed: bool) -> list[tuple[float, bool]]:
    """When each save falls, and whether it is only for those who swim or climb without a speed for it."""
    strains = [(float(hour), False) for hour in range(DAY_OF_TRAVEL + 1, int(request.hours) + 1)]
    strains += [(float(hour), False) for hour in gallop_hours if hour - 1 in gallop_hours]
    if slowed:
        per_hour = 4 if request.difficult else 2
        strains += [(n / per_hour, True) for n in range(1, int(request.hours * per_hour) + 1)]
    return sorted(strains)


def _toils(request: TravelSpeedRequest, traveler: TimedTraveler | None) -> bool:
    if request.conveyance not in _TOILSOME or request.own_speed:
        return False
    if traveler is None:
        return True
    bearer = traveler.mount or traveler.creature
    return not (bearer.swim_speed if request.conveyance is Conveyance.SWIMMING else bearer.climb_speed)


def _require_equipped(traveler: TimedTraveler, conveyance: Conveyance) -> None:
    if conveyance in _DRAWN:
        require_fit_to_travel(company(traveler))
        return
    if conveyance is Conveyance.MOUNT:
        needed(traveler.mount, traveler, "mount")
    require_ready(traveler)


def _saves_of_bearer(request: TravelSpeedRequest, traveler: TimedTraveler) -> int:
    """Those rolled so far by the mount, or by one who has none."""
    count = traveler.mount_earlier_saves if traveler.mount else traveler.earlier_saves
    return request.earlier_saves if count is None else count


def _strain(traveler: TimedTraveler, request: TravelSpeedRequest, fatigue: FatigueSaves) -> None:
    """Each creature's DC rises with its own saves. A wagon's passengers make none."""
    exposed = True
    if traveler.mount:
        count = _saves_of_bearer(request, traveler)
        exposed = fatigue.tires_mount(traveler.mount, FIRST_FATIGUE_DC + count)
        traveler.mount_earlier_saves = min(count + 1, MAX_EARLIER_SAVES)
    if exposed and request.conveyance not in _DRAWN:
        count = request.earlier_saves if traveler.earlier_saves is None else traveler.earlier_saves
        fatigue.test(traveler, FIRST_FATIGUE_DC + count)
        traveler.earlier_saves = min(count + 1, MAX_EARLIER_SAVES)
