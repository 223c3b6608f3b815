"""The one way in which damage reaches a creature, whatever caused it."""

from collections.abc import Iterable

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.defenses import past_defenses
from resolvers.jad.combat.damage.dying import PLAIN_HIT, HitDetails, reach_zero
from resolvers.jad.combat.damage.rolls import (
    RolledDamage,
    damage_roll_mode,
    map_amounts,
    note_unused_inspiration,
    roll_inspired_damage,
)
from resolvers.jad.creature.abilities import proficiency_bonus
from resolvers.jad.creature.custom_effects import stop_regeneration
from resolvers.jad.creature.effects import end_effects
from resolvers.jad.creature.injuries import suffers
from resolvers.jad.creature.injury_risks import risk_injury, triggers_of
from resolvers.jad.creature.inspiration import DAMAGE_USES, only_uses
from resolvers.jad.creature.vitality import hit_points, is_dead, max_hit_points, require_alive
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.combat.damage.hit_points import DamageRequest, DamageResult, DamageTaken, Harm
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryKind, InjuryRisk, InjuryTrigger
from schema.jad.terms import DamageType, Status

LOWEST_CONCENTRATION_DC = 10
LOWEST_KILL_MULTIPLIER = 2


@operation(
    example={
        "damage": [{"amount": "2k6 + 3", "type": "SLASHING"}, {"amount": "1k6", "type": "FIRE"}],
        "target": {"id": "troll", "hitPoints": 30, "maxHitPoints": 84, "vulnerabilities": [{"type": "FIRE"}]},
        "seed": "drak",
    },
    followed_by=["death-save", "damage", "heal"],
)
def damage(request: DamageRequest, context: RuleContext) -> DamageResult:
    """Deals damage to a creature: its defenses, temporary hit points, and what happens at 0."""
    only_uses(request, request.inspiration, DAMAGE_USES)
    target = request.target
    _note_unused_options(request, context)
    attacker = same_creature_in([target], request.attacker)
    actor = attacker.id if attacker else None
    roll_mode = damage_roll_mode(request.optional_rules(), target, request.critical)
    rolled_damage = roll_inspired_damage(
        request.damage, context, actor, roll_mode, attacker, request.inspiration
    )
    if request.instant_kill:
        rolled_damage = instant_kill_damage(rolled_damage, target, context)
    hit = HitDetails(actor, request.knock_out, request.underwater, request.fumbled_save)
    harm = apply_damage(target, rolled_damage, context, request.critical, hit)
    return DamageResult(**harm.harm_fields(), target=target, attacker=attacker)


def _note_unused_options(request: DamageRequest, context: RuleContext) -> None:
    if not request.critical:
        note_ignored(request, ["critical_rule"], "jad.ignored-because-not-critical", context)
    if not counts_hit_points(request.target):
        note_ignored(request, ["knock_out"], "jad.ignored-because-no-hit-points", context)
    if request.fumbled_save and InjuryTrigger.FUMBLED_SAVE not in triggers_of(request.target):
        note_ignored(request, ["fumbled_save"], "jad.ignored-because-no-such-injury", context)
    note_unused_inspiration(request.inspiration, request.damage, request.average_damage, context)


def same_creature_in(targets: Iterable[Creature], attacker: Creature | None) -> Creature | None:
    """The attacker, or its entry among the targets if its own damage catches it."""
    if attacker is None or attacker.id is None:
        return attacker
    return next((target for target in targets if target.id == attacker.id), attacker)


def instant_kill_damage(
    rolled_damage: list[RolledDamage], target: Creature, context: RuleContext
) -> list[RolledDamage]:
    """Multiplies the damage for an instant kill, on a target that is asleep or as helpless."""
    rating = target.challenge_rating
    times = max(proficiency_bonus(target) if rating is None else int(rating), LOWEST_KILL_MULTIPLIER)
    context.step("jad.instant-kill", target.id, times=times)
    return map_amounts(rolled_damage, lambda amount: amount * times)


def no_harm() -> Harm:
    return Harm(damage_dealt=0, parts=[], concentration_dc=None)


