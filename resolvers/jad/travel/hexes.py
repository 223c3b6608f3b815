"""Journeys by movement points, over a map of hexes."""

from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.injuries import injury_rules
from resolvers.jad.creature.load import LOADS, capacity, heaviest, load_of
from resolvers.jad.creature.vitality import CRIPPLING_EXHAUSTION
from resolvers.jad.operation import operation
from resolvers.jad.travel.fatigue import FatigueSaves
from resolvers.jad.travel.pace import PACES, company, pace_effects, require_ready
from schema.jad.terms import Load
from schema.jad.travel.marching import (
    Leg,
    LegCost,
    March,
    TravelCostRequest,
    TravelCostResult,
    TravelDayRequest,
    TravelDayResult,
    Traveler,
)
from schema.refusals import Refusal

BASE_HEX_COST = 3
DIFFICULT_HEX_COST = 3
FATIGUE_DCS = (12, 15)
"""Of the day's first exertion, and of its second."""


class Going(NamedTuple):
    """How a party is getting on today."""

    points: int
    burden: int
    """What load and exhaustion add to each hex."""
    fatigue_dcs: list[int]

    def hex_cost(self, leg: Leg) -> int:
        return BASE_HEX_COST + DIFFICULT_HEX_COST * leg.difficult + leg.extra_cost + self.burden


@operation(example={"pace": "SLOW", "load": "MEDIUM", "route": [{"hexes": 2, "difficult": True}]})
def travel_cost(request: TravelCostRequest, context: RuleContext) -> TravelCostResult:
    """Plans a route in movement points: what it costs, when the party arrives, and each day's saves."""
    going = _going(request, context)
    total, legs, paid = 0, [], request.progress
    for leg in request.route:
        hex_cost = going.hex_cost(leg)
        cost = leg.hexes * hex_cost - min(paid, hex_cost)
        total, paid = total + cost, 0
        day = max(-(-total // going.points), 1)
        legs.append(
            LegCost(hex_cost=hex_cost, cost=cost, hexes_per_day=going.points / hex_cost, arrival_day=day)
        )
        context.step("jad.leg-cost", hexes=leg.hexes, each=hex_cost, cost=cost)
    arrival = legs[-1].arrival_day
    last_day = total - (arrival - 1) * going.points
    context.step("jad.route-cost", total=total, day=arrival, spent=last_day, points=going.points)
    return TravelCostResult(
        **vars(pace_effects(request.pace)),
        points_per_day=going.points,
        total_cost=total,
        days=total / going.points,
        arrival_day=arrival,
        last_day_points=last_day,
        points_left=going.points - last_day,
        fatigue_dcs=going.fatigue_dcs,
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
    going = _going(request, context)
    allowed = going.points if request.point_limit is None else min(request.point_limit, going.points)
    purse = allowed + min(request.progress, going.hex_cost(request.route[0]))
    crossed = 0
    for leg in request.route:
        hexes = min(purse // going.hex_cost(leg), leg.hexes)
        purse -= hexes * going.hex_cost(leg)
        crossed, leg.hexes = crossed + hexes, leg.hexes - hexes
        if leg.hexes:
            break
    route = [leg for leg in request.route if leg.hexes]
    progress, spent = (purse, allowed) if route else (0, allowed - purse)
    if route:
        context.step("jad.day-traveled", hexes=crossed, progress=progress, cost=going.hex_cost(route[0]))
    else:
        context.step("jad.route-ends", spent=spent, points=going.points)
    fatigue = FatigueSaves(request.travelers, context)
    for dc in going.fatigue_dcs:
        for traveler in request.travelers:
            if not traveler.mount or fatigue.tires_mount(traveler.mount, dc):
                fatigue.test(traveler, dc)
    saves = fatigue.settle()
    return TravelDayResult(
        **vars(pace_effects(request.pace)),
        arrived=not route,
        hexes_crossed=crossed,
        points_spent=spent,
        points_left=going.points - spent,
        route=route,
        progress=progress,
        fatigue_dcs=going.fatigue_dcs,
        saves=saves,
        travelers=request.travelers,
    )


def _going(march: March, context: RuleContext) -> Going:
    if not march.route:
        raise Refusal("jad.no-route", march, "route")
    if march.exhaustion >= CRIPPLING_EXHAUSTION:
        raise Refusal("jad.too-exhausted-to-travel", march, "exhaustion")
    paces = [_held_back(march, traveler, context) for traveler in march.travelers]
    burden = max((burden for burden, _ in paces), default=_burden(march, march.load, march.exhaustion))
    lost = max((lost for _, lost in paces), default=0)

    points = PACES[march.pace].movement_points
    context.step("jad.pace-points", pace=march.pace, points=points)
    dcs = list(FATIGUE_DCS[: march.run + march.forced_march])
    if dcs:
        context.step("jad.exertion-points", points=len(dcs), dcs=dcs)
    if march.extra_points:
        context.step("jad.granted-points", points=march.extra_points)
    if lost:
        context.step("jad.injury-takes-points", points=lost)
    if burden:
        context.step("jad.hex-burden", burden=burden)
    return Going(points + len(dcs) + march.extra_points - lost, burden, dcs)


def _held_back(march: March, traveler: Traveler, context: RuleContext) -> tuple[int, int]:
    """What a traveler adds to each hex, and takes off each day. A mount helps only by bearing the load."""
    require_ready(traveler)
    bearer = traveler.mount or traveler.creature
    load = load_of(bearer, traveler.load, traveler.lines, context)
    if load is None:
        raise Refusal("jad.over-capacity", traveler, "lines", limit=capacity(bearer, Load.HEAVY))
    exhaustion = max(march.exhaustion, *(creature.exhaustion for creature in company(traveler)))
    lost = [row.movement_points_lost for creature in company(traveler) for row in injury_rules(creature)]
    return _burden(march, heaviest(load, march.load), exhaustion), max(lost, default=0)


def _burden(march: March, load: Load, exhaustion: int) -> int:
    if march.run and load is Load.HEAVY:
        raise Refusal("jad.no-running-when-laden", march, "run")
    return LOADS[load].hex_cost + exhaustion
