"""Falling from a height."""

from resolvers.declarations import operation
from resolvers.jad.combat.damage import hurt
from resolvers.jad.combat.damage_dice import Blow
from resolvers.jad.combat.dying import Hit
from resolvers.jad.creature.effects import add_condition
from resolvers.jad.creature.influences import has
from resolvers.jad.creature.inspiration import Decisions
from resolvers.play import Play
from schema.dice.grammar import parse
from schema.jad.creature import Creature
from schema.jad.hardship.perils import FallRequest, FallResult
from schema.jad.terms import Condition, DamageType

SAHY_PER_DIE = 2
MOST_DICE = 20


@operation(example={"distance": 7, "creature": {"id": "Radka", "maxHitPoints": 24}, "seed": "drak"})
def fall(request: FallRequest, play: Play) -> FallResult:
    """Deals the damage of a fall, and leaves prone whoever it hurts."""
    creature = request.creature or Creature()
    dice = min(request.distance // SAHY_PER_DIE, MOST_DICE)
    rolled = play.roll(parse(f"{dice}k6"), "damage", creature.id) if dice else 0
    play.step("jad.fall", creature.id, distance=request.distance, dice=dice, rolled=rolled)
    if request.reduction:
        play.step("jad.fall-softened", creature.id, reduction=request.reduction)
    cushion = creature.temporary_hit_points
    decisions = Decisions(request.choices, play)
    blow = Blow(rolled - request.reduction, DamageType.BLUDGEONING)
    harm = hurt(creature, [blow], play, hit=Hit(decisions=decisions, merciless=True))
    if harm.damage_dealt > cushion and not has(creature, Condition.PRONE):
        add_condition(creature, Condition.PRONE, play)
    return FallResult(
        **vars(harm),
        dice_count=dice,
        prone=has(creature, Condition.PRONE),
        creature=request.creature,
        choices=decisions.still_open(),
    )
