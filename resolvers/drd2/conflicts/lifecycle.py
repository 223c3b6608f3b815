"""Starting and ending a conflict, and awarding edge during one."""

from resolvers.drd2.conflicts.roster import Roster
from resolvers.drd2.examples import DUEL, DUELISTS
from resolvers.drd2.ledger import Ledger
from resolvers.drd2.payments import FATE_OF_ANOTHER, FATE_OF_THE_STRONGEST
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.characters import MAX_PARTICIPANTS, USUAL_THREAT, Character
from schema.drd2.conflicts.lifecycle import (
    ConflictEdgeRequest,
    ConflictEndRequest,
    ConflictEndResult,
    ConflictResult,
    ConflictStartRequest,
)
from schema.drd2.conflicts.roster import Conflict, Participant, Status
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

    ledger = Ledger(context, conflict.fate)
    _join(conflict, newcomers, ledger)
    return ConflictResult(
        conflict=conflict, next_actor_id=Roster(conflict).announce_turn(context), ledger=ledger.entries
    )


@operation(example={"conflict": DUEL, "actorId": "Tas"}, followed_by=["conflict-action", "conflict-round"])
def conflict_edge(request: ConflictEdgeRequest, context: RuleContext) -> ConflictResult:
    """Awards edge (Výhoda) at the game master's word, on anyone's turn. An enemy's goes to fate."""
    roster, ledger = Roster(request.conflict), Ledger(context, request.conflict.fate)
    rewarded = roster.active(request.actor_id, request, "actor_id")
    ledger.change_edge(rewarded, request.amount, LedgerReason.AWARD)
    request.conflict.fate = ledger.fate
    return ConflictResult(
        conflict=request.conflict, next_actor_id=roster.announce_turn(context), ledger=ledger.entries
    )


@operation(example={"conflict": DUEL}, followed_by=["recover", "heal-scar"])
def conflict_end(request: ConflictEndRequest, context: RuleContext) -> ConflictEndResult:
    """Ends a conflict. Heroes lose their edge, and keep their scars and spent resources."""
    context.step("drd2.conflict-ends")
    ledger = Ledger(context)
    characters = [participant.as_character() for participant in request.conflict.participants]
    for character in characters:
        character.threat = USUAL_THREAT
        if character.hero:
            ledger.change_edge(character, -character.hero.edge, LedgerReason.FORFEIT)
    return ConflictEndResult(participants=characters, ledger=ledger.entries)


def _join(conflict: Conflict, newcomers: list[Character], ledger: Ledger) -> None:
    """Adds participants to a conflict, with the fate that the enemies among them bring."""
    # Which of several is the strongest changes no sum, so one who comes late never brings a second 6.
    enemies: list[Character] = [who for who in conflict.participants if who.brings_fate]
    enemies = enemies or [who for who in newcomers if who.brings_fate]
    strongest = max(enemies, key=lambda who: who.enemy.characteristic if who.enemy else 0, default=None)
    # Initiative is rolled when a round begins, so until the next one a latecomer can only react.
    status = Status.DEFERRED if conflict.round else Status.READY
    for who in newcomers:
        conflict.participants.append(
            Participant(id=who.id, hero=who.hero, enemy=who.enemy, threat=who.threat, status=status)
        )
        ledger.context.step("drd2.joins", who.id, threat=who.threat)
        if who.brings_fate:
            fate = FATE_OF_THE_STRONGEST if who is strongest else FATE_OF_ANOTHER
            ledger.change_edge(who, fate, LedgerReason.ARRIVAL)
    conflict.fate = ledger.fate
