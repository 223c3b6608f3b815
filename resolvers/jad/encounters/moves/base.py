"""What every kind of move has in common."""

from collections.abc import Sequence
from typing import ClassVar

from resolvers.jad.encounters.fight.fight import Fight, id_of
from resolvers.jad.ignored_fields import note_ignored
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import Move
from schema.records import field_names
from schema.refusals import Refusal

_DETAILS = [name for name in field_names(Move) if name not in ("kind", "actor_id", "target_ids")]


class MoveRule:
    """One move, checked but not yet played.

    Making it refuses what the actor cannot do or pay for, and `require_target` what cannot be done to a
    target. Neither changes anything, so options are listed by the very checks that a move has to pass.
    """

    reads: ClassVar[tuple[str, ...]] = ()
    """The fields of a move that it reads, besides the kind, the actor and the targets."""
    min_targets = max_targets = 0
    repeats_targets = False
    targets: Sequence[EncounterCombatant] = ()
    """Those that the move names, once they have been checked."""

    def __init__(self, fight: Fight, actor: EncounterCombatant, move: Move) -> None:
        self.fight, self.actor, self.move, self.context = fight, actor, move, fight.context
        self.budget = fight.budget_of(actor)
        self.require()

    def require(self) -> None:
        """Refuses the move, whatever its targets."""

    def require_on_foot(self) -> None:
        if self.actor.mount_id:
            raise Refusal("jad.is-mounted", id=self.actor.mount_id)

    def candidates(self) -> Sequence[EncounterCombatant]:
        """Whom an option would list, before `require_target` is asked about each."""
        return ()

    def require_target(self, target: EncounterCombatant) -> None:
        """Refuses one target."""

    def name(self) -> str:
        """What a button calls it."""
        return self.context.name(self.move.kind)

    def play(self) -> None:
        """Names the fields of the move that have no effect, and carries it out."""
        if self.context.explain:
            unread = [name for name in _DETAILS if name not in self.reads]
            note_ignored(
                self.move, unread, "jad.ignored-because-of-move-kind", self.context, id_of(self.actor)
            )
        self.carry_out()

    def carry_out(self) -> None:
        raise NotImplementedError

    def log(self, kind: EncounterEventKind = EncounterEventKind.ACTION, target_id: str | None = None) -> None:
        """Adds an event that names the move."""
        event = EncounterEvent(kind=kind, actor_id=id_of(self.actor), target_id=target_id, name=self.name())
        self.fight.log.add(event)

    def announce(self, target_id: str | None = None) -> None:
        """Says in an event and a step that the actor takes this kind of action."""
        self.log(target_id=target_id)
        self.context.step("jad.uses-action", id_of(self.actor), action=self.move.kind)
