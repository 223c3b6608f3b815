"""The one way in which damage reaches a creature, whatever caused it."""

from collections.abc import Iterable

from resolvers.declarations import operation
from resolvers.jad.combat.damage_dice import Blow, Manner, changed, roll_inspired_damage
from resolvers.jad.combat.defenses import past_defenses
from resolvers.jad.combat.dying import PLAIN_HIT, Hit, reach_zero
from resolvers.jad.creature.abilities import proficiency_bonus
from resolvers.jad.creature.effects import loosen_grapples
from resolvers.jad.creature.influences import variants_of
from resolvers.jad.creature.injuries import suffers
from resolvers.jad.creature.injury_risks import risk_injury, triggers_of
from resolvers.jad.creature.inspiration import DAMAGE_USES, Decisions, only_uses
from resolvers.jad.creature.vitality import hit_points, is_dead, max_hit_points, require_alive
from resolvers.play import Play
from schema.jad.combat.damage import DamageRequest, DamageResult, DamageTaken, Harm, SingleHitOptions
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryKind, InjuryRisk, InjuryTrigger
from schema.jad.terms import DamageType, Status
from schema.scalars import MAX_AMOUNT

LOWEST_CONCENTRATION_DC = 10
LOWEST_KILL_MULTIPLIER = 2


@operation(
    example={
        "damage": [{"amount": "2k6 + 3", "type": "SLASHING"}, {"amount": "1k6", "type": "FIRE"}],
        "target": {"id": "troll", "hitPoints": 30, "maxHitPoints": 84, "vulnerabilities": [{"type": "FIRE"}]},
        "seed": "drak",
    }
)
def damage(request: DamageRequest, play: Play) -> DamageResult:
    """Deals damage to a creature: its defenses, temporary hit points, and what happens at 0."""
    only_uses(request, request.inspiration, DAMAGE_USES)
    target = request.target
    attacker = among([target], request.attacker)
    actor = attacker.id if attacker else None
    manner = manner_of(request, target, request.critical)
    blows = roll_inspired_damage(request.damage, play, actor, manner, attacker, request.inspiration)
    if request.instant_kill:
        blows = multiplied(blows, target, play)
    decisions = Decisions(request.choices, play)
    hit = Hit(actor, request.knock_out, request.underwater, decisions, request.fumbled_save)
    harm = hurt(target, blows, play, request.critical, hit)
    if attacker and attacker.effects:
        loosen_grapples([attacker, target], play)
    return DamageResult(**vars(harm), target=target, attacker=attacker, choices=decisions.still_open())


def among(targets: Iterable[Creature], attacker: Creature | None) -> Creature | None:
    """Whoever is caught by their own blow is one creature, and has one state."""
    if attacker is None or attacker.id is None:
        return attacker
    return next((target for target in targets if target.id == attacker.id), attacker)


def manner_of(options: SingleHitOptions, target: Creature, critical: bool) -> Manner:
    rules = variants_of(target).injuries
    enlarged = critical and not (rules and rules.replaces_critical)
    return Manner(options.critical_rule if enlarged else None, options.average_damage)


def multiplied(blows: list[Blow], target: Creature, play: Play) -> list[Blow]:
    """An instant kill, for a target that is asleep or as helpless."""
    rating = target.challenge_rating
    times = max(proficiency_bonus(target) if rating is None else int(rating), LOWEST_KILL_MULTIPLIER)
    play.step("jad.instant-kill", target.id, times=times)
    return changed(blows, lambda amount: amount * times)


def concentration_dc(dealt: int) -> int:
    return max(dealt // 2, LOWEST_CONCENTRATION_DC)


def counts_hit_points(creature: Creature) -> bool:
    given = creature.hit_points is not None or creature.max_hit_points is not None
    return given or creature.status is not Status.CONSCIOUS


def hurt(
    target: Creature, blows: Iterable[Blow], play: Play, critical: bool = False, hit: Hit = PLAIN_HIT
) -> Harm:
    require_alive(target)
    parts = past_defenses(target, blows, hit.underwater, play)
    dealt = sum([part.dealt for part in parts])
    if dealt and target.injuries and suffers(target, InjuryKind.FRAILTY):
        dealt += target.level
        play.step("jad.frailty", target.id, extra=target.level)
    triggers: list[InjuryTrigger] = []
    if dealt and counts_hit_points(target):
        triggers = _take_loss(target, dealt, play, critical, hit)
    else:
        play.step("jad.damage", target.id, dealt=dealt)
    if dealt and target.variants and not is_dead(target):
        by_dice = [InjuryTrigger.CRITICAL_HIT] * critical + [InjuryTrigger.FUMBLED_SAVE] * hit.fumbled_save
        _risk_injury(target, by_dice + triggers, parts, hit, play)
    dc = concentration_dc(dealt) if dealt and target.concentrating else None
    if dc:
        play.step("jad.concentration-owed", target.id, dc=dc)
    return Harm(damage_dealt=dealt, parts=parts, concentration_dc=dc)


def lose_hit_points(
    target: Creature, amount: int, play: Play, hit: Hit, damage_type: DamageType | None = None
) -> None:
    """A loss that is no hit of its own, so it brings an injury only if one is chosen over going down."""
    if InjuryTrigger.OWN_CHOICE in _take_loss(target, amount, play, False, hit):
        risk = InjuryRisk(trigger=InjuryTrigger.OWN_CHOICE, source_id=hit.source_id, damage_type=damage_type)
        risk_injury(target, risk, play)


def _take_loss(target: Creature, amount: int, play: Play, critical: bool, hit: Hit) -> list[InjuryTrigger]:
    """Past all defenses. Returns what about the loss might bring an injury."""
    absorbed = min(amount, target.temporary_hit_points)
    if absorbed:
        target.temporary_hit_points -= absorbed
        play.step("jad.temporary-points", target.id, absorbed=absorbed)
    loss, before, maximum = amount - absorbed, hit_points(target), max_hit_points(target)
    if not loss:
        return []
    if before < (target.hit_points or 0):
        play.step("jad.lowered-maximum", target.id, maximum=maximum)
    after = target.hit_points = max(before - loss, 0)
    if before:
        play.step("jad.hit-points", target.id, loss=loss, before=before, after=after)
    else:
        play.step("jad.damage", target.id, dealt=loss)
    chosen = not after and reach_zero(target, loss - before, critical, hit, play)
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
    target: Creature, met: list[InjuryTrigger], parts: list[DamageTaken], hit: Hit, play: Play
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
        risk_injury(target, risk, play)
