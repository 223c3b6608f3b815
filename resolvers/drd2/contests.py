"""A contest (střet) and an area action (rozsáhlá akce), outside a conflict."""

from resolvers.drd2.actions import ActionResolution
from resolvers.drd2.declared_actions import Opponent, declare
from resolvers.drd2.payments import Payments, fate_in_scene
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.drd2.characters import Character
from schema.drd2.contests import AreaActionRequest, AreaActionResult, ContestRequest, ContestResult
from schema.engine.scalars import distinct, named
from schema.refusals import Refusal


@operation(
    example={
        "attacker": {"id": "Luňák", "attribute": "INFLUENCE"},
        "defenders": [{"id": "Tas", "level": 2, "attribute": "INFLUENCE"}],
        "seed": "klobouk",
    },
    followed_by=["contest"],
)
def contest(request: ContestRequest, context: RuleContext) -> ContestResult:
    """Rolls a contest (střet) of one action against one or more counter-actions.

    The loser may pay their threat for a draw, in the attribute of the opponent's action.
    """
    attacker, defenders = request.attacker, request.defenders
    distinct([attacker.id, *(defender.id for defender in defenders)], request, "defenders")
    opponents = [Opponent(defender, defender) for defender in defenders]
    payments = Payments(fate_in_scene(request, [attacker, *defenders]), context)
    action = ActionResolution(*declare(attacker, attacker, _targets(request), opponents, context), payments)
    return ContestResult(
        **action.resolve(simultaneous=request.simultaneous),
        attacker=attacker.as_character(),
        defenders=[defender.as_character() for defender in defenders],
        fate=payments.ledger.fate,
    )


@operation(
    example={
        "attacker": {"id": "Stavro", "threat": 1, "level": 2, "attribute": "INFLUENCE"},
        "defenders": [{"id": "hejtman", "level": 2, "attribute": "BODY", "protects": "SELF"}],
        "idle": [{"id": "mladý"}, {"id": "starý"}],
        "seed": "hýření",
    },
    followed_by=["area-action", "contest"],
)
def area_action(request: AreaActionRequest, context: RuleContext) -> AreaActionResult:
    """Rolls an area action (rozsáhlá akce): a contest with each who reacts, a test against each who does not.

    An attacker who falls short of 9 pays for every idle target separately.
    """
    attacker, defenders, idle = request.attacker, request.defenders, request.idle
    reacting = [attacker.id, *(defender.id for defender in defenders)]
    distinct(reacting, request, "defenders")
    distinct([*reacting, *(target.id for target in idle)], request, "idle")
    targets = [*(defender for defender in defenders if defender.targeted), *idle]
    if not targets:
        raise Refusal("drd2.needs-target", request, "idle")
    opponents = [Opponent(defender, defender, defender.protects) for defender in defenders]
    payments = Payments(fate_in_scene(request, [attacker, *defenders, *idle]), context)
    action = ActionResolution(*declare(attacker, attacker, targets, opponents, context), payments)
    return AreaActionResult(
        **action.resolve(area=True),
        attacker=attacker.as_character(),
        defenders=[defender.as_character() for defender in defenders],
        idle=idle,
        fate=payments.ledger.fate,
    )


def _targets(request: ContestRequest) -> list[Character]:
    """Finds whom a contest's action is aimed at."""
    attacker = request.attacker
    if request.target_id is not None:
        cast = {character.id: character for character in (attacker, *request.defenders)}
        return [named(cast, request.target_id, request, "target_id")]
    if attacker.effect.helps:
        return [attacker]
    if attacker.effect.harms and len(request.defenders) > 1:
        raise Refusal("drd2.needs-target", request, "target_id")
    return list(request.defenders)
