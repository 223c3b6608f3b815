"""Hazards of the environment."""

from dataclasses import dataclass

from resolvers.declarations import Table, operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.combat.attack_roll import Exchange, attack_test
from resolvers.jad.combat.damage import hurt, manner_of
from resolvers.jad.combat.damage_dice import Blow, halved, roll_damage, total_of
from resolvers.jad.combat.defenses import is_untouched_by
from resolvers.jad.combat.dying import Hit
from resolvers.jad.creature.effects import add_condition, add_effect, effects_of, end_effects, loosen_grapples
from resolvers.jad.creature.influences import is_immune
from resolvers.jad.creature.inspiration import Decisions, Option
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import is_dead, require_alive
from resolvers.jad.travel.party import check_by
from resolvers.play import Play
from schema.dice.grammar import parse
from schema.jad.checks.rolls import D20Roll, RollOptions
from schema.jad.combat.area import SaveEffect
from schema.jad.combat.damage import DamagePart, SingleHitOptions
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.hardship.hazards import (
    HazardEscalation,
    HazardGuide,
    HazardOutcome,
    HazardRelief,
    HazardRequest,
    HazardResult,
    HazardSeverity,
    HazardTarget,
)
from schema.jad.terms import Ability, RollKind
from schema.refusals import needed


@dataclass(frozen=True)
class SeverityRow:
    code: HazardSeverity
    lowest_dc: int
    highest_dc: int
    lowest_attack_bonus: int
    highest_attack_bonus: int | None


@dataclass(frozen=True)
class HazardDamageRow:
    from_level: int
    to_level: int
    nasty: str
    dangerous: str
    deadly: str


SEVERITIES = {
    row.code: row
    for row in (
        SeverityRow(HazardSeverity.NASTY, 10, 11, 3, 5),
        SeverityRow(HazardSeverity.DANGEROUS, 12, 15, 6, 8),
        SeverityRow(HazardSeverity.DEADLY, 16, 20, 9, None),
    )
}
DAMAGE = [
    HazardDamageRow(1, 4, "1k10", "2k10", "4k10"),
    HazardDamageRow(5, 10, "2k10", "4k10", "10k10"),
    HazardDamageRow(11, 16, "4k10", "10k10", "18k10"),
    HazardDamageRow(17, 20, "10k10", "18k10", "24k10"),
]
SEVERITY_TABLE = Table("hazard-severities", list(SEVERITIES.values()))
DAMAGE_TABLE = Table("hazard-damage", DAMAGE)


@dataclass(slots=True)
class Brush:
    """One creature's d20, or the hazard's against it, while inspiration may still change it."""

    dc: int
    attempt: Attempt | None = None
    """None if it does not resist."""
    exchange: Exchange | None = None

    @property
    def avoided(self) -> bool:
        if self.exchange:
            return not self.exchange.verdict().hit
        return self.attempt is not None and self.attempt.reaches(self.dc)

    @property
    def critical(self) -> bool:
        return self.exchange is not None and self.exchange.verdict().critical

    @property
    def roll(self) -> D20Roll | None:
        return self.attempt.rolled if self.attempt else None

    def options(self, play: Play) -> list[Option]:
        if self.exchange:
            # A hazard has no inspiration of its own.
            return [option for option in self.exchange.options(play) if option.creature]
        return self.attempt.options(True, play) if self.attempt and not self.avoided else []

    def explain(self, play: Play) -> None:
        if self.exchange:
            self.exchange.explain(play)
        elif self.attempt:
            d20.judge(self.attempt.test, self.attempt.rolled, self.dc, play)


@operation(
    example={
        "severity": "DANGEROUS",
        "level": 3,
        "onSuccess": "HALF",
        "targets": [
            {"creature": {"id": "Radka", "abilities": {"dexterity": 16}, "maxHitPoints": 24}},
            {"creature": {"id": "Bořek", "maxHitPoints": 31}},
        ],
        "seed": "drak",
    }
)
def hazard(request: HazardRequest, play: Play) -> HazardResult:
    """Gives a hazard its DC, attack and damage by severity and level, and resolves it against creatures."""
    guide = _guide(request.severity, request.level, play) if request.severity else None
    attacks = request.roll is RollKind.ATTACK
    number = _number(request, guide)
    brushes = [_brush(request, target, number, play) for target in request.targets]

    parts = request.damage or []
    if request.damage is None and guide and not request.escalation:
        parts = [DamagePart(amount=parse(guide.damage), type=request.damage_type)]

    def harms(brush: Brush) -> bool:
        return request.on_success is SaveEffect.HALF or not brush.avoided

    def damage(target: HazardTarget, brush: Brush) -> list[Blow]:
        return roll_damage(parts, play, None, manner_of(SingleHitOptions(), target.creature, brush.critical))

    # Those who save share one roll, as under a spell. Each attack has its own.
    shared = roll_damage(parts, play) if not attacks and any(map(harms, brushes)) else []
    thrown = [
        (brush.critical, damage(target, brush) if attacks and harms(brush) else shared)
        for target, brush in zip(request.targets, brushes, strict=True)
    ]
    decisions = Decisions(request.choices, play)
    if decisions.concern(*(target.creature for target in request.targets)):
        decisions.settle(lambda: [option for brush in brushes for option in brush.options(play)])
    outcomes = []
    for target, brush, (was_critical, blows) in zip(request.targets, brushes, thrown, strict=True):
        brush.explain(play)
        if not harms(brush):
            blows = []
        elif brush.critical != was_critical:
            blows = damage(target, brush)
        outcomes.append(_strike(request, target.creature, brush, blows, decisions, play))
    loosen_grapples([target.creature for target in request.targets], play)
    return HazardResult(
        guide=guide,
        dc=None if attacks else number,
        attack_bonus=number if attacks else None,
        targets=outcomes,
        choices=decisions.still_open(),
    )


