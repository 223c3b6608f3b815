"""A turn in a conflict: one action with its counter-actions, or waiting for someone else's."""

from resolvers.drd2.actions import Clash
from resolvers.drd2.conflicts.roster import Roster
from resolvers.drd2.declared_actions import CounterIntent, Declared, declare
from resolvers.drd2.examples import DUEL
from resolvers.drd2.ledger import Ledger
from resolvers.drd2.payments import Payments
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.actions import Effect, Protection
from schema.drd2.conflicts import (
    ConflictActionRequest,
    ConflictActionResult,
    ConflictDeferRequest,
    ConflictState,
    Counteraction,
    Participant,
    Status,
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
    reactions = [_declared(counteraction, request, roster) for counteraction in request.counteractions]
    intent, counters = declare(actor, request, targets, reactions)

    payments = Payments(request.choices, conflict.fate, context)
    actor.status = Status.ACTED
    for counteraction, counter in zip(request.counteractions, counters, strict=True):
        if counteraction.defense:
            _pay_for_defense(counteraction, counter, payments.ledger)
        else:
            roster.by_id[counteraction.actor_id].status = Status.REACTED
    result = Clash(intent, counters, payments).resolve(area=len(targets) > 1)

    for consequence in result.consequences:
        if consequence.effect is Effect.TAKE_OUT:
            roster.by_id[consequence.target_id].status = Status.OUT
    conflict.fate = payments.ledger.fate
    return ConflictActionResult(**vars(result), **vars(roster.state(context)))


@operation(example={"conflict": DUEL, "actorId": "Tas"}, followed_by=["conflict-action"])
def conflict_defer(request: ConflictDeferRequest, context: RuleContext) -> ConflictState:
    """Defers the initiative on one's turn: no action this round, but a free counter-action to any."""
    roster = Roster(request.conflict)
    roster.on_turn(request).status = Status.DEFERRED
    context.step("drd2.defers", request.actor_id)
    return roster.state(context)


def _declared(counteraction: Counteraction, request: ConflictActionRequest, roster: Roster) -> Declared:
    who = roster.active(counteraction.actor_id, counteraction, "actor_id")
    if who.id == request.actor_id:
        raise Refusal("drd2.counters-self", counteraction, "actor_id")
    targeted = who.id in request.target_ids
    _verify_right_to_react(who, counteraction, targeted)
    protects = counteraction.protects
    if protects is Protection.SELF and not targeted:
        raise Refusal("drd2.not-a-target", counteraction, "protects", id=who.id)
    # Shielding the only target stops the whole action, and a bystander who strikes can mean nothing less.
    only_strikes = protects is None and counteraction.effect.harms and not targeted
    if len(request.target_ids) <= 1 or only_strikes:
        protects = Protection.EVERYONE
    return Declared(who, counteraction, needed(protects, counteraction, "protects"))


def _verify_right_to_react(who: Participant, counteraction: Counteraction, targeted: bool) -> None:
    has_initiative = who.status in (Status.READY, Status.DEFERRED)
    if counteraction.defense_funding and not counteraction.defense:
        raise Refusal("drd2.funding-without-defense", counteraction, "defense_funding")
    if has_initiative and counteraction.defense:
        raise Refusal("drd2.defense-too-early", counteraction, "defense", id=who.id)
    if not has_initiative and not targeted:
        raise Refusal("drd2.defense-only-for-self", counteraction, "actor_id", id=who.id)
    if not has_initiative and not counteraction.defense:
        raise Refusal("drd2.needs-defense", counteraction, "defense", id=who.id)


def _pay_for_defense(counteraction: Counteraction, counter: CounterIntent, ledger: Ledger) -> None:
    # Kept in the request, so that a refusal can point at it.
    counteraction.defense_funding = funding = counteraction.defense_funding or Funding()
    ledger.pay(counter.who, DEFENSE_PRICE, counter.attribute, funding, LedgerReason.DEFENSE)
    ledger.forfeit_scar_resources()
