"""Falling from a height."""

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import add_condition
from resolvers.jad.operation import operation
from schema.jad.creature import Creature
from schema.jad.hardship.falling import FallRequest, FallResult
from schema.jad.terms import Condition, DamageType
from schema.notation.grammar import parse

SAHY_PER_DIE = 2
MOST_DICE = 20


@operation(
    example={"distance": 7, "creature": {"id": "Radka", "maxHitPoints": 24}, "seed": "drak"},
    followed_by=["death-save", "heal"],
)
def fall(request: FallRequest, context: RuleContext) -> FallResult:
    """Deals the damage of a fall, and leaves prone whoever it hurts."""
    creature = request.creature or Creature()
    dice = min(request.distance // SAHY_PER_DIE, MOST_DICE)
    rolled = context.roll(parse(f"{dice}k6"), "damage", creature.id) if dice else 0
    damage = context.text("jad.fall-damage" if dice else "jad.fall-too-low", dice=dice, rolled=rolled)
    context.step("jad.fall", creature.id, distance=request.distance, damage=damage)
    if request.reduction:
        context.step("jad.fall-softened", creature.id, reduction=request.reduction)
    temporary_points = creature.temporary_hit_points
    rolled_part = RolledDamage(rolled - request.reduction, DamageType.BLUDGEONING)
    harm = apply_damage(creature, [rolled_part], context, hit=HitDetails(merciless=True))
    if harm.damage_dealt > temporary_points and not has(creature, Condition.PRONE):
        add_condition(creature, Condition.PRONE, context)
    return FallResult(
        **harm.harm_fields(),
        dice_count=dice,
        prone=has(creature, Condition.PRONE),
        creature=request.creature,
    )