def concentration_dc(dealt: int) -> int:
    return max(dealt // 2, LOWEST_CONCENTRATION_DC)


def counts_hit_points(creature: Creature) -> bool:
    """Whether its hit points are tracked. If not, damage to it is only added up."""
    given = creature.hit_points is not None or creature.max_hit_points is not None
    return given or creature.status is not Status.CONSCIOUS


def apply_damage(
    target: Creature,
    rolled_damage: Iterable[RolledDamage],
    context: RuleContext,
    critical: bool = False,
    hit: HitDetails = PLAIN_HIT,
) -> Harm:
    """Deals rolled damage: defenses, temporary hit points, the drop to 0, and the saves that it calls for."""
    require_alive(target)
    dealt, parts = receive_damage(target, rolled_damage, hit, context)
    triggers: list[InjuryTrigger] = []
    if dealt and counts_hit_points(target):
        triggers = _take_loss(target, dealt, context, critical, hit)
    else:
        context.step("jad.damage" if dealt else "jad.unharmed", target.id, dealt=dealt)
    if dealt and target.variants and not is_dead(target):
        by_dice = [InjuryTrigger.CRITICAL_HIT] * critical + [InjuryTrigger.FUMBLED_SAVE] * hit.fumbled_save
        _risk_injury(target, by_dice + triggers, parts, hit, context)
    dc = concentration_dc(dealt) if dealt and target.concentrating else None
    if dc:
        context.step("jad.concentration-owed", target.id, dc=dc)
    return Harm(damage_dealt=dealt, parts=parts, concentration_dc=dc)


def receive_damage(
    target: Creature, rolled_damage: Iterable[RolledDamage], hit: HitDetails, context: RuleContext
) -> tuple[int, list[DamageTaken]]:
    """Finds the damage dealt and its parts, and ends what damage ends. The caller takes the hit points."""
    parts = past_defenses(target, rolled_damage, hit.underwater, context)
    dealt = sum([part.dealt for part in parts])
    if dealt and target.injuries and suffers(target, InjuryKind.FRAILTY):
        dealt += target.level
        context.step("jad.frailty", target.id, extra=target.level)
    context.notify("damage", target.id, source_id=hit.source_id, amount=dealt, parts=parts)
    if dealt and target.effects:
        stop_regeneration(target, (part.type for part in parts if part.dealt), context)
        end_effects(target, lambda effect: effect.ends_on_damage, context)
    return dealt, parts


def lose_hit_points(
    target: Creature,
    amount: int,
    context: RuleContext,
    hit: HitDetails,
    damage_type: DamageType | None = None,
) -> None:
    """Takes hit points without a hit, so an injury comes only if it is chosen over going down."""
    context.notify("loss", target.id, source_id=hit.source_id, amount=amount, type=damage_type)
    if amount and damage_type:
        end_effects(target, lambda effect: effect.ends_on_damage, context)
    if InjuryTrigger.OWN_CHOICE in _take_loss(target, amount, context, False, hit):
        risk = InjuryRisk(trigger=InjuryTrigger.OWN_CHOICE, source_id=hit.source_id, damage_type=damage_type)
        risk_injury(target, risk, context)


def _take_loss(
    target: Creature, amount: int, context: RuleContext, critical: bool, hit: HitDetails
) -> list[InjuryTrigger]:
    """Takes temporary and then real hit points. Returns the triggers of injury that the loss meets."""
    absorbed = min(amount, target.temporary_hit_points)
    if absorbed:
        target.temporary_hit_points -= absorbed
        context.step("jad.temporary-points", target.id, absorbed=absorbed)
    loss, before, maximum = amount - absorbed, hit_points(target), max_hit_points(target)
    if not loss:
        return []
    if before < (target.hit_points or 0):
        context.step("jad.lowered-maximum", target.id, maximum=maximum)
    after = target.hit_points = max(before - loss, 0)
    if before:
        context.step("jad.hit-points", target.id, loss=loss, after=after)
    else:
        context.step("jad.damage", target.id, dealt=loss)
    chosen = not after and reach_zero(target, loss - before, critical, hit, context)
    if target.variants is None:
        return []
    left_over = loss - before if before and not target.hit_points else 0
    met = {
        InjuryTrigger.OWN_CHOICE: chosen,
        InjuryTrigger.BELOW_HALF: 2 * after < maximum <= 2 * before,
        InjuryTrigger.HALF_IN_ONE_HIT: 2 * (before - after) > maximum,
        InjuryTrigger.OVERKILL_BY_HALF: left_over >= max(maximum // 2, 1),
        InjuryTrigger.OVERKILL_BY_LEVEL: left_over > 2 * target.level,
    }
    return [trigger for trigger in met if met[trigger]]


def _risk_injury(
    target: Creature,
    met: list[InjuryTrigger],
    parts: list[DamageTaken],
    hit: HitDetails,
    context: RuleContext,
) -> None:
    """One hit risks one injury, however many triggers it meets. One that was chosen is certain."""
    played = [trigger for trigger in met if trigger in triggers_of(target)]
    if played:
        risk = InjuryRisk(
            trigger=InjuryTrigger.OWN_CHOICE if InjuryTrigger.OWN_CHOICE in played else played[0],
            source_id=hit.source_id,
            damage_type=max(parts, key=lambda part: part.dealt).type,
            damage=min(sum(part.dealt for part in parts), MAX_AMOUNT),
        )
        risk_injury(target, risk, context)
