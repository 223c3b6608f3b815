"""What happens at 0 hit points, under the book's rule and its variants of lethality."""

from typing import NamedTuple

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.critical_hits import DEATH_SAVES_FAILED_BY_CRITICAL
from resolvers.jad.creature.condition_rules import has, variants_of
from resolvers.jad.creature.custom_effects import revival
from resolvers.jad.creature.effects import end_concentration, fall_prone, upsert_effect
from resolvers.jad.creature.injury_risks import triggers_of
from resolvers.jad.creature.inspiration import accept_hit, roll_option
from resolvers.jad.creature.vitality import kill, max_hit_points, set_status
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.injuries import InjuryTrigger
from schema.jad.terms import Condition, Status
from schema.jad.variants import Lethality


class HitDetails(NamedTuple):
    """What there is to a hit besides its damage."""

    source_id: str | None = None
    knock_out: bool = False
    underwater: bool = False
    fumbled_save: bool = False
    merciless: bool = False
    """Nobody deals it who could spare the target, as with bleeding."""


PLAIN_HIT = HitDetails()


def is_safe(creature: Creature) -> bool:
    """Whether its variant of lethality keeps it from dying."""
    lethality = variants_of(creature).lethality
    return lethality is Lethality.SAFE or (
        lethality is Lethality.SAFE_OR_FIGHT_ON and not has(creature, EffectKind.RISKING_DEATH)
    )


def reach_zero(
    target: Creature, left_over: int, critical: bool, hit: HitDetails, context: RuleContext
) -> bool:
    """Resolves damage that leaves the target at 0. Returns whether it chose an injury over going down."""
    massive = left_over >= max_hit_points(target) and not is_safe(target)
    was_concentrating = target.concentrating and target.status is Status.CONSCIOUS
    chosen = (
        _settle_choices_at_zero(target, massive, hit, context) if target.status is Status.CONSCIOUS else None
    )
    if hit.knock_out and target.status is Status.DYING and has(target, Condition.UNCONSCIOUS):
        # Or a punch would do what first aid needs a check for.
        context.step("jad.too-late-to-spare", target.id)
        hit = hit._replace(knock_out=False)
    if chosen and chosen is not RollChoiceKind.KNOCK_OUT:
        _stay_up(target, chosen, context)
    elif chosen or hit.knock_out:
        set_status(target, Status.STABLE)
        context.step("jad.knocked-out", target.id)
    elif massive:
        set_status(target, Status.DEAD)
        context.step("jad.instant-death", target.id, left=left_over, maximum=max_hit_points(target))
    elif target.status is Status.DYING and not is_safe(target):
        fail_death_saves(target, DEATH_SAVES_FAILED_BY_CRITICAL if critical else 1, context)
    else:
        go_down(target, context, critical)
    if was_concentrating and not target.concentrating:
        context.step("jad.concentration-ends", target.id)
    return chosen is RollChoiceKind.TAKE_INJURY


def go_down(creature: Creature, context: RuleContext, critical: bool = False) -> None:
    """Sets the status after a drop to 0 that does not kill outright. The stable start dying afresh."""
    variants = variants_of(creature)
    rescued = variants.lethality is Lethality.LAST_RESCUE or (
        variants.lethality is Lethality.LAST_RESCUE_UNLESS_CRITICAL and not critical
    )
    if revival(creature):
        set_status(creature, Status.STABLE)
        context.step("jad.down-but-regenerating", creature.id)
    elif is_safe(creature) or (rescued and creature.status is Status.CONSCIOUS):
        set_status(creature, Status.STABLE)
        context.step("jad.out-but-stable", creature.id, lethality=variants.lethality)
    elif not variants.failures_to_die:
        kill(creature, "jad.dies", context)
    else:
        was_out = creature.status is Status.STABLE
        set_status(creature, Status.DYING)
        if was_out and not has(creature, Condition.UNCONSCIOUS):
            # Or a hit would wake it to its last strength.
            creature.conditions.append(Condition.UNCONSCIOUS)
        context.step(
            "jad.dying" if has(creature, Condition.UNCONSCIOUS) else "jad.last-strength", creature.id
        )


def fail_death_saves(creature: Creature, count: int, context: RuleContext) -> None:
    """Counts failed death saves, which kill at the limit of the variant played."""
    total = creature.death_save_failures + count
    context.step("jad.death-save-failures", creature.id, count=count, total=total)
    if total >= variants_of(creature).failures_to_die and not is_safe(creature):
        kill(creature, "jad.dies", context)
        return
    creature.death_save_failures = min(total, 2)
    fall_prone(creature)
    if creature.concentrating and has(creature, Condition.INCAPACITATED):
        end_concentration(creature, context)


def _settle_choices_at_zero(
    target: Creature, massive: bool, hit: HitDetails, context: RuleContext
) -> RollChoiceKind | None:
    """Settles the target's ways to stay up, which stop no instant death, and the attacker's mercy."""
    spared = hit.knock_out or is_safe(target)
    taken: list[RollChoiceKind] = []

    def option(kind: RollChoiceKind) -> Option:
        if kind is RollChoiceKind.KNOCK_OUT:
            return roll_option(kind, hit.source_id, None, lambda: taken.append(kind), context, target.id)
        return roll_option(kind, target.id, target, lambda: taken.append(kind), context)

    survives = spared or not massive
    is_open = {
        RollChoiceKind.STAY_UP: survives,
        RollChoiceKind.FIGHT_ON: variants_of(target).lethality is Lethality.SAFE_OR_FIGHT_ON
        and is_safe(target),
        RollChoiceKind.TAKE_INJURY: survives and InjuryTrigger.OWN_CHOICE in triggers_of(target),
        RollChoiceKind.KNOCK_OUT: not spared and not hit.merciless,
    }
    context.choices.settle(lambda: [option(kind) for kind in is_open if is_open[kind] and not taken])
    if taken:
        accept_hit(target.id, hit.source_id, context)
    return taken[0] if taken else None


def _stay_up(target: Creature, chosen: RollChoiceKind, context: RuleContext) -> None:
    """Gives the hit points that the chosen way of staying up leaves."""
    agreed = variants_of(target).fight_on_points
    points = {
        RollChoiceKind.STAY_UP: (target.level + 1) // 2,
        RollChoiceKind.FIGHT_ON: agreed or target.level,
        RollChoiceKind.TAKE_INJURY: agreed or 1,
    }
    target.hit_points = min(points[chosen], max_hit_points(target))
    if chosen is RollChoiceKind.FIGHT_ON:
        upsert_effect(target, Effect(kind=EffectKind.RISKING_DEATH, until=Until.SCENE_END))
    context.step("jad.stays-up", target.id, choice=chosen, points=target.hit_points)
