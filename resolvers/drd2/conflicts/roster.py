"""Who is in a conflict, and whose turn it is."""

from resolvers.engine.context import RuleContext
from schema.drd2.conflicts.roster import Conflict, Participant, ParticipantRequest, Status
from schema.engine.scalars import distinct, named
from schema.refusals import Refusal


class Roster:
    """Looks up the participants of a conflict."""

    def __init__(self, conflict: Conflict) -> None:
        self.conflict = conflict
        self.by_id = {participant.id: participant for participant in conflict.participants}

    def active(self, participant_id: str, record: object, field: str) -> Participant:
        """Finds a participant, and refuses one who has been taken out."""
        participant = named(self.by_id, participant_id, record, field)
        if participant.status is Status.OUT:
            raise Refusal("drd2.out-of-conflict", record, field, id=participant_id)
        return participant

    def all_active(self, participant_ids: list[str], record: object, field: str) -> list[Participant]:
        distinct(participant_ids, record, field)
        return [self.active(participant_id, record, field) for participant_id in participant_ids]

    def next_actor_id(self) -> str | None:
        """Finds who has the highest initiative that is neither used nor deferred."""
        return next((who for who in self.conflict.order if self.by_id[who].status is Status.READY), None)

    def on_turn(self, request: ParticipantRequest) -> Participant:
        """Finds the request's actor, and refuses them if it is not their turn."""
        actor, next_id = self.active(request.actor_id, request, "actor_id"), self.next_actor_id()
        if next_id is None:
            raise Refusal("drd2.needs-round", request, "conflict")
        if actor.id != next_id:
            raise Refusal("drd2.out-of-turn", request, "actor_id", id=next_id)
        return actor

    def announce_turn(self, context: RuleContext) -> str | None:
        """Says whose turn is next, and returns their id."""
        next_id = self.next_actor_id()
        context.step("drd2.nobody-on-turn" if next_id is None else "drd2.on-turn", next_id)
        return next_id
