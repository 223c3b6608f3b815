"""Emotional requests, through their three stages."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table, operation
from resolvers.rosa import desire
from resolvers.rosa.ledger import Ledger
from resolvers.rosa.wording import note_ignored
from schema.refusals import Refusal, needed
from schema.rosa.character import MAX_REQUESTS, Character, RequestProgress, Stage
from schema.rosa.emotional_requests import EmotionalRequest, EmotionalRequestResult, Reply
from schema.rosa.ledger import Reason


@dataclass(frozen=True)
class Transition:
    stage: Stage
    answer: Reply
    next_stage: Stage
    requester_xp: int = 0
    target_xp: int = 0


TRANSITIONS = [
    Transition(Stage.NONE, Reply.REFUSE, Stage.REFUSED, requester_xp=5),
    Transition(Stage.NONE, Reply.DEFER, Stage.INITIATED),
    Transition(Stage.NONE, Reply.GRANT, Stage.FULFILLED, target_xp=5),
    Transition(Stage.INITIATED, Reply.REFUSE, Stage.REFUSED, requester_xp=10),
    Transition(Stage.INITIATED, Reply.DEFER, Stage.DEEPENED),
    Transition(Stage.DEEPENED, Reply.REFUSE, Stage.REFUSED, requester_xp=20),
    Transition(Stage.DEEPENED, Reply.GRANT, Stage.FULFILLED, target_xp=20),
]
TRANSITIONS_TABLE = Table("emotional-requests", TRANSITIONS)

_ASKING_TEXTS = {
    Stage.NONE: "rosa.asks",
    Stage.INITIATED: "rosa.asks-again",
    Stage.DEEPENED: "rosa.asks-finally",
}
_ANSWER_TEXTS = {
    Stage.REFUSED: "rosa.refuses",
    Stage.INITIATED: "rosa.names-obstacle",
    Stage.DEEPENED: "rosa.lets-deepen",
    Stage.FULFILLED: "rosa.grants",
}


@operation(
    example={
        "characters": [{"id": "anna", "composure": 3}, {"id": "bruno"}],
        "actorId": "anna",
        "targetId": "bruno",
        "wish": "Odpusť mi",
        "answer": "DEFER",
        "obstacle": "Nejdřív řekni pravdu",
    },
    followed_by=["scene-reward"],
)
def emotional_request(request: EmotionalRequest, context: RuleContext) -> EmotionalRequestResult:
    """Moves a Citová žádost one stage on by its target's answer, and awards its 5, 10 or 20 points.

    With characters it also keeps the request on the one who asks, gives them Desire at degree 2, and
    holds them to the book's limits.
    """
    ledger = Ledger(request, context)
    if request.characters or request.actor_id or request.target_id:
        transition, compulsory = _between_characters(request, ledger)
    else:
        transition, compulsory = _transition(needed(request.stage, request, "stage"), request, context), False
        unread = {"requestId": request.request_id, "wish": request.wish, "obstacle": request.obstacle}
        for field, value in unread.items():
            if value:
                note_ignored(field, "rosa.ignored-because-no-characters", None, context)
    return EmotionalRequestResult(
        **ledger.result_fields(),
        stage=transition.next_stage,
        requester_xp=transition.requester_xp,
        target_xp=transition.target_xp,
        compulsory=compulsory,
    )


def _transition(stage: Stage, request: EmotionalRequest, context: RuleContext) -> Transition:
    """Finds what the target's answer does to a request at this stage."""
    transitions = {transition.answer: transition for transition in TRANSITIONS if transition.stage is stage}
    if not transitions:
        raise Refusal("rosa.request-closed", request, "stage", stage=stage)
    if request.answer not in transitions:
        raise Refusal(
            "rosa.no-such-answer", request, "answer", stage=stage, answers=list(map(str, transitions))
        )
    transition = transitions[request.answer]
    context.step(
        "rosa.request",
        request.actor_id,
        asks=context.text(_ASKING_TEXTS[stage]),
        target=request.target_id or context.text("rosa.the-target"),
        answers=context.text(_ANSWER_TEXTS[transition.next_stage]),
    )
    return transition


def _between_characters(request: EmotionalRequest, ledger: Ledger) -> tuple[Transition, bool]:
    """Advances a request between two characters. Also tells whether Desire made it compulsory."""
    actor = ledger.player(needed(request.actor_id, request, "actor_id"), request)
    target = ledger.character(needed(request.target_id, request, "target_id"), request, "target_id")
    if target is actor:
        raise Refusal("rosa.oneself", request, "target_id")
    progress = _open_request(actor, target, request)
    stage = progress.stage if progress else Stage.NONE
    if request.stage not in (None, stage):
        raise Refusal("rosa.other-stage", request, "stage", stage=stage)

    transition = _transition(stage, request, ledger.context)
    compulsory = progress is None and target.id in desire.owed_targets(actor)
    progress = progress or _begin_request(actor, target, request, ledger.context)
    desire.mark_requested(actor, target)
    progress.stage = transition.next_stage
    progress.wish = request.wish or progress.wish
    progress.obstacle = request.obstacle or progress.obstacle
    ledger.add_fixed(actor, transition.requester_xp, Reason.REQUEST_REFUSED)
    ledger.add_fixed(target, transition.target_xp, Reason.REQUEST_GRANTED)
    return transition, compulsory


def _open_request(actor: Character, target: Character, request: EmotionalRequest) -> RequestProgress | None:
    """Finds the request that `requestId` names, or else the oldest open one made of this target."""
    if request.request_id is None:
        return next(
            (made for made in actor.requests if made.target_id == target.id and not made.closed), None
        )
    named = next((made for made in actor.requests if made.id == request.request_id), None)
    if named and named.target_id != target.id:
        raise Refusal("rosa.other-target", request, "request_id", target=named.target_id)
    return named


def _begin_request(
    actor: Character, target: Character, request: EmotionalRequest, context: RuleContext
) -> RequestProgress:
    """Adds a new request to the one who asks, if the limits allow it."""
    desire.require_room_for_request(actor, target, request)
    if len(actor.requests) == MAX_REQUESTS:
        raise Refusal("rosa.too-many", actor, "requests", limit=MAX_REQUESTS)
    desire.raise_desire(actor, target, context)
    progress = RequestProgress(
        id=request.request_id, target_id=target.id, npc=target.npc, stage=Stage.INITIATED
    )
    actor.requests.append(progress)
    return progress
