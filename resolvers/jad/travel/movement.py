"""Moving and jumping within a round."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.abilities import ability_modifier, score
from resolvers.jad.creature.actions import require_able
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import remove_condition
from resolvers.jad.creature.encumbrance import load_of
from resolvers.jad.creature.injuries import INJURY_DC
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.movement import leg_injuries
from resolvers.jad.movement.mobility import Mobility, can_stand, standing_cost, warn_of_fall
from resolvers.jad.operation import operation
from schema.jad.movement.stretches import Gait
from schema.jad.terms import Ability, ActionKind, Condition, Load
from schema.jad.travel.movement import (
    JumpRequest,
    JumpResult,
    Length,
    MovementRequest,
    MovementResult,
    Mover,
    StretchCost,
)
from schema.refusals import Refusal

METERS_IN_SAH = 1.5
FEET_IN_SAH = 5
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
    load, moves = _load(request, context), 2 if request.dash else 1
    mobility = Mobility(creature, load)
    _explain_speed(request, mobility, context)
    standing = 0
    if request.stand_up:
        standing = _stand_up(request, mobility, moves, context)
        mobility = Mobility(creature, load)

    spent, reached, stretches = request.movement_spent + standing, True, []
    for stretch in request.path:
        gait, rate = mobility.price(stretch)
        left = mobility.left(moves, spent, gait)
        covered = min(stretch.distance, left // rate) if reached else 0
        spent, reached = spent + covered * rate, reached and covered == stretch.distance
        cost = stretch.distance * rate
        stretches.append(StretchCost(gait=gait, cost_per_sah=rate, cost=cost, covered=covered))
        context.step("jad.stretch", creature.id, gait=gait, distance=stretch.distance, rate=rate, cost=cost)

    covered = sum(stretch.covered for stretch in stretches)
    left = mobility.left(moves, spent)
    context.step(
        "jad.path-taken" if reached else "jad.path-too-long", creature.id, covered=covered, left=left
    )
    return MovementResult(
        speed=mobility.speed(Gait.WALK),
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
    mobility = Mobility(creature, _load(request, context))
    _explain_speed(request, mobility, context)
    available = mobility.left(2 if request.dash else 1, request.movement_spent, Gait.WALK)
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
    """Converts sáhy to every unit that a table may use."""
    return Length(
        sahy=round(float(sahy), 2),
        meters=round(sahy * METERS_IN_SAH, 2),
        feet=round(float(sahy * FEET_IN_SAH), 2),
        squares=int(sahy),
    )


def _load(mover: Mover, context: RuleContext) -> Load | None:
    """Refuses a creature that cannot set out. Returns its load, or None if that is beyond its capacity."""
    creature = mover.creature
    require_alive(creature)
    if mover.dash and has(creature, Condition.INCAPACITATED):
        require_able(creature, ActionKind.ACTION)
    if mover.hauling:
        note_ignored(mover, ["load", "lines"], "jad.ignored-because-hauling", context, creature.id)
    load = None if mover.hauling else load_of(creature, mover.load, mover.lines, context)
    if load is None:
        context.step("jad.hauling", creature.id)
    return load


def _explain_speed(mover: Mover, mobility: Mobility, context: RuleContext) -> None:
    creature = mover.creature
    speed = mobility.speed(Gait.WALK)
    usually = "" if speed == creature.speed else context.text("jad.base-speed", base=creature.speed)
    context.step("jad.speed-now", creature.id, speed=speed, usually=usually)
    warn_of_fall(creature, context)
    if mover.dash:
        context.step("jad.dash-doubles", creature.id, movement=2 * mobility.speed())


def _stand_up(request: MovementRequest, mobility: Mobility, moves: int, context: RuleContext) -> int:
    """Stands the creature up, and returns the movement that it took."""
    creature, walking_speed = request.creature, mobility.speed(Gait.WALK)
    if not can_stand(creature, walking_speed):
        raise Refusal("jad.cannot-stand", request, "stand_up")
    cost, left = standing_cost(walking_speed), mobility.left(moves, request.movement_spent)
    if cost > left:
        raise Refusal("jad.too-little-movement", request, "stand_up", cost=cost, left=left)
    context.step("jad.standing-up", creature.id, cost=cost)
    remove_condition(creature, Condition.PRONE, context)
    return cost


def _injury_dc(request: MovementRequest, covered: int, context: RuleContext) -> int | None:
    """Returns the DC of the save that an injured leg demands for this move, if one does."""
    creature = request.creature
    injury = leg_injuries.injury_on_move(creature) if covered > leg_injuries.LONGEST_SAFE_MOVE else None
    injury = injury or (leg_injuries.injury_on_dash(creature) if request.dash else None)
    if injury is None:
        return None
    leg_injuries.explain_leg_save(creature, injury, context)
    return INJURY_DC
