"""Staying in the saddle."""

from dataclasses import field
from enum import auto

from schema.engine.envelope import Request
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import RollChoice, RollChoices
from schema.jad.creature import Creature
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
class MountedRequest(Request, RollOptions):
    """A moment that may part a rider from a mount."""

    situation: RidingSituation
    """What happens. `REGAINING_SEAT` is owed at the start of each round by a rider who hangs on prone."""
    rider: Creature = field(default_factory=Creature)
    """Who rides. Without one, `modifier` is the whole bonus."""
    mount: Creature | None = None
    """If given, it must be at least one size larger than the rider."""
    use_reaction: bool = False
    """When the mount is knocked down, the rider spends a reaction to land on their feet."""
    choices: RollChoices = field(default_factory=list)
    """Inspiration spent after the roll."""

    def __post_init__(self) -> None:
        distinct([self.rider.id, self.mount.id if self.mount else None], self, "mount")


@record
class MountedResult:
    """Where the rider ends up."""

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
    rider: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still change."""
