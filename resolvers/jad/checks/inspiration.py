"""Getting and passing on inspiration."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.inspiration import gain_inspiration, spend_inspiration
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.inspiration import InspirationAction, InspirationRequest, InspirationResult
from schema.refusals import Refusal, needed


@operation(
    example={
        "creature": {"id": "Adelaide", "inspiration": 1},
        "action": "GIVE",
        "recipient": {"id": "Bořek"},
    },
    followed_by=["check"],
)
def inspiration(request: InspirationRequest, context: RuleContext) -> InspirationResult:
    """Awards, passes on or refills inspiration, or spends it on a stroke of luck.

    Its other nine uses belong to the roll that they change, in its `inspiration` and its `choices`.
    """
    creature, points = request.creature, request.points
    before = creature.inspiration
    if request.recipient and request.action is not InspirationAction.GIVE:
        raise Refusal("jad.recipient-needs-giving", request, "action")
    match request.action:
        case InspirationAction.GAIN:
            gain_inspiration(creature, context, request.max_inspiration or 1, points)
        case InspirationAction.REFILL:
            gain_inspiration(creature, context, min(request.max_inspiration or points, points), points)
        case InspirationAction.GIVE:
            _give(request, context)
        case InspirationAction.BEND_LUCK:
            note_ignored(request, ["max_inspiration"], "jad.ignored-because-none-gained", context)
            for _ in range(points):
                spend_inspiration(creature, request.action, context)
    return InspirationResult(
        change=creature.inspiration - before, creature=creature, recipient=request.recipient
    )


def _give(request: InspirationRequest, context: RuleContext) -> None:
    giver, recipient, cap = (
        request.creature,
        needed(request.recipient, request, "recipient"),
        request.max_inspiration or 1,
    )
    distinct([giver.id, recipient.id], request, "recipient")
    if recipient.inspiration + request.points > cap:
        raise Refusal("jad.inspiration-over-cap", recipient, "inspiration", cap=cap)
    for _ in range(request.points):
        spend_inspiration(giver, request.action, context)
    gain_inspiration(recipient, context, cap, request.points)
