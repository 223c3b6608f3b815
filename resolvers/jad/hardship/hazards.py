"""Hazards of the environment."""

from dataclasses import dataclass

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.attack_roll import AttackRolls, attack_test
from resolvers.jad.combat.damage.defenses import is_untouched_by
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import RolledDamage, damage_roll_mode, halved, roll_damage, total_of
from resolvers.jad.creature import custom_effects
from resolvers.jad.creature.effects import add_condition, add_effect, effects_of, end_effects
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.status_rules import is_immune
from resolvers.jad.creature.vitality import is_dead, require_alive
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import D20Roll, RollOptions
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart, SaveEffect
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
from schema.jad.variants import OptionalRules
from schema.notation.grammar import parse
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
    attempt: PendingRoll | None = None
    """None if it does not resist."""
    exchange: AttackRolls | None = None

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

    def options(self, context: RuleContext) -> list[Option]:
        if self.exchange:
            # A hazard has no inspiration of its own.
            return [
                option
                for option in self.exchange.options(context)
                if option.choice.kind is RollChoiceKind.FORCE_REROLL
            ]
        return self.attempt.options(True, context) if self.attempt and not self.avoided else []

    def explain(self, context: RuleContext) -> None:
        if self.exchange:
            self.exchange.explain(context)
        elif self.attempt:
            d20.judge(self.attempt.test, self.attempt.rolled, self.dc, context)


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
    },
    followed_by=["death-save", "heal"],
)
def hazard(request: HazardRequest, context: RuleContext) -> HazardResult:
    """Gives a hazard its DC, attack and damage by severity and level, and resolves it against creatures."""
    guide = _guide(request.severity, request.level, context) if request.severity else None
    attacks = request.roll is RollKind.ATTACK
    number = _number(request, guide)
    brushes = [_brush(request, target, number, context) for target in request.targets]

    parts = request.damage or []
    if request.damage is None and guide and not request.escalation:
        parts = [DamagePart(amount=parse(guide.damage), type=request.damage_type)]

    def harms(brush: Brush) -> bool:
        return request.on_success is SaveEffect.HALF or not brush.avoided

    def damage(target: HazardTarget, brush: Brush) -> list[RolledDamage]:
        return roll_damage(
            parts, context, None, damage_roll_mode(OptionalRules(), target.creature, brush.critical)
        )

    # Those who save share one roll, as under a spell. Each attack has its own.
    shared = roll_damage(parts, context) if not attacks and any(map(harms, brushes)) else []
    thrown = [
        (brush.critical, damage(target, brush) if attacks and harms(brush) else shared)
        for target, brush in zip(request.targets, brushes, strict=True)
    ]
    context.choices.settle(lambda: [option for brush in brushes for option in brush.options(context)])
    outcomes = []
    for target, brush, (was_critical, rolled_damage) in zip(request.targets, brushes, thrown, strict=True):
        brush.explain(context)
        if not harms(brush):
            rolled_damage = []
        elif brush.critical != was_critical:
            rolled_damage = damage(target, brush)
        outcomes.append(_strike(request, target.creature, brush, rolled_damage, context))
    return HazardResult(
        guide=guide,
        dc=None if attacks else number,
        attack_bonus=number if attacks else None,
        targets=outcomes,
    )


def _guide(severity: HazardSeverity, level: int, context: RuleContext) -> HazardGuide:
    row = SEVERITIES[severity]
    damage = getattr([band for band in DAMAGE if band.from_level <= level][-1], severity.lower())
    context.step(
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


def _brush(request: HazardRequest, target: HazardTarget, number: int, context: RuleContext) -> Brush:
    creature = target.creature
    require_alive(creature)
    if target.unresisting:
        context.step("jad.hazard-unresisted", creature.id)
        return Brush(number)
    if request.roll is RollKind.ATTACK:
        test = attack_test(RollOptions(modifier=number, disadvantage=target.careful), None, creature)
        armor_class, attack = (
            custom_effects.armor_class(creature, context),
            PendingRoll.make(test, context),
        )
        return Brush(armor_class, attack, AttackRolls(test, armor_class, attack=attack))
    ability = request.ability or Ability.DEXTERITY
    if request.roll is RollKind.SAVE:
        test = d20.save_test(creature, ability, options=target)
    else:
        test = check_by(
            creature, target, "check", request.ability if request.skill else ability, request.skill
        )
    if target.careful:
        test.roll_effects.append((RollEffect.ADVANTAGE, d20.Reason.SITUATION))
    return Brush(number, PendingRoll.make(test, context))


def _strike(
    request: HazardRequest,
    creature: Creature,
    brush: Brush,
    rolled_damage: list[RolledDamage],
    context: RuleContext,
) -> HazardOutcome:
    harm = None
    if rolled_damage:
        fumbled = request.roll is RollKind.SAVE and brush.roll is not None and brush.roll.natural == 1
        if brush.avoided:
            rolled_damage = halved(rolled_damage)
            context.step("jad.hazard-halved", creature.id, amount=max(total_of(rolled_damage), 0))
        harm = apply_damage(
            creature,
            rolled_damage,
            context,
            brush.critical,
            HitDetails(fumbled_save=fumbled, merciless=True),
        )
    condition = request.lesser_condition if brush.avoided else request.condition
    if condition and not is_dead(creature) and not is_untouched_by(creature, rolled_damage):
        add_condition(creature, condition, context)
    escalation = request.escalation
    stage = _escalate(creature, escalation, brush.avoided, context) if escalation else None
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


def _escalate(creature: Creature, escalation: HazardEscalation, resisted: bool, context: RuleContext) -> int:
    holds = [one for one in effects_of(creature, EffectKind.CONDITION) if one.name == escalation.name]
    before = min(max((hold.amount or 1 for hold in holds), default=0), len(escalation.stages))
    relieved = {
        HazardRelief.HOLD: before,
        HazardRelief.STEP_BACK: max(before - 1, 0),
        HazardRelief.BREAK_FREE: 0,
    }
    stage = relieved[escalation.relief] if resisted else min(before + 1, len(escalation.stages))
    if stage > before and is_immune(creature, escalation.stages[stage - 1]):
        context.step("jad.immune-to-condition", creature.id, condition=escalation.stages[stage - 1])
        stage = before
    if stage != before:
        end_effects(creature, lambda effect: effect in holds, context)
        if stage:
            condition = escalation.stages[stage - 1]
            hold = Effect(kind=EffectKind.CONDITION, condition=condition, name=escalation.name, amount=stage)
            stage = stage if add_effect(creature, hold, context) else 0
    context.step(
        "jad.hazard-stage", creature.id, name=escalation.name, stage=stage, stages=len(escalation.stages)
    )
    return stage
