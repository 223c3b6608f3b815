"""Healing, and temporary hit points."""

from collections.abc import Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.recovery import treat_with_magic
from resolvers.jad.creature.vitality import require_alive, restore_hit_points
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.combat.damage.healing import HealRequest, HealResult, KeptPoints
from schema.jad.creature import Creature
from schema.jad.terms import Status
from schema.notation.syntax import Expression
from schema.refusals import needed

DYING_EXAMPLE = {"id": "Bořek", "hitPoints": 0, "maxHitPoints": 24, "status": "DYING"}


@operation(
    example={"target": DYING_EXAMPLE, "amount": "2k4 + 2", "seed": "drak"}, followed_by=["heal", "short-rest"]
)
def heal(request: HealRequest, context: RuleContext) -> HealResult:
    """Restores hit points, which wakes the dying, or grants temporary ones, which does not."""
    target, regained = request.target, 0
    require_alive(target)
    was_down = target.status is not Status.CONSCIOUS
    if request.amount or not request.temporary:
        amount = roll_healing([needed(request.amount, request, "amount")], target.id, context)
        regained = heal_creature(target, amount, request.magical, context)
    else:
        note_ignored(request, ["magical"], "jad.ignored-because-only-temporary", context)
    if not request.temporary:
        note_ignored(request, ["keep"], "jad.ignored-because-no-temporary", context)
    else:
        grant_temporary_points(
            target, context.roll(request.temporary, "temporary", target.id), context, request.keep
        )
    return HealResult(hit_points_regained=regained, woke=was_down and regained > 0, target=target)


def roll_healing(parts: Sequence[Expression], actor: str | None, context: RuleContext) -> int:
    total = 0
    for dice in parts:
        total += (amount := context.roll(dice, "healing", actor))
        if dice.pools:
            context.step("jad.healing-roll", actor, dice=dice, amount=amount)
    return total


def heal_creature(target: Creature, amount: int, magical: bool, context: RuleContext) -> int:
    """Restores hit points, and with magic treats injuries too. Returns the points regained."""
    regained = restore_hit_points(target, amount, context)
    if not regained:
        context.step("jad.nothing-healed", target.id)
    if magical:
        treat_with_magic(target, regained, context)
    return regained


def grant_temporary_points(
    target: Creature, amount: int, context: RuleContext, keep: KeptPoints = KeptPoints.HIGHER
) -> None:
    """Grants temporary hit points. They never add up: the target keeps the old ones or the new."""
    if barring := next((effect for effect in target.effects if effect.no_temporary_hit_points), None):
        context.step("jad.effect-bars-temporary", target.id, effect=barring.name)
        return
    old, new = target.temporary_hit_points, min(max(amount, 0), MAX_AMOUNT)
    kept = {KeptPoints.HIGHER: max(old, new), KeptPoints.NEW: new, KeptPoints.OLD: old or new}
    target.temporary_hit_points = kept[keep]
    points = target.temporary_hit_points
    lost = context.text("jad.temporary-given-up", points=old + new - points) if old and new else ""
    context.step("jad.temporary-granted", target.id, points=points, lost=lost)
