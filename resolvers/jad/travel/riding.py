"""Staying in the saddle."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from resolvers.jad.movement import riding
from resolvers.jad.operation import operation
from schema.jad.movement.riding import RidingSituation
from schema.jad.travel.riding import MountedRequest, MountedResult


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
    rider = request.rider
    require_alive(rider)
    if request.mount:
        riding.require_fitting(request.mount, rider)
    match request.situation:
        case RidingSituation.MOUNTING | RidingSituation.DISMOUNTING:
            outcome = riding.get_on_or_off(rider, request.situation, context, blamed=request)
        case RidingSituation.MOUNT_FORCED_TO_MOVE:
            outcome = riding.mount_forced_to_move(rider, context, request)
        case RidingSituation.MOUNT_KNOCKED_DOWN:
            outcome = riding.mount_knocked_down(rider, request.use_reaction, context)
        case RidingSituation.RIDER_KNOCKED_PRONE:
            outcome = riding.rider_knocked_prone(rider, context, request)
        case RidingSituation.REGAINING_SEAT:
            outcome = riding.regain_seat(rider, context, request)
    if outcome.roll is None:
        note_ignored(request, ROLL_OPTIONS, "jad.ignored-because-nothing-is-rolled", context, rider.id)
    if request.situation is not RidingSituation.MOUNT_KNOCKED_DOWN:
        note_ignored(request, ["use_reaction"], "jad.ignored-because-mount-stands", context, rider.id)
    return MountedResult(
        mounted=outcome.mounted,
        prone=outcome.prone,
        in_control=outcome.in_control,
        fell=outcome.fell,
        movement_cost=outcome.movement_cost,
        roll=outcome.roll,
        rider=rider,
    )
