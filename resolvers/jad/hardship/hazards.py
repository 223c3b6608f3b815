"""Hazards of the environment."""

from dataclasses import dataclass

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.aiming import Attack, after_attacking, armor_class_against
from resolvers.jad.combat.attacks.attack_roll import AttackRolls, roll_attack
from resolvers.jad.combat.damage.area import takes_effects
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import RolledDamage, damage_roll_mode, halved, roll_damage, unrolled
from resolvers.jad.creature.condition_rules import is_immune
from resolvers.jad.creature.custom_effects import is_named
from resolvers.jad.creature.effects import add_condition, add_effect, effects_of, end_effects
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.hardship.hazard_table import hazard_guide
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import RollOptions
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart, SaveEffect
from schema.jad.effects import Effect, EffectKind
from schema.jad.hardship.hazards import (
    Hazard,
    HazardEscalation,
    HazardGuide,
    HazardOutcome,
    HazardRelief,
    HazardRequest,
    HazardResult,
    HazardTarget,
)
from schema.jad.terms import Ability, RollKind
from schema.jad.variants import OptionalRules
from schema.jad.weapons import Aim
from schema.notation.grammar import parse
from schema.refusals import needed


@dataclass(slots=True)
class HazardRoll:
    """The d20 that decides whether one target avoids a hazard. A target that does not resist has none."""

    target: Creature
    pending: PendingRoll | None = None
    attack: AttackRolls | None = None
    """Set if the d20 is the hazard's attack rather than the target's save or check."""

    @property
    def avoided(self) -> bool:
        if self.attack:
            return not self.attack.verdict().hit
        return self.pending is not None and not self.pending.fails

    @property
    def critical(self) -> bool:
        return self.attack is not None and self.attack.verdict().critical

    def options(self, context: RuleContext) -> list[Option]:
        """Lists what the target's inspiration may do. A hazard has none of its own."""
        if self.attack:
            found = self.attack.options(context)
            return [option for option in found if option.choice.kind is RollChoiceKind.FORCE_REROLL]
        return self.pending.options_if_failed(context) if self.pending else []

    def explain(self, context: RuleContext) -> None:
        if self.attack:
            self.attack.explain(context)
        elif self.pending:
            self.pending.judge(context)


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
    guide = hazard_guide(request.severity, request.level, context) if request.severity else None
    attacks = request.roll is RollKind.ATTACK
    number = _attack_bonus_or_dc(request, guide)
    damage = request.damage or []
    if request.damage is None and guide and not request.escalation:
        damage = [DamagePart(amount=parse(guide.damage), type=request.damage_type)]
    _note_ignored_fields(request, damage, context)
    return HazardResult(
        guide=guide,
        dc=None if attacks else number,
        attack_bonus=number if attacks else None,
        targets=_resolve_hazard(request, number, damage, request.targets, context),
    )


def _resolve_hazard(
    hazard: Hazard, number: int, damage: list[DamagePart], targets: list[HazardTarget], context: RuleContext
) -> list[HazardOutcome]:
    """Rolls a hazard against its targets and applies it. `number` is its attack bonus or its DC."""
    rolls = [_roll_against(target, hazard, number, context) for target in targets]

    def is_harmed(roll: HazardRoll) -> bool:
        return hazard.on_success is SaveEffect.HALF or not roll.avoided

    def own_damage(roll: HazardRoll) -> list[RolledDamage]:
        mode = damage_roll_mode(OptionalRules(), roll.target, roll.critical)
        return roll_damage(damage, context, None, mode)

    if hazard.roll is RollKind.ATTACK:
        first_damage = [own_damage(roll) if is_harmed(roll) else [] for roll in rolls]
    else:
        # Those who save share one roll, as under a spell.
        first_damage = [roll_damage(damage, context) if any(map(is_harmed, rolls)) else []] * len(rolls)
    were_critical = [roll.critical for roll in rolls]
    context.choices.settle(lambda: [option for roll in rolls for option in roll.options(context)])
    # Immunity goes by the hazard's own damage, since none is rolled for one who avoids it.
    threat, outcomes = [unrolled(part) for part in damage], []
    for roll, rolled_damage, was_critical in zip(rolls, first_damage, were_critical, strict=True):
        roll.explain(context)
        if not is_harmed(roll):
            rolled_damage = []
        elif roll.critical != was_critical:
            rolled_damage = own_damage(roll)
        outcomes.append(_apply_hazard(hazard, roll, threat, rolled_damage, context))
    return outcomes


def _attack_bonus_or_dc(hazard: Hazard, guide: HazardGuide | None) -> int:
    if hazard.roll is RollKind.ATTACK:
        if guide and hazard.attack_bonus is None:
            return guide.lowest_attack_bonus
        return needed(hazard.attack_bonus, hazard, "attack_bonus")
    return guide.lowest_dc if guide and hazard.dc is None else needed(hazard.dc, hazard, "dc")


