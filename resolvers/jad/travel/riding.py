"""Staying in the saddle."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.actions import require_able, spend_reaction
from resolvers.jad.creature.effects import fall_prone, remove_condition
from resolvers.jad.creature.status_rules import has
from resolvers.jad.creature.vitality import require_alive, speed
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Degree, Outcome
from schema.jad.creature import Creature
from schema.jad.terms import Ability, ActionKind, Condition, Size, Skill
from schema.jad.travel.riding import MountedRequest, MountedResult, RidingSituation
from schema.refusals import Refusal

STAY_ON_DC = 10
REGAIN_SEAT_DC = 15


@operation(
    example={
        "situation": "MOUNT_FORCED_TO_MOVE",
        "rider": {"id": "Radka", "abilities": {"dexterity": 14}},
        "seed": "drak",
    },
    followed_by=["turn"],
)
def mounted(request: MountedRequest, context: RuleContext) -> MountedResult:
    """Gets a rider on or off a mount, and decides whether one who is jolted or knocked down stays on."""
    rider, situation = request.rider, request.situation
    require_alive(rider)
    if request.mount:
        require_fitting(request.mount, rider)
    cost, roll, fell = 0, None, False
    match situation:
        case RidingSituation.MOUNTING | RidingSituation.DISMOUNTING:
            cost = _climb_on_or_off(request, context)
        case RidingSituation.MOUNT_KNOCKED_DOWN:
            fell = not _lands_on_feet(request, context)
        case RidingSituation.REGAINING_SEAT:
            roll = _regain_seat(request, context)
            fell = roll.degree is Degree.DESPERATE_FAILURE or roll.total is None
        case RidingSituation.MOUNT_FORCED_TO_MOVE | RidingSituation.RIDER_KNOCKED_PRONE:
            roll = _stay_on(request, context)
            fell = not roll.success
    if fell:
        fall_prone(rider)
        context.step("jad.rider-falls", rider.id)
    on = not fell and situation not in (RidingSituation.DISMOUNTING, RidingSituation.MOUNT_KNOCKED_DOWN)
    prone = has(rider, Condition.PRONE)
    if on:
        context.step("jad.rider-hangs-on" if prone else "jad.rider-seated", rider.id)
    return MountedResult(
        mounted=on,
        prone=prone,
        in_control=on and not prone,
        fell=fell,
        movement_cost=cost,
        roll=roll,
        rider=rider,
    )


def require_fitting(mount: Creature, rider: Creature) -> None:
    require_alive(mount)
    if list(Size).index(mount.size) <= list(Size).index(rider.size):
        raise Refusal("jad.mount-too-small", mount, "size", mount=mount.size, rider=rider.size)


def _climb_on_or_off(request: MountedRequest, context: RuleContext) -> int:
    rider = request.rider
    if not speed(rider):
        raise Refusal("jad.no-speed-to-mount", request, "situation")
    cost = speed(rider) // 2
    context.step("jad.mounting-cost", rider.id, situation=request.situation, cost=cost)
    return cost


def _lands_on_feet(request: MountedRequest, context: RuleContext) -> bool:
    rider = request.rider
    if request.use_reaction:
        require_able(rider, ActionKind.REACTION)
        spend_reaction(rider, context)
        context.step("jad.rider-lands", rider.id)
    return request.use_reaction


def _stay_on(request: MountedRequest, context: RuleContext) -> Outcome:
    test = d20.save_test(request.rider, Ability.DEXTERITY, options=request)
    outcome = roll_with_choices(test, STAY_ON_DC, context)
    if request.situation is RidingSituation.RIDER_KNOCKED_PRONE:
        fall_prone(request.rider)
    return outcome


def _regain_seat(request: MountedRequest, context: RuleContext) -> Outcome:
    rider = request.rider
    outcome = roll_with_choices(check_by(rider, request, skill=Skill.ACROBATICS), REGAIN_SEAT_DC, context)
    if outcome.success:
        remove_condition(rider, Condition.PRONE, context)
    else:
        fall_prone(rider)
    return outcome
