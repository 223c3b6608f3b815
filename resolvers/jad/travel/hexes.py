"""Journeys by movement points, over a map of hexes."""

from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.encumbrance import LOADS, capacity, heaviest, load_of
from resolvers.jad.creature.injuries import injury_rules
from resolvers.jad.creature.vitality import CRIPPLING_EXHAUSTION
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from resolvers.jad.travel.fatigue import FatigueSaves
from resolvers.jad.travel.pace import PACES
from resolvers.jad.travel.party import require_able_to_move, with_mount
from schema.jad.terms import Load
from schema.jad.travel.hexes import (
    HexJourney,
    Leg,
    LegCost,
    TravelCostRequest,
    TravelCostResult,
    TravelDayRequest,
    TravelDayResult,
    Traveler,
)
from schema.jad.travel.party import PartyRoll
from schema.refusals import Refusal

BASE_HEX_COST = 3
DIFFICULT_HEX_COST = 3
FATIGUE_DCS = (12, 15)
"""Of the day's first exertion, and of its second."""


class DailyProgress(NamedTuple):
    """What a day gives a party to spend, and what it costs."""

    points: int
    hex_penalty: int
    """What load and exhaustion add to each hex."""
    fatigue_dcs: list[int]

    def hex_cost(self, leg: Leg) -> int:
        return BASE_HEX_COST + DIFFICULT_HEX_COST * leg.difficult + leg.extra_cost + self.hex_penalty


