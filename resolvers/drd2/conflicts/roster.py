"""Who is in a conflict, and whose turn it is."""

from resolvers.engine.context import RuleContext
from schema.drd2.conflicts import Conflict, ConflictState, Move, Participant, Status
from schema.engine.scalars import distinct, named
from schema.refusals import Refusal


class Roster:
    def __init__(self, conflict: Conflict) -> None:
        self.conflict = conflict
        self.by_id = {participant.id: participant for participant in conflict.participants}

    def active(self, participant_id: str, record: object, field: str) -> Participant:
        participant = named(self.by_id, participant_id, record, field)
        if participant.status is Status.OUT:
            raise Refusal("drd2.out-of-conflict", record, field, id=participant_id)
        return participant

    def all_active(self, participant_ids: list[str], record: object, field: str) -> list[Participant]:
        distinct(participant_ids, record, field)
        return [self.active(participant_id, record, field) for participant_id in participant_ids]

    def next_actor_id(self) -> str | None:
        """The highest initiative that is neither used nor deferred."""
        return next((who for who in self.conflict.order if self.by_id[who].status is Status.READY), None)

    def on_turn(self, move: Move) -> Participant:
        actor, next_id = self.active(move.actor_id, move, "actor_id"), self.next_actor_id()
        if next_id is None:
            raise Refusal("drd2.needs-round", move, "conflict")
        if actor.id != next_id:
            raise Refusal("drd2.out-of-turn", move, "actor_id", id=next_id)
        return actor

    def state(self, context: RuleContext) -> ConflictState:
        next_id = self.next_actor_id()
        context.step("drd2.nobody-on-turn" if next_id is None else "drd2.on-turn", next_id)
        return ConflictState(conflict=self.conflict, next_actor_id=next_id)
