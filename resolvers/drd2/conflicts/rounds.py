"""The start of a round (kolo): initiative, and then whatever the environment does."""

from resolvers.drd2.checks import take_test
from resolvers.drd2.conflicts.roster import Roster
from resolvers.drd2.examples import BEFORE_THE_DUEL
from resolvers.drd2.payments import Payments
from resolvers.drd2.rolls import TWO_DICE
from resolvers.drd2.skills import attribute_of
from resolvers.engine.context import RuleContext, ranks
from resolvers.engine.declarations import operation
from schema.drd2.characters import MAX_POINTS
from schema.drd2.checks import TestRoll
from schema.drd2.conflicts.roster import Conflict, Status
from schema.drd2.conflicts.rounds import ConflictRoundRequest, ConflictRoundResult, Environment
from schema.engine.scalars import distinct
from schema.refusals import Refusal


@operation(
    example={"conflict": BEFORE_THE_DUEL, "seed": "paluba"}, followed_by=["conflict-action", "conflict-end"]
)
def conflict_round(request: ConflictRoundRequest, context: RuleContext) -> ConflictRoundResult:
    """Starts the next round of a conflict: all roll initiative, and then the environment may act."""
    conflict, environment = request.conflict, request.environment
    roster = Roster(conflict)
    if waiting := roster.next_actor_id():
        raise Refusal("drd2.round-not-over", request, "conflict", id=waiting)
    if all(participant.status is Status.OUT for participant in conflict.participants):
        raise Refusal("drd2.nobody-left", conflict, "participants")
    if request.first_id:
        roster.active(request.first_id, request, "first_id")
    if environment:
        _check_environment(environment, roster)

    conflict.round = min(conflict.round + 1, MAX_POINTS)
    _roll_initiative(conflict, request.first_id, context)
    payments = Payments(conflict.fate, context)
    challenges, affected_ids = (
        _resolve_environment(environment, roster, payments) if environment else ([], [])
    )
    conflict.fate = payments.ledger.fate
    return ConflictRoundResult(
        **payments.close(),
        conflict=conflict,
        next_actor_id=roster.announce_turn(context),
        challenges=challenges,
        affected_ids=affected_ids,
    )


def _roll_initiative(conflict: Conflict, first_id: str | None, context: RuleContext) -> None:
    """Readies everyone who is not out, and puts them in order. Those who tie roll again."""
    scores: dict[str, tuple[int, ...]] = {}
    for participant in conflict.participants:
        participant.initiative = None
        if participant.status is Status.OUT:
            continue
        participant.status = Status.READY
        if participant.id == first_id:
            context.step("drd2.goes-first", first_id)
        else:
            participant.initiative = context.roll(TWO_DICE, "initiative", participant.id)
            scores[participant.id] = (participant.initiative,)
            context.step("drd2.initiative", participant.id, total=participant.initiative)
    conflict.order = [first_id] if first_id else []
    for equals in ranks(scores):
        if len(equals) > 1:
            context.step("drd2.initiative-tie", tied=equals)
        conflict.order += context.roll_off(equals, TWO_DICE, "initiative-tie")
    context.step("drd2.round", round=conflict.round, order=conflict.order)


def _check_environment(environment: Environment, roster: Roster) -> None:
    roster.all_active(environment.target_ids, environment, "target_ids")
    distinct([resistance.actor_id for resistance in environment.challenges], environment, "challenges")
    for resistance in environment.challenges:
        who = roster.active(resistance.actor_id, resistance, "actor_id")
        if who.id not in environment.target_ids:
            raise Refusal("drd2.not-a-target", resistance, "actor_id", id=who.id)
        attribute_of(who, resistance, required=who.has_sheet)


def _resolve_environment(
    environment: Environment, roster: Roster, payments: Payments
) -> tuple[list[TestRoll], list[str]]:
    """Rolls the challenges of those who resist, and returns them with the ids of those who suffer."""
    challenges = []
    for resistance in environment.challenges:
        who = roster.by_id[resistance.actor_id]
        who.status = Status.ACTED  # Resisting is the round's action.
        challenges.append(TestRoll(**take_test(who, resistance, "challenge", payments)))
    spared = {challenge.actor_id for challenge in challenges if challenge.success}
    affected_ids = [target_id for target_id in environment.target_ids if target_id not in spared]
    for target_id in affected_ids:
        payments.context.step("drd2.suffers-environment", target_id)
        if environment.takes_out:
            roster.by_id[target_id].status = Status.OUT
            payments.context.step("drd2.taken-out", target_id)
    return challenges, affected_ids
