"""What every kind of move has in common."""

from collections.abc import Sequence
from typing import ClassVar

from resolvers.jad.encounters.fight.fight import Fight, id_of
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import Move

SITUATION = (
    "distance",
    "cover",
    "covered_ids",
    "beside_ids",
    "threatened",
    "target_unseen",
    "attacker_unseen",
)


class MoveRule:
    """One move, checked but not yet played.

    Making it refuses what the actor cannot do or pay for, and `require_target` what cannot be done to a
    target. Neither changes anything, so options are listed by the very checks that a move has to pass.
    """

    reads: ClassVar[tuple[str, ...]] = ()
    """The fields of a move that it reads, besides the kind, the actor and the targets."""
    min_targets = max_targets = 0
    repeats_targets = False

    def __init__(self, fight: Fight, actor: EncounterCombatant, move: Move) -> None:
        self.fight, self.actor, self.move, self.context = fight, actor, move, fight.context
        self.budget = fight.budget_of(actor)
        self.require()

    def require(self) -> None:
        """Refuses the move, whatever its targets."""

    def candidates(self) -> Sequence[EncounterCombatant]:
        """Whom an option would list, before `require_target` is asked about each."""
        return ()

    def require_target(self, target: EncounterCombatant) -> None:
        """Refuses one target."""

    def name(self) -> str:
        """What a button calls it."""
        return self.context.name(self.move.kind)

    def play(self, targets: Sequence[EncounterCombatant]) -> None:
        raise NotImplementedError

    def log(
        self, kind: EncounterEventKind = EncounterEventKind.ACTION, target: EncounterCombatant | None = None
    ) -> None:
        """Adds an event that names the move."""
        event = EncounterEvent(
            kind=kind,
            actor_id=id_of(self.actor),
            target_id=id_of(target) if target else None,
            name=self.name(),
        )
        self.fight.log.add(event)
