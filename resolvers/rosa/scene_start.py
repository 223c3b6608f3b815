"""The start of a scene: who calls it, who is in it, and what that costs."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.healing import heal_for_scene
from resolvers.rosa.ledger import Ledger
from resolvers.rosa.wording import shown_id
from schema.engine.scalars import distinct
from schema.refusals import Refusal
from schema.rosa.character import SceneTally
from schema.rosa.ledger import Reason, TrackKind
from schema.rosa.scene_start import Backstage, Burn, BurnKind, SceneStartRequest, SceneStartResult

BURN_REASONS = {
    BurnKind.STAY_OUT: Reason.STAYING_OUT,
    BurnKind.REFUSE: Reason.REFUSING_SCENE,
    BurnKind.JOIN: Reason.JOINING_SCENE,
}
BACKSTAGE_ROLLS = 1


@operation(
    example={
        "characters": [
            {"id": "anna", "social": {"size": 5}, "physical": {"size": 5, "bashing": 2}},
            {"id": "bruno", "social": {"size": 5}},
            {"id": "cyril", "social": {"size": 5}},
        ],
        "order": ["anna", "bruno", "cyril", "GM"],
        "invitedIds": ["bruno"],
        "burns": [
            {"kind": "REFUSE", "actorId": "bruno", "canceledByIds": ["anna"]},
            {"kind": "JOIN", "actorId": "cyril"},
        ],
    },
    followed_by=["emotional-demand", "scene-reward"],
)
def scene_start(request: SceneStartRequest, context: RuleContext) -> SceneStartResult:
    """Calls a scene in turn: heals bashing wounds, and burns lethal ones to leave, join or act backstage."""
    ledger = Ledger(request, context)
    caller = _caller(request, ledger)
    context.step("rosa.scene-called", shown_id(caller, context))
    for character in ledger.characters:
        character.scene = SceneTally()
        heal_for_scene(character, ledger)

    chosen = {caller} | {ledger.character(id, request, "invited_ids").id for id in request.invited_ids}
    present = set(chosen)
    for burn in request.burns:
        ledger.player(burn.actor_id, burn)
        _require_allowed_burn(burn, caller, chosen, present)
        if _pay_for_burn(burn, ledger):
            present ^= {burn.actor_id}
    for action in request.backstage:
        _go_backstage(action, caller, ledger)

    participants = [character.id for character in ledger.characters if character.id in present]
    if participants:
        context.step("rosa.participants", participants=participants)
    return SceneStartResult(
        **ledger.result_fields(),
        caller_id=caller,
        participant_ids=participants,
        order=[*request.order[1:], caller],
    )


def _caller(request: SceneStartRequest, ledger: Ledger) -> str:
    """Finds who calls the scene, and refuses a call out of turn."""
    ledger.require_unused_id(request.game_master_id, request)
    distinct(request.order, request, "order")
    caller = request.order[0]
    if caller != request.game_master_id:
        ledger.player(caller, request, "order")
    if request.actor_id not in (None, caller):
        raise Refusal("rosa.out-of-turn", request, "actor_id", caller=caller)
    return caller


def _require_allowed_burn(burn: Burn, caller: str, chosen: set[str], present: set[str]) -> None:
    """Refuses a burn that does not fit its actor's place in the scene."""
    actor = burn.actor_id
    if burn.kind is BurnKind.STAY_OUT and actor != caller:
        raise Refusal("rosa.not-the-caller", burn, "actor_id", caller=caller)
    if burn.kind is BurnKind.REFUSE and (actor == caller or actor not in chosen):
        raise Refusal("rosa.not-invited", burn, "actor_id", id=actor)
    if burn.kind is BurnKind.JOIN and actor in chosen:
        raise Refusal("rosa.already-chosen", burn, "actor_id", id=actor)
    if (actor in present) != (actor in chosen):
        raise Refusal("rosa.burn-stands", burn, "actor_id", id=actor)


def _pay_for_burn(burn: Burn, ledger: Ledger) -> bool:
    """Wounds whoever burns and whoever cancels, and tells whether the burn stands in the end."""
    payer = ledger.player(burn.payer_id or burn.actor_id, burn, "payer_id")
    ledger.burn(payer, TrackKind.SOCIAL, BURN_REASONS[burn.kind])
    for id in burn.canceled_by_ids:
        ledger.burn(ledger.player(id, burn, "canceled_by_ids"), TrackKind.SOCIAL, Reason.CANCELING_BURN)
    stands = len(burn.canceled_by_ids) % 2 == 0
    takes_part = stands == (burn.kind is BurnKind.JOIN)
    result = ledger.context.text("rosa.takes-part" if takes_part else "rosa.stays-out")
    ledger.context.step("rosa.burn-holds" if stands else "rosa.burn-canceled", burn.actor_id, result=result)
    return stands


def _go_backstage(action: Backstage, caller: str, ledger: Ledger) -> None:
    player = ledger.player(action.actor_id, action)
    if player.id == caller:
        raise Refusal("rosa.backstage-on-turn", action, "actor_id")
    if action.roll_count > BACKSTAGE_ROLLS:
        raise Refusal("rosa.backstage-rolls", action, "roll_count")
    ledger.burn(player, TrackKind.MENTAL, Reason.BACKSTAGE)
