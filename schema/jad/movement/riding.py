"""Riders and their mounts."""

from enum import auto

from schema.jad.checks.rolls import Outcome
from schema.records import Term, record


class RidingSituation(Term):
    """What happens to a rider or a mount."""

    MOUNTING = auto()
    DISMOUNTING = auto()
    MOUNT_FORCED_TO_MOVE = auto()
    MOUNT_KNOCKED_DOWN = auto()
    RIDER_KNOCKED_PRONE = auto()
    REGAINING_SEAT = auto()


@record
class RidingOutcome:
    """Where a rider ends up."""

    mounted: bool
    """Whether the rider is on the mount."""
    prone: bool
    """On the ground, or hanging on to the mount."""
    in_control: bool
    """Mounted and not prone, so able to guide the mount."""
    fell: bool
    """The rider lies one sáh from the mount."""
    movement_cost: int
    """What getting on or off took."""
    roll: Outcome | None
    """The save or check, if one was called for."""
