"""Hit points, exhaustion and speed, and the changes to them that any rule may cause."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.condition_rules import active_rules, has, is_unhindered
from resolvers.jad.creature.custom_effects import changed_maximum, custom_effects
from resolvers.jad.creature.effects import fall_prone
from resolvers.jad.creature.injuries import lowest_exhaustion
from resolvers.jad.creature.injury_risks import remember_being_down
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.terms import Condition, Status
from schema.refusals import Refusal, needed

HALVING_EXHAUSTION = 4
CRIPPLING_EXHAUSTION = 5
DEADLY_EXHAUSTION = 6


def is_dead(creature: Creature) -> bool:
    return creature.status is Status.DEAD or creature.exhaustion >= DEADLY_EXHAUSTION


def require_alive(creature: Creature) -> None:
    if is_dead(creature):
        raise Refusal("jad.dead", creature, "status")


def max_hit_points(creature: Creature) -> int:
    if creature.max_hit_points and not (creature.effects or creature.exhaustion):
        return creature.max_hit_points
    maximum = maximum_after_effects(creature)
    return max(maximum // 2 if creature.exhaustion >= HALVING_EXHAUSTION else maximum, 1)


def maximum_after_effects(creature: Creature) -> int:
    """The maximum of hit points before exhaustion halves it, which may be 0 or less."""
    maximum = needed(creature.max_hit_points, creature, "max_hit_points")
    if creature.effects:
        maximum = changed_maximum(creature, maximum)
        maximum -= sum(one.weakening.max_hit_point_loss for one in creature.effects if one.weakening)
    return maximum


def hit_points(creature: Creature) -> int:
    maximum = max_hit_points(creature)
    if creature.hit_points is None:
        return maximum if creature.status is Status.CONSCIOUS else 0
    return min(creature.hit_points, maximum)


def store_hit_points(creature: Creature) -> None:
    """Writes down the hit points under the present maximum, so that they do not rise when it does."""
    if creature.max_hit_points is not None:
        creature.hit_points = hit_points(creature)


def is_hurt(creature: Creature) -> bool:
    """Whether it is at half its hit points or less."""
    return 2 * hit_points(creature) <= max_hit_points(creature)


def speed(creature: Creature, base: int | None = None) -> int:
    """What is left of a speed: the creature's own on foot, unless another is given."""
    base = creature.speed if base is None else base
    if is_unhindered(creature):
        return base
    if base:
        base = max(base + sum(effect.speed for effect in custom_effects(creature)), 0)
    rows = [row for row, _ in active_rules(creature)]
    if any(row.immobile for row in rows):
        return 0
    if creature.exhaustion >= CRIPPLING_EXHAUSTION:
        return min(base, 1)
    left = max(base - creature.exhaustion, 0)
    return left // 2 if any(row.halves_speed for row in rows) else left


def set_status(creature: Creature, status: Status) -> None:
    """Changes the status and resets the death saves. Whoever goes down falls, and wakes still prone."""
    if status is Status.DEAD:
        creature.injury_risks = []
    elif creature.status is not Status.CONSCIOUS:
        remember_being_down(creature)
    creature.status = status
    creature.death_save_successes = creature.death_save_failures = 0
    if status is not Status.CONSCIOUS:
        creature.hit_points = 0
        if has(creature, Condition.UNCONSCIOUS):
            creature.concentrating, creature.concentrating_on = False, None
            creature.effects = [one for one in creature.effects if one.kind is not EffectKind.READIED_SPELL]
            fall_prone(creature)


def kill(creature: Creature, rule: str, context: RuleContext) -> None:
    """Makes the creature dead. `rule` names the step that says what it died of."""
    set_status(creature, Status.DEAD)
    context.step(rule, creature.id)


def restore_hit_points(creature: Creature, amount: int, context: RuleContext) -> int:
    """Heals up to the maximum, and wakes the dying. Returns the points regained."""
    require_alive(creature)
    if any(effect.kind is EffectKind.SUFFOCATING for effect in creature.effects):
        context.step("jad.no-healing-without-breath", creature.id)
        return 0
    if barring := next((effect for effect in creature.effects if effect.no_healing), None):
        context.step("jad.effect-bars-healing", creature.id, effect=barring.name)
        return 0
    if amount == 1 and creature.status is not Status.CONSCIOUS:
        # Every maximum has room for the point that wakes, so none need be given.
        before, creature.hit_points = 0, 1
    else:
        before = hit_points(creature)
        creature.hit_points = min(before + max(amount, 0), max_hit_points(creature))
    regained = creature.hit_points - before
    if regained:
        context.step("jad.healed", creature.id, regained=regained, points=creature.hit_points)
    if regained and creature.status is not Status.CONSCIOUS:
        set_status(creature, Status.CONSCIOUS)
        creature.conditions = [one for one in creature.conditions if one is not Condition.UNCONSCIOUS]
        context.step("jad.wakes", creature.id)
    return regained


def add_exhaustion(creature: Creature, levels: int, context: RuleContext) -> int:
    """Adds levels and returns how many. The fourth halves the maximum of hit points, and the sixth kills."""
    if creature.immune_to_exhaustion:
        context.step("jad.immune-to-exhaustion", creature.id)
        return 0
    creature.exhaustion = min(creature.exhaustion + levels, DEADLY_EXHAUSTION)
    context.step("jad.exhaustion-gained", creature.id, level=creature.exhaustion)
    if creature.exhaustion == DEADLY_EXHAUSTION:
        kill(creature, "jad.dies-of-exhaustion", context)
    elif creature.max_hit_points is not None and creature.hit_points is not None:
        creature.hit_points = hit_points(creature)
    return levels


def remove_exhaustion(creature: Creature, levels: int, context: RuleContext) -> int:
    """Removes what hunger and the like do not hold. Returns how many levels went."""
    held = sum(effect.exhaustion for effect in creature.effects) + lowest_exhaustion(creature)
    removed = max(min(levels, creature.exhaustion - held), 0)
    if removed:
        # Points that the halved maximum cut off do not come back with it.
        store_hit_points(creature)
        creature.exhaustion -= removed
        level = context.text(
            "jad.to-level" if creature.exhaustion else "jad.to-none", level=creature.exhaustion
        )
        context.step("jad.exhaustion-removed", creature.id, change=level)
    elif creature.exhaustion:
        context.step("jad.exhaustion-held", creature.id)
    return removed