@operation(example={"pace": "SLOW", "load": "MEDIUM", "route": [{"hexes": 2, "difficult": True}]})
def travel_cost(request: TravelCostRequest, context: RuleContext) -> TravelCostResult:
    """Plans a route in movement points: what it costs, when the party arrives, and each day's saves."""
    daily = _daily_progress(request, context)
    for traveler in request.travelers:
        note_ignored(traveler, ["save"], "jad.ignored-because-only-a-plan", context, traveler.creature.id)
    total, legs, paid = 0, [], request.progress
    for leg in request.route:
        hex_cost = daily.hex_cost(leg)
        cost = leg.hexes * hex_cost - min(paid, hex_cost)
        total, paid = total + cost, 0
        day = max(-(-total // daily.points), 1)
        legs.append(
            LegCost(hex_cost=hex_cost, cost=cost, hexes_per_day=daily.points / hex_cost, arrival_day=day)
        )
        context.step("jad.leg-cost", hexes=leg.hexes, each=hex_cost, cost=cost)
    arrival = legs[-1].arrival_day
    last_day = total - (arrival - 1) * daily.points
    context.step("jad.route-cost", total=total, day=arrival, spent=last_day, points=daily.points)
    return TravelCostResult(
        stealth_allowed=PACES[request.pace].stealth_allowed,
        passive_perception_modifier=PACES[request.pace].passive_perception_modifier,
        points_per_day=daily.points,
        total_cost=total,
        days=total / daily.points,
        arrival_day=arrival,
        last_day_points=last_day,
        points_left=daily.points - last_day,
        fatigue_dcs=daily.fatigue_dcs,
        legs=legs,
    )


@operation(
    example={
        "route": [{"hexes": 1}, {"hexes": 2, "difficult": True}],
        "forcedMarch": True,
        "travelers": [
            {"creature": {"id": "Radka"}},
            {"creature": {"id": "Bořek"}, "mount": {"id": "Šemík", "size": "LARGE"}},
        ],
        "seed": "drak",
    },
    followed_by=["travel-day", "long-rest"],
)
def travel_day(request: TravelDayRequest, context: RuleContext) -> TravelDayResult:
    """Plays one day of a route: spends its movement points, and rolls the saves against travel fatigue."""
    daily = _daily_progress(request, context)
    allowed = daily.points if request.point_limit is None else min(request.point_limit, daily.points)
    crossed, unspent = _cross_hexes(request.route, request.progress, allowed, daily)
    route = [leg for leg in request.route if leg.hexes]
    progress, spent = (unspent, allowed) if route else (0, allowed - unspent)
    if route:
        hexes = context.text("jad.hexes-crossed" if crossed else "jad.no-hex-crossed", hexes=crossed)
        context.step("jad.day-traveled", hexes=hexes, progress=progress, cost=daily.hex_cost(route[0]))
    else:
        context.step("jad.route-ends", spent=spent, points=daily.points)
    return TravelDayResult(
        stealth_allowed=PACES[request.pace].stealth_allowed,
        passive_perception_modifier=PACES[request.pace].passive_perception_modifier,
        arrived=not route,
        hexes_crossed=crossed,
        points_spent=spent,
        points_left=daily.points - spent,
        route=route,
        progress=progress,
        fatigue_dcs=daily.fatigue_dcs,
        saves=_roll_fatigue(request.travelers, daily.fatigue_dcs, context),
        travelers=request.travelers,
    )


def _daily_progress(journey: HexJourney, context: RuleContext) -> DailyProgress:
    """Works out a day's points, the penalty on each hex and the saves, by the slowest of the party."""
    if not journey.route:
        raise Refusal("jad.no-route", journey, "route")
    if journey.exhaustion >= CRIPPLING_EXHAUSTION:
        raise Refusal("jad.too-exhausted-to-travel", journey, "exhaustion")
    penalties = [_traveler_penalty(journey, traveler, context) for traveler in journey.travelers]
    penalty = max(penalties, default=_hex_penalty(journey, journey.load, journey.exhaustion))
    injuries = [row for one in journey.travelers for part in with_mount(one) for row in injury_rules(part)]
    lost = max((row.movement_points_lost for row in injuries), default=0)

    points = PACES[journey.pace].movement_points
    context.step("jad.pace-points", pace=journey.pace, points=points)
    dcs = list(FATIGUE_DCS[: journey.run + journey.forced_march])
    if dcs:
        context.step("jad.exertion-points", points=len(dcs), dcs=dcs)
    if journey.extra_points:
        context.step("jad.granted-points", points=journey.extra_points)
    if lost:
        context.step("jad.injury-takes-points", points=lost)
    if penalty:
        context.step("jad.hex-burden", burden=penalty)
    return DailyProgress(points + len(dcs) + journey.extra_points - lost, penalty, dcs)


def _traveler_penalty(journey: HexJourney, traveler: Traveler, context: RuleContext) -> int:
    """Returns what one traveler adds to each hex. A mount helps only by bearing the load."""
    require_able_to_move(traveler)
    bearer = traveler.mount or traveler.creature
    load = load_of(bearer, traveler.load, traveler.lines, context)
    if load is None:
        raise Refusal("jad.over-capacity", traveler, "lines", limit=capacity(bearer, Load.HEAVY))
    exhaustion = max(journey.exhaustion, *(creature.exhaustion for creature in with_mount(traveler)))
    return _hex_penalty(journey, heaviest(load, journey.load), exhaustion)


def _hex_penalty(journey: HexJourney, load: Load, exhaustion: int) -> int:
    if journey.run and load is Load.HEAVY:
        raise Refusal("jad.no-running-when-laden", journey, "run")
    return LOADS[load].hex_cost + exhaustion


def _cross_hexes(route: list[Leg], progress: int, points: int, daily: DailyProgress) -> tuple[int, int]:
    """Takes the hexes that the points pay for off the route. Returns their number and the points left."""
    crossed, points = 0, points + min(progress, daily.hex_cost(route[0]))
    for leg in route:
        hexes = min(points // daily.hex_cost(leg), leg.hexes)
        points -= hexes * daily.hex_cost(leg)
        crossed, leg.hexes = crossed + hexes, leg.hexes - hexes
        if leg.hexes:
            break
    return crossed, points


def _roll_fatigue(travelers: list[Traveler], dcs: list[int], context: RuleContext) -> list[PartyRoll]:
    """Rolls the day's saves. A rider saves only where the mount has failed."""
    fatigue = FatigueSaves(travelers, context)
    for dc in dcs:
        for traveler in travelers:
            if not traveler.mount or fatigue.mount_fails(traveler.mount, dc):
                fatigue.roll_for(traveler, dc)
    return fatigue.settle()