def _guide(severity: HazardSeverity, level: int, play: Play) -> HazardGuide:
    row = SEVERITIES[severity]
    damage = getattr([band for band in DAMAGE if band.from_level <= level][-1], severity.lower())
    play.step(
        "jad.hazard-guide",
        severity=severity,
        level=level,
        lowest=row.lowest_dc,
        highest=row.highest_dc,
        attack=row.lowest_attack_bonus,
        damage=damage,
    )
    return HazardGuide(
        lowest_dc=row.lowest_dc,
        highest_dc=row.highest_dc,
        lowest_attack_bonus=row.lowest_attack_bonus,
        highest_attack_bonus=row.highest_attack_bonus,
        damage=damage,
    )


def _number(request: HazardRequest, guide: HazardGuide | None) -> int:
    """The attack bonus or the DC."""
    if request.roll is RollKind.ATTACK:
        if guide and request.attack_bonus is None:
            return guide.lowest_attack_bonus
        return needed(request.attack_bonus, request, "attack_bonus")
    return guide.lowest_dc if guide and request.dc is None else needed(request.dc, request, "dc")


def _brush(request: HazardRequest, target: HazardTarget, number: int, play: Play) -> Brush:
    creature = target.creature
    require_alive(creature)
    if target.unresisting:
        play.step("jad.hazard-unresisted", creature.id)
        return Brush(number)
    if request.roll is RollKind.ATTACK:
        test = attack_test(RollOptions(modifier=number, disadvantage=target.careful), None, creature)
        armor_class, attack = needed(creature.armor_class, creature, "armor_class"), Attempt.make(test, play)
        return Brush(armor_class, attack, Exchange(test, armor_class, attack=attack))
    ability = request.ability or Ability.DEXTERITY
    if request.roll is RollKind.SAVE:
        test = d20.save_test(creature, ability, options=target)
    else:
        test = check_by(
            creature, target, "check", request.ability if request.skill else ability, request.skill
        )
    if target.careful:
        test.sways.append((Sway.ADVANTAGE, d20.Reason.SITUATION))
    return Brush(number, Attempt.make(test, play))


def _strike(
    request: HazardRequest,
    creature: Creature,
    brush: Brush,
    blows: list[Blow],
    decisions: Decisions,
    play: Play,
) -> HazardOutcome:
    harm = None
    if blows:
        fumbled = request.roll is RollKind.SAVE and brush.roll is not None and brush.roll.natural == 1
        if brush.avoided:
            blows = halved(blows)
            play.step("jad.hazard-halved", creature.id, amount=max(total_of(blows), 0))
        harm = hurt(
            creature,
            blows,
            play,
            brush.critical,
            Hit(decisions=decisions, fumbled_save=fumbled, merciless=True),
        )
    condition = request.lesser_condition if brush.avoided else request.condition
    if condition and not is_dead(creature) and not is_untouched_by(creature, blows):
        add_condition(creature, condition, play)
    escalation = request.escalation
    stage = _escalate(creature, escalation, brush.avoided, play) if escalation else None
    return HazardOutcome(
        avoided=brush.avoided,
        roll=brush.roll,
        critical=brush.critical,
        damage_dealt=harm.damage_dealt if harm else 0,
        concentration_dc=harm.concentration_dc if harm and creature.concentrating else None,
        stage=stage,
        last_stage=escalation is not None and stage == len(escalation.stages),
        creature=creature,
    )


def _escalate(creature: Creature, escalation: HazardEscalation, resisted: bool, play: Play) -> int:
    holds = [one for one in effects_of(creature, EffectKind.CONDITION) if one.name == escalation.name]
    before = min(max((hold.amount or 1 for hold in holds), default=0), len(escalation.stages))
    relieved = {
        HazardRelief.HOLD: before,
        HazardRelief.STEP_BACK: max(before - 1, 0),
        HazardRelief.BREAK_FREE: 0,
    }
    stage = relieved[escalation.relief] if resisted else min(before + 1, len(escalation.stages))
    if stage > before and is_immune(creature, escalation.stages[stage - 1]):
        play.step("jad.immune-to-condition", creature.id, condition=escalation.stages[stage - 1])
        stage = before
    if stage != before:
        end_effects(creature, lambda effect: effect in holds, play)
        if stage:
            condition = escalation.stages[stage - 1]
            hold = Effect(kind=EffectKind.CONDITION, condition=condition, name=escalation.name, amount=stage)
            stage = stage if add_effect(creature, hold, play) else 0
    play.step(
        "jad.hazard-stage", creature.id, name=escalation.name, stage=stage, stages=len(escalation.stages)
    )
    return stage