def _roll_against(target: HazardTarget, hazard: Hazard, number: int, context: RuleContext) -> HazardRoll:
    """Rolls the hazard's attack on a target, or the target's save or check against it."""
    creature = target.creature
    require_alive(creature)
    if target.unresisting:
        context.step("jad.hazard-unresisted", creature.id)
        note_ignored(
            target, [*ROLL_OPTIONS, "careful"], "jad.ignored-because-not-rolling", context, creature.id
        )
        return HazardRoll(creature)
    if hazard.roll is RollKind.ATTACK:
        note_ignored(target, ROLL_OPTIONS, "jad.ignored-because-hazard-attacks", context, creature.id)
        attack = Attack(Aim(), RollOptions(modifier=number, disadvantage=target.careful))
        # A hazard is neither in melee nor at range, so there is nothing to aim.
        test = d20.D20Test(RollKind.ATTACK, "attack", attack.roll, opponent=creature)
        rolls = roll_attack(test, armor_class_against(attack.aim, creature, context), attack, context)
        return HazardRoll(creature, rolls.attack, rolls)
    ability = hazard.ability or Ability.DEXTERITY
    if hazard.roll is RollKind.SAVE:
        test = d20.save_test(creature, ability, options=target)
    else:
        test = check_by(creature, target, "check", hazard.ability if hazard.skill else ability, hazard.skill)
    if target.careful:
        test.roll_effects.append((RollEffect.ADVANTAGE, d20.RollCause.SITUATION))
    return HazardRoll(creature, PendingRoll.make(test, context, number))


def _apply_hazard(
    hazard: Hazard,
    roll: HazardRoll,
    threat: list[RolledDamage],
    rolled_damage: list[RolledDamage],
    context: RuleContext,
) -> HazardOutcome:
    """Deals one target the damage, the condition and the next stage."""
    creature, shown, harm = roll.target, roll.pending.rolled if roll.pending else None, None
    if rolled_damage:
        if roll.avoided:
            rolled_damage = halved(rolled_damage, "jad.hazard-halved", creature, context)
        fumbled = hazard.roll is RollKind.SAVE and shown is not None and shown.natural == 1
        hit = HitDetails(fumbled_save=fumbled, merciless=True)
        harm = apply_damage(creature, rolled_damage, context, roll.critical, hit)
    if roll.attack:
        after_attacking(Aim(), roll.attack.test, not roll.avoided, context)
    condition = hazard.lesser_condition if roll.avoided else hazard.condition
    affected = takes_effects(creature, threat)
    if condition and affected:
        add_condition(creature, condition, context)
    escalation = hazard.escalation
    stage = _escalate(creature, escalation, roll.avoided, affected, context) if escalation else None
    return HazardOutcome(
        avoided=roll.avoided,
        roll=shown,
        critical=roll.critical,
        damage_dealt=harm.damage_dealt if harm else 0,
        concentration_dc=harm.concentration_dc if harm and creature.concentrating else None,
        stage=stage,
        last_stage=escalation is not None and stage == len(escalation.stages),
        creature=creature,
    )


def _escalate(
    creature: Creature, escalation: HazardEscalation, resisted: bool, affected: bool, context: RuleContext
) -> int:
    """Moves a creature one stage deeper into a hazard, or out of it, and returns its stage."""
    holds = [one for one in effects_of(creature, EffectKind.CONDITION) if is_named(one, escalation.name)]
    before = min(max((hold.amount or 1 for hold in holds), default=0), len(escalation.stages))
    relieved = {
        HazardRelief.HOLD: before,
        HazardRelief.STEP_BACK: max(before - 1, 0),
        HazardRelief.BREAK_FREE: 0,
    }
    stage = relieved[escalation.relief] if resisted else min(before + affected, len(escalation.stages))
    if stage > before and is_immune(creature, escalation.stages[stage - 1]):
        context.step("jad.immune-to-condition", creature.id, condition=escalation.stages[stage - 1])
        stage = before
    if stage != before:
        end_effects(creature, lambda effect: effect in holds, context)
        if stage:
            condition = escalation.stages[stage - 1]
            hold = Effect(kind=EffectKind.CONDITION, condition=condition, name=escalation.name, amount=stage)
            stage = stage if add_effect(creature, hold, context) else 0
    state = context.text(
        "jad.hazard-holds" if stage else "jad.hazard-holds-not", stage=stage, stages=len(escalation.stages)
    )
    context.step("jad.hazard-stage", creature.id, name=escalation.name, state=state)
    return stage


def _note_ignored_fields(request: HazardRequest, damage: list[DamagePart], context: RuleContext) -> None:
    if request.roll is RollKind.ATTACK:
        note_ignored(request, ["dc", "ability", "skill"], "jad.ignored-because-hazard-attacks", context)
    else:
        note_ignored(request, ["attack_bonus"], "jad.ignored-because-hazard-does-not-attack", context)
    if request.roll is RollKind.SAVE:
        note_ignored(request, ["skill"], "jad.ignored-because-a-save", context)
    if not request.severity:
        note_ignored(request, ["level"], "jad.ignored-because-no-severity", context)
    if not damage:
        note_ignored(request, ["damage_type", "on_success"], "jad.ignored-because-hazard-deals-none", context)
    elif request.damage:
        note_ignored(request, ["damage_type"], "jad.ignored-because-damage-is-typed", context)
    if not request.targets:
        unused = ["damage", "condition", "lesser_condition", "escalation"]
        note_ignored(request, unused, "jad.ignored-because-hazard-has-no-targets", context)
