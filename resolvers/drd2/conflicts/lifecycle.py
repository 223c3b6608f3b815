"""What a conflict brings and takes away: threats and fate at its start, and edge until its end."""

from resolvers.drd2.conflicts.roster import Roster
from resolvers.drd2.examples import DUEL, DUELISTS
from resolvers.drd2.fate import FATE_OF_ANOTHER, FATE_OF_THE_STRONGEST
from resolvers.drd2.ledger import Ledger
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.characters import MAX_PARTICIPANTS, USUAL_THREAT
from schema.drd2.conflicts import (
    Conflict,
    ConflictEdgeRequest,
    ConflictEndRequest,
    ConflictEndResult,
    ConflictResult,
    ConflictStartRequest,
    Participant,
    Status,
)
from schema.drd2.payments import LedgerReason
from schema.engine.scalars import distinct
from schema.refusals import Refusal


@operation(example={"participants": DUELISTS}, followed_by=["conflict-round"])
def conflict_start(request: ConflictStartRequest, context: RuleContext) -> ConflictResult:
    """Starts a conflict, or brings latecomers into one. The strongest enemy gives 6 fate, each other 1."""
    conflict, newcomers = request.conflict or Conflict(participants=[]), request.participants
    everyone = [*conflict.participants, *newcomers]
    distinct([character.id for character in everyone], request, "participants")
    if len(everyone) > MAX_PARTICIPANTS:
        raise Refusal("drd2.too-many-participants", request, "participants", limit=MAX_PARTICIPANTS)

    # Which of several is the strongest changes no sum, so one who comes late never brings a second 6.
    enemies = {who.id: who.enemy for who in conflict.participants if who.enemy} or {
        who.id: who.enemy for who in newcomers if who.enemy
    }
    strongest = max(enemies, key=lambda who: enemies[who].characteristic, default=None)
    # Initiative is rolled when a round begins, so until the next one a latecomer can only react.
    status = Status.DEFERRED if conflict.round else Status.READY
    ledger = Ledger(context, conflict.fate)
    for newcomer in newcomers:
        conflict.participants.append(Participant(**vars(newcomer), status=status))
        context.step("drd2.joins", newcomer.id, threat=newcomer.threat)
        if newcomer.enemy:
            fate = FATE_OF_THE_STRONGEST if newcomer.id == strongest else FATE_OF_ANOTHER
            ledger.change_edge(newcomer, fate, LedgerReason.ARRIVAL)
    conflict.fate = ledger.fate
    return ConflictResult(**vars(Roster(conflict).state(context)), ledger=ledger.entries)


@operation(example={"conflict": DUEL, "actorId": "Tas"}, followed_by=["conflict-action", "conflict-round"])
def conflict_edge(request: ConflictEdgeRequest, context: RuleContext) -> ConflictResult:
    """Awards edge (Výhoda) at the game master's word, on anyone's turn. An enemy's goes to fate."""
    roster, ledger = Roster(request.conflict), Ledger(context, request.conflict.fate)
    rewarded = roster.active(request.actor_id, request, "actor_id")
    ledger.change_edge(rewarded, request.amount, LedgerReason.AWARD)
    request.conflict.fate = ledger.fate
    return ConflictResult(**vars(roster.state(context)), ledger=ledger.entries)


@operation(example={"conflict": DUEL}, followed_by=["recover", "heal-scar"])
def conflict_end(request: ConflictEndRequest, context: RuleContext) -> ConflictEndResult:
    """Ends a conflict. Heroes lose their edge, and keep their scars and spent resources."""
    context.step("drd2.conflict-ends")
    ledger = Ledger(context)
    characters = [participant.bare() for participant in request.conflict.participants]
    for character in characters:
        character.threat = USUAL_THREAT
        if character.hero:
            ledger.change_edge(character, -character.hero.edge, LedgerReason.FORFEIT)
    return ConflictEndResult(participants=characters, ledger=ledger.entries)
