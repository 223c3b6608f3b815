"""A turn in a conflict: one action with its counter-actions, or waiting for someone else's."""

from resolvers.drd2.actions import ActionResolution
from resolvers.drd2.conflicts.roster import Roster
from resolvers.drd2.declared_actions import DeclaredCounteraction, Opponent, declare
from resolvers.drd2.examples import DUEL
from resolvers.drd2.ledger import Ledger
from resolvers.drd2.payments import Payments
from resolvers.drd2.wording import note_ignored
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.actions import Effect, Protection
from schema.drd2.conflicts.roster import ConflictState, Participant, Status
from schema.drd2.conflicts.turns import (
    ConflictActionRequest,
    ConflictActionResult,
    ConflictDeferRequest,
    Counteraction,
)
from schema.drd2.payments import Funding, LedgerReason
from schema.engine.scalars import distinct
from schema.refusals import Refusal, needed

DEFENSE_PRICE = 1


@operation(
    example={
        "conflict": DUEL,
        "actorId": "Tas",
        "skills": ["MELEE"],
        "effect": "RAISE_THREAT",
        "targetIds": ["hejtman"],
        "counteractions": [{"actorId": "hejtman", "attribute": "BODY", "effect": "RAISE_THREAT"}],
        "seed": "šavle",
    },
    followed_by=["conflict-action", "conflict-round", "conflict-end"],
)
def conflict_action(request: ConflictActionRequest, context: RuleContext) -> ConflictActionResult:
    """Resolves the action of the one whose turn it is: a contest if anyone reacts, and otherwise a test.

    A counter-action uses up the round's initiative. After that, only the defense maneuver (Obrana) allows
    another, and only against an action aimed at oneself.
    """
    conflict, roster = request.conflict, Roster(request.conflict)
    actor = roster.on_turn(request)
    targets = roster.all_active(request.target_ids, request, "target_ids")
    if not targets and request.effect.harms:
        raise Refusal("drd2.needs-target", request, "target_ids")
    if not targets and request.effect.helps:
        targets = [actor]
    distinct([counteraction.actor_id for counteraction in request.counteractions], request, "counteractions")
    opponents = [
        _opponent(counteraction, request, roster, context) for counteraction in request.counteractions
    ]
    declared, counters = declare(actor, request, targets, opponents, context)

    payments = Payments(conflict.fate, context)
    actor.status = Status.ACTED
    for counteraction, counter in zip(request.counteractions, counters, strict=True):
        if counteraction.defense:
            _pay_for_defense(counteraction, counter, payments.ledger)
        else:
            roster.by_id[counteraction.actor_id].status = Status.REACTED
    result = ActionResolution(declared, counters, payments).resolve(area=len(targets) > 1)

    for consequence in result["consequences"]:
        if consequence.effect is Effect.TAKE_OUT:
            roster.by_id[consequence.target_id].status = Status.OUT
    conflict.fate = payments.ledger.fate
    return ConflictActionResult(**result, conflict=conflict, next_actor_id=roster.announce_turn(context))


@operation(example={"conflict": DUEL, "actorId": "Tas"}, followed_by=["conflict-action"])
def conflict_defer(request: ConflictDeferRequest, context: RuleContext) -> ConflictState:
    """Defers the initiative on one's turn: no action this round, but a free counter-action to any."""
    roster = Roster(request.conflict)
    roster.on_turn(request).status = Status.DEFERRED
    context.step("drd2.defers", request.actor_id)
    return ConflictState(conflict=request.conflict, next_actor_id=roster.announce_turn(context))


def _opponent(
    counteraction: Counteraction, request: ConflictActionRequest, roster: Roster, context: RuleContext
) -> Opponent:
    """Checks that a participant may react, and finds whom their counter-action protects."""
    who = roster.active(counteraction.actor_id, counteraction, "actor_id")
    if who.id == request.actor_id:
        raise Refusal("drd2.counters-self", counteraction, "actor_id")
    targeted = who.id in request.target_ids
    _require_right_to_react(who, counteraction, targeted)
    protects = counteraction.protects
    if protects is Protection.SELF and not targeted:
        raise Refusal("drd2.not-a-target", counteraction, "protects", id=who.id)
    if protects and len(request.target_ids) <= 1:
        note_ignored("protects", "drd2.ignored-because-one-target", who.id, context)
    # Shielding the only target stops the whole action, and a bystander who strikes can mean nothing less.
    only_strikes = protects is None and counteraction.effect.harms and not targeted
    if len(request.target_ids) <= 1 or only_strikes:
        protects = Protection.EVERYONE
    return Opponent(who, counteraction, needed(protects, counteraction, "protects"))


def _require_right_to_react(who: Participant, counteraction: Counteraction, targeted: bool) -> None:
    """Refuses a counter-action that neither the initiative nor the defense maneuver allows."""
    has_initiative = who.status in (Status.READY, Status.DEFERRED)
    if counteraction.defense_funding and not counteraction.defense:
        raise Refusal("drd2.funding-without-defense", counteraction, "defense_funding")
    if has_initiative and counteraction.defense:
        raise Refusal("drd2.defense-too-early", counteraction, "defense", id=who.id)
    if not has_initiative and not targeted:
        raise Refusal("drd2.defense-only-for-self", counteraction, "actor_id", id=who.id)
    if not has_initiative and not counteraction.defense:
        raise Refusal("drd2.needs-defense", counteraction, "defense", id=who.id)


def _pay_for_defense(counteraction: Counteraction, counter: DeclaredCounteraction, ledger: Ledger) -> None:
    # Kept in the request, so that a refusal can point at it.
    counteraction.defense_funding = funding = counteraction.defense_funding or Funding()
    ledger.pay(counter.who, DEFENSE_PRICE, counter.attribute, funding, LedgerReason.DEFENSE)
    ledger.forfeit_scar_resources()
