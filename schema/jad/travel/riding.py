"""Staying in the saddle."""

from dataclasses import field

from schema.engine.envelope import Request
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import RollOptions
from schema.jad.choices import RollChoice, RollChoices
from schema.jad.creature import Creature
from schema.jad.movement.riding import RidingOutcome, RidingSituation
from schema.records import record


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
class MountedResult(RidingOutcome):
    """Where the rider ends up."""

    rider: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still change."""
