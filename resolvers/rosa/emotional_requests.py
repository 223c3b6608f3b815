"""Emotional requests, through their three stages."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table, operation
from resolvers.rosa import desire
from resolvers.rosa.ledger import Bookkeeper
from schema.refusals import Refusal, needed
from schema.rosa.character import MAX_REQUESTS, Character, RequestProgress, Stage
from schema.rosa.emotional_requests import EmotionalRequest, EmotionalRequestResult, Reply
from schema.rosa.ledger import Reason


@dataclass(frozen=True)
class Move:
    stage: Stage
    answer: Reply
    next_stage: Stage
    requester_xp: int = 0
    target_xp: int = 0


MOVES = [
    Move(Stage.NONE, Reply.REFUSE, Stage.REFUSED, requester_xp=5),
    Move(Stage.NONE, Reply.DEFER, Stage.INITIATED),
    Move(Stage.NONE, Reply.GRANT, Stage.FULFILLED, target_xp=5),
    Move(Stage.INITIATED, Reply.REFUSE, Stage.REFUSED, requester_xp=10),
    Move(Stage.INITIATED, Reply.DEFER, Stage.DEEPENED),
    Move(Stage.DEEPENED, Reply.REFUSE, Stage.REFUSED, requester_xp=20),
    Move(Stage.DEEPENED, Reply.GRANT, Stage.FULFILLED, target_xp=20),
]
MOVES_TABLE = Table("emotional-requests", MOVES)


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
    keeper = Bookkeeper(request, context)
    if request.characters or request.actor_id or request.target_id:
        move, compulsory = _between_characters(request, keeper)
    else:
        move, compulsory = _move(needed(request.stage, request, "stage"), request, context), False
    return EmotionalRequestResult(
        **vars(keeper.result()),
        stage=move.next_stage,
        requester_xp=move.requester_xp,
        target_xp=move.target_xp,
        compulsory=compulsory,
    )


def _move(stage: Stage, request: EmotionalRequest, context: RuleContext) -> Move:
    moves = {move.answer: move for move in MOVES if move.stage is stage}
    if not moves:
        raise Refusal("rosa.request-closed", request, "stage", stage=stage)
    if request.answer not in moves:
        raise Refusal("rosa.no-such-answer", request, "answer", stage=stage, answers=list(map(str, moves)))
    move = moves[request.answer]
    context.step("rosa.request", request.actor_id, before=stage, answer=move.answer, after=move.next_stage)
    return move


def _between_characters(request: EmotionalRequest, keeper: Bookkeeper) -> tuple[Move, bool]:
    actor = keeper.player(needed(request.actor_id, request, "actor_id"), request)
    target = keeper.character(needed(request.target_id, request, "target_id"), request, "target_id")
    if target is actor:
        raise Refusal("rosa.oneself", request, "target_id")
    progress = _under_way(actor, target, request)
    stage = progress.stage if progress else Stage.NONE
    if request.stage not in (None, stage):
        raise Refusal("rosa.other-stage", request, "stage", stage=stage)

    move = _move(stage, request, keeper.context)
    compulsory = progress is None and target.id in desire.owed_targets(actor)
    progress = progress or _begin(actor, target, request, keeper.context)
    desire.discharge(actor, target)
    progress.stage = move.next_stage
    progress.wish = request.wish or progress.wish
    progress.obstacle = request.obstacle or progress.obstacle
    keeper.add_fixed(actor, move.requester_xp, Reason.REQUEST_REFUSED)
    keeper.add_fixed(target, move.target_xp, Reason.REQUEST_GRANTED)
    return move, compulsory


def _under_way(actor: Character, target: Character, request: EmotionalRequest) -> RequestProgress | None:
    if request.request_id is None:
        return next(
            (made for made in actor.requests if made.target_id == target.id and not made.closed), None
        )
    named = next((made for made in actor.requests if made.id == request.request_id), None)
    if named and named.target_id != target.id:
        raise Refusal("rosa.other-target", request, "request_id", target=named.target_id)
    return named


def _begin(
    actor: Character, target: Character, request: EmotionalRequest, context: RuleContext
) -> RequestProgress:
    desire.expect_room_for_request(actor, target, request)
    if len(actor.requests) == MAX_REQUESTS:
        raise Refusal("rosa.too-many", actor, "requests", limit=MAX_REQUESTS)
    desire.kindle(actor, target, context)
    progress = RequestProgress(
        id=request.request_id, target_id=target.id, npc=target.npc, stage=Stage.INITIATED
    )
    actor.requests.append(progress)
    return progress
