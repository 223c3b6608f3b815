"""Moving and jumping within a round."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.abilities import ability_modifier, score
from resolvers.jad.creature.actions import require_able
from resolvers.jad.creature.effects import remove_condition
from resolvers.jad.creature.injuries import INJURY_DC, injury_rules
from resolvers.jad.creature.load import LOADS, load_of
from resolvers.jad.creature.status_rules import has
from resolvers.jad.creature.vitality import require_alive, speed
from resolvers.jad.operation import operation
from schema.jad.creature import Creature
from schema.jad.terms import Ability, ActionKind, Condition, Size
from schema.jad.travel.movement import (
    Gait,
    JumpRequest,
    JumpResult,
    Length,
    MovementRequest,
    MovementResult,
    Mover,
    Stretch,
    StretchCost,
)
from schema.refusals import Refusal

METERS_IN_SAH = 1.5
FEET_IN_SAH = 5
HAULING_SPEED = 1
RUN_UP = 2
LOWEST_HIGH_JUMP = 0.5


@operation(
    example={
        "creature": {"speed": 6},
        "dash": True,
        "path": [{"distance": 3}, {"distance": 2, "difficult": True}, {"distance": 2, "gait": "CLIMB"}],
    },
    followed_by=["turn-end"],
)
def movement(request: MovementRequest, context: RuleContext) -> MovementResult:
    """Works out what a path costs in one turn, and how far along it a creature gets."""
    creature = request.creature
    speeds = _speeds(request, context)
    turns = 2 if request.dash else 1
    standing = _stand_up(request, speeds[Gait.WALK], turns, context) if request.stand_up else 0
    prone = has(creature, Condition.PRONE)

    spent, reached, stretches = request.movement_spent + standing, True, []
    for stretch in request.path:
        gait = Gait.CRAWL if prone and stretch.gait is Gait.WALK else stretch.gait
        rate = 1 + (gait not in speeds) + stretch.difficult + _squeezes(creature, stretch)
        # What has been spent at one speed counts against every other.
        left = max(speeds.get(gait, speeds[Gait.WALK]) * turns - spent, 0)
        covered = min(stretch.distance, left // rate) if reached else 0
        spent, reached = spent + covered * rate, reached and covered == stretch.distance
        cost = stretch.distance * rate
        stretches.append(StretchCost(gait=gait, cost_per_sah=rate, cost=cost, covered=covered))
        context.step("jad.stretch", creature.id, gait=gait, distance=stretch.distance, rate=rate, cost=cost)

    covered = sum(stretch.covered for stretch in stretches)
    left = max(speeds[Gait.WALK] * turns - spent, 0)
    context.step(
        "jad.path-taken" if reached else "jad.path-too-long", creature.id, covered=covered, left=left
    )
    return MovementResult(
        speed=speeds[Gait.WALK],
        total_cost=standing + sum(stretch.cost for stretch in stretches),
        reached=reached,
        movement_left=left,
        distance=length(sum(stretch.distance for stretch in request.path)),
        covered=length(covered),
        stretches=stretches,
        injury_dc=_injury_dc(request, covered, context),
        creature=creature,
    )


@operation(example={"creature": {"abilities": {"strength": 16}}})
def jump(request: JumpRequest, context: RuleContext) -> JumpResult:
    """Works out how far and how high a creature can jump, with a run-up or from standing."""
    creature = request.creature
    available = max(
        _speeds(request, context)[Gait.WALK] * (2 if request.dash else 1) - request.movement_spent, 0
    )
    if has(creature, Condition.PRONE):
        raise Refusal("jad.jump-while-prone", creature, "conditions")
    if request.run_up > available:
        raise Refusal("jad.too-little-movement", request, "run_up", cost=request.run_up, left=available)
    left, running = available - request.run_up, request.run_up >= RUN_UP
    share = 1 if running else 0.5
    far = score(creature, Ability.STRENGTH) // 5 * share
    meters = max(ability_modifier(creature, Ability.STRENGTH) // 3 + 1, LOWEST_HIGH_JUMP) * share
    context.step("jad.running-jump" if running else "jad.standing-jump", creature.id, far=far, high=meters)
    high = meters / METERS_IN_SAH
    if cut_short := max(far, high) > left:
        context.step("jad.jump-cut-short", creature.id, left=left)
    return JumpResult(
        running=running,
        long_jump=length(min(far, left)),
        high_jump=length(min(high, left)),
        movement_left=left,
        cut_short=cut_short,
    )


def length(sahy: float) -> Length:
    return Length(
        sahy=round(float(sahy), 2),
        meters=round(sahy * METERS_IN_SAH, 2),
        feet=round(float(sahy * FEET_IN_SAH), 2),
        squares=int(sahy),
    )


def _speeds(mover: Mover, context: RuleContext) -> dict[Gait, int]:
    """Of the gaits that the creature has a speed of its own for."""
    creature = mover.creature
    require_alive(creature)
    if mover.dash and has(creature, Condition.INCAPACITATED):
        require_able(creature, ActionKind.ACTION)
    load = None if mover.hauling else load_of(creature, mover.load, mover.lines, context)

    def loaded(base: int) -> int:
        if load is None:
            return min(speed(creature, base), HAULING_SPEED)
        return speed(creature, max(base - LOADS[load].speed_penalty, 0))

    own = {Gait.SWIM: creature.swim_speed, Gait.CLIMB: creature.climb_speed}
    speeds = {Gait.WALK: loaded(creature.speed)} | {gait: loaded(base) for gait, base in own.items() if base}
    if load is None:
        context.step("jad.hauling", creature.id)
    context.step("jad.speed-now", creature.id, speed=speeds[Gait.WALK], base=creature.speed)
    if mover.dash:
        context.step("jad.dash-doubles", creature.id, movement=2 * speeds[Gait.WALK])
    return speeds


def _stand_up(request: MovementRequest, on_foot: int, turns: int, context: RuleContext) -> int:
    creature, cost = request.creature, on_foot // 2
    if not has(creature, Condition.PRONE):
        raise Refusal("jad.cannot-stand", request, "stand_up")
    if not on_foot:
        raise Refusal("jad.cannot-stand", request, "stand_up")
    if cost > (left := max(on_foot * turns - request.movement_spent, 0)):
        raise Refusal("jad.too-little-movement", request, "stand_up", cost=cost, left=left)
    context.step("jad.standing-up", creature.id, cost=cost)
    remove_condition(creature, Condition.PRONE, context)
    return cost


def _squeezes(creature: Creature, stretch: Stretch) -> bool:
    if stretch.space is None:
        return False
    too_large_by = list(Size).index(creature.size) - list(Size).index(stretch.space)
    if too_large_by > 1:
        raise Refusal("jad.space-too-small", stretch, "space", size=creature.size, space=stretch.space)
    return too_large_by == 1


def _injury_dc(request: MovementRequest, covered: int, context: RuleContext) -> int | None:
    for row in injury_rules(request.creature):
        if (row.move_save and covered > 1) or (row.dash_save and request.dash):
            context.step("jad.move-needs-save", request.creature.id, injury=row.code, dc=INJURY_DC)
            return INJURY_DC
    return None
