"""The end of a scene: emotional demands and dramatic poles."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.awards import checked_award, usual_award
from resolvers.rosa.ledger import Ledger
from resolvers.rosa.wording import note_ignored
from schema.engine.scalars import distinct
from schema.refusals import Refusal, needed
from schema.rosa.character import MAX_DEMANDS, Character, Pole
from schema.rosa.ledger import Reason, TrackKind
from schema.rosa.scene import RewardResult
from schema.rosa.scene_end import (
    Demand,
    DemandOutcome,
    DramaticPoleRequest,
    EmotionalDemandRequest,
    EmotionalDemandResult,
    Opinions,
    Settlement,
)

_OUTCOME_TEXTS = {
    DemandOutcome.MET: "rosa.demand-is-met",
    DemandOutcome.REFUSED: "rosa.demand-is-refused",
    DemandOutcome.FADED: "rosa.demand-fades",
}


@operation(
    example={
        "characters": [{"id": "anna", "freeXp": 1}, {"id": "bruno"}],
        "demands": [{"actorId": "anna", "targetId": "bruno", "outcome": "MET"}],
    },
    followed_by=["scene-reward"],
)
def emotional_demand(request: EmotionalDemandRequest, context: RuleContext) -> EmotionalDemandResult:
    """Settles a scene's emotional demands: a free point goes to whoever gave, or to whoever was refused."""
    ledger = Ledger(request, context)
    # A player who has made a demand earlier in the scene has already had to make one on a player.
    has_asked_player = {player.id for player in ledger.players if player.scene.demanded_ids}
    parties = [_parties(demand, ledger) for demand in request.demands]
    has_asked_player |= {actor.id for actor, target in parties if not target.npc}
    settlements = []
    for demand, (actor, target) in zip(request.demands, parties, strict=True):
        if actor.id not in has_asked_player:
            raise Refusal("rosa.demand-needs-player", demand, "target_id")
        settlements.append(_settle(demand, actor, target, ledger))
    return EmotionalDemandResult(**ledger.result_fields(), settlements=settlements)


def _parties(demand: Demand, ledger: Ledger) -> tuple[Character, Character]:
    """Finds who makes a demand and of whom, and counts it toward the scene's limit of two."""
    actor = ledger.player(demand.actor_id, demand)
    target = ledger.character(demand.target_id, demand, "target_id")
    demanded = actor.scene.demanded_ids
    if target is actor:
        raise Refusal("rosa.oneself", demand, "target_id")
    if target.id in demanded:
        raise Refusal("rosa.demand-repeated", demand, "target_id", target=target.id)
    if len(demanded) == MAX_DEMANDS:
        raise Refusal("rosa.demand-limit", demand, "target_id", targets=demanded)
    demanded.append(target.id)
    return actor, target


def _settle(demand: Demand, actor: Character, target: Character, ledger: Ledger) -> Settlement:
    """Moves the free point that a demand earns, from the other side or from the bank."""
    said = demand.opinions or Opinions()
    outcome = needed(demand.outcome or said.target or said.game_master or said.actor, demand, "outcome")
    context = ledger.context
    context.step("rosa.demand", actor.id, target=target.id, outcome=context.text(_OUTCOME_TEXTS[outcome]))
    if demand.outcome and demand.opinions:
        note_ignored("opinions", "rosa.ignored-because-agreed", actor.id, context)
    if outcome is DemandOutcome.MET:
        debtor, recipient, reason = actor, target, Reason.DEMAND_MET
    else:
        debtor, recipient, reason = target, actor, Reason.DEMAND_REFUSED
    if demand.keep_point and (outcome is DemandOutcome.FADED or not debtor.free_xp):
        note_ignored("keepPoint", "rosa.ignored-because-no-point-due", actor.id, context)
    if outcome is DemandOutcome.FADED:
        return Settlement(outcome=outcome, recipient_id=None, payer_id=None)

    payer = debtor if debtor.free_xp and not demand.keep_point else None
    if payer:
        ledger.add_free(payer, -usual_award(reason), reason, recipient)
    else:
        if debtor.free_xp:
            ledger.burn(debtor, TrackKind.MENTAL, Reason.KEEPING_POINT)
        context.step("rosa.bank-pays")
    ledger.add_free(recipient, usual_award(reason), reason, payer)
    return Settlement(outcome=outcome, recipient_id=recipient.id, payer_id=payer.id if payer else None)


@operation(
    example={
        "characters": [
            {"id": "anna", "poles": {"first": "Povinnost", "second": "Volnost", "locked": "SECOND"}}
        ],
        "actorId": "anna",
        "expressed": ["FIRST"],
    },
    followed_by=["scene-reward"],
)
def dramatic_pole(request: DramaticPoleRequest, context: RuleContext) -> RewardResult:
    """Rewards an expressed pole and locks it, or rewards the tension between both and unlocks them."""
    ledger = Ledger(request, context)
    player = ledger.player(request.actor_id, request)
    distinct(request.expressed, request, "expressed")
    if player.scene.pole_rewarded:
        raise Refusal("rosa.pole-rewarded", request, "expressed")
    pole = request.expressed[0] if len(request.expressed) == 1 else None
    reason = Reason.POLE if pole else Reason.BOTH_POLES
    xp = usual_award(reason) if request.xp is None else checked_award(reason, request.xp, request, "xp")

    if pole and pole is player.poles.locked:
        context.step("rosa.pole-is-locked", player.id, pole=_pole_name(player, pole))
        return RewardResult(**ledger.result_fields(), xp=0)
    ledger.add_fixed(player, xp, reason)
    player.poles.locked, player.scene.pole_rewarded = pole, True
    if pole:
        context.step("rosa.pole-locks", player.id, pole=_pole_name(player, pole))
    else:
        context.step("rosa.poles-unlock", player.id)
    return RewardResult(**ledger.result_fields(), xp=xp)


def _pole_name(player: Character, pole: Pole) -> str:
    return (player.poles.first if pole is Pole.FIRST else player.poles.second) or pole
