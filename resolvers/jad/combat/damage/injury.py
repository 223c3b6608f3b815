"""Suffering an injury: the save, the table, and what it does at once."""

from dataclasses import replace

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import counts_hit_points, lose_hit_points
from resolvers.jad.creature.condition_rules import variants_of
from resolvers.jad.creature.effects import add_effect
from resolvers.jad.creature.injuries import COMBAT, HARSH, INJURY_RULES, LINGERING, InjuryRule
from resolvers.jad.creature.injury_risks import triggers_under
from resolvers.jad.creature.recovery import add_injury
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import is_dead, require_alive
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.combat.damage.injury import InjuryEntry, InjuryRequest, InjuryResult
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.injuries import (
    Injury,
    InjuryKind,
    InjuryRisk,
    InjuryRules,
    InjurySave,
    InjurySystem,
    InjuryTrigger,
)
from schema.jad.terms import Ability, Condition, DamageType, Proficiency, Status
from schema.refusals import Refusal, needed

TABLES = {
    InjurySystem.COMBAT: COMBAT,
    InjurySystem.LINGERING: LINGERING,
    InjurySystem.HARSH_UNIFORM: LINGERING,
    InjurySystem.HARSH_BY_TYPE: LINGERING,
    InjurySystem.UNIFORM: [INJURY_RULES[InjuryKind.REELING]],
}
_BY_TYPE = {row.damage_type: row.code for row in HARSH}
_FAILURES_THAT_HINDER = 2


@operation(
    example={"creature": {"id": "Bořek"}, "risk": {"trigger": "CRITICAL_HIT"}, "seed": "drak"},
    followed_by=["injury-recovery"],
)
def injury(request: InjuryRequest, context: RuleContext) -> InjuryResult:
    """Rolls the save against a combat, lingering or harsh injury, and on a failure the injury itself."""
    creature = request.creature
    require_alive(creature)
    rules = request.rules or variants_of(creature).injuries or InjuryRules()
    risk = _take_risk(request)
    if rules.system is InjurySystem.HARSH_BY_TYPE and (
        not request.injury or INJURY_RULES[request.injury] in LINGERING
    ):
        needed(risk.damage_type, request.risk or request, "damage_type" if request.risk else "risk")
    triggered = bool(request.injury) or not request.risk or risk.trigger in (None, *triggers_under(rules))
    save, row = None, None
    if not triggered:
        context.step("jad.injury-not-triggered", creature.id, trigger=risk.trigger)
    elif request.injury:
        row = INJURY_RULES[request.injury]
    else:
        save, row = _roll_injury(creature, rules, risk, request, context)
    if save is None:
        note_ignored(request, ROLL_OPTIONS, "jad.ignored-because-no-save", context)
    burn = _burn(creature, risk)
    kinds = inflict_injury(creature, row.code, rules, risk, context) if row else []
    return InjuryResult(
        triggered=triggered,
        save=save,
        injured=row is not None,
        face=row.face if row and not request.injury else None,
        injuries=[
            InjuryEntry(code=kind, name=context.name(kind), summary=context.summary(kind)) for kind in kinds
        ],
        damage_dealt=burn if InjuryKind.BURNS in kinds else 0,
        creature=creature,
    )


def roll_owed_injuries(creature: Creature, context: RuleContext) -> None:
    """Rolls every save against an injury that the creature owes and that is due."""
    rules = variants_of(creature).injuries or InjuryRules()
    while not is_dead(creature) and (risk := _take_due_risk(creature)):
        if rules.system is InjurySystem.HARSH_BY_TYPE and risk.damage_type is None:
            # A failed death save, say, has no type of damage to pick a harsh injury by.
            played = replace(rules, system=InjurySystem.HARSH_UNIFORM)
        else:
            played = rules
        if row := _roll_injury(creature, played, risk, RollOptions(), context)[1]:
            inflict_injury(creature, row.code, played, risk, context)


def _roll_injury(
    creature: Creature, rules: InjuryRules, risk: InjuryRisk, options: RollOptions, context: RuleContext
) -> tuple[Outcome | None, InjuryRule | None]:
    """The save, which a chosen injury has none of, and the row of the table if it fails."""
    save, row = None, None
    if risk.trigger is InjuryTrigger.OWN_CHOICE:
        row = roll_on_table(rules.system, creature.id, context)
    else:
        roll = PendingRoll.make(_save(creature, options, rules, risk), context, rules.dc)
        context.choices.offer(lambda: roll.options(roll.fails, context))
        table = context.tentative(
            lambda: roll_on_table(rules.system, creature.id, context) if roll.fails else None
        )
        context.choices.settle()
        save = roll.judge(context)
        if save.success:
            table.discard()
            context.step("jad.injury-avoided", creature.id)
        else:
            row = table.value
    if row and row.face:
        context.step("jad.injury-roll", creature.id, face=row.face)
    return save, row


def _take_risk(request: InjuryRequest) -> InjuryRisk:
    """The risk to roll for. A given one settles the owed one that it repeats, or one of its trigger."""
    owed, given = request.creature.injury_risks, request.risk
    if given:
        if alike := [one for one in owed if one.trigger is given.trigger]:
            owed.remove(given if given in alike else alike[0])
        return given
    if request.injury or not owed:
        return InjuryRisk()
    if due := _take_due_risk(request.creature):
        return due
    raise Refusal("jad.injury-not-due", request.creature, "injury_risks")


def _take_due_risk(creature: Creature) -> InjuryRisk | None:
    """Takes the first owed save off the list. One that is owed on waking waits until then."""
    for place, risk in enumerate(creature.injury_risks):
        if risk.trigger is not InjuryTrigger.WAKING or creature.status is Status.CONSCIOUS:
            return creature.injury_risks.pop(place)
    return None


def _save(creature: Creature, options: RollOptions, rules: InjuryRules, risk: InjuryRisk) -> d20.D20Test:
    ability = None if rules.save is InjurySave.BARE else Ability.CONSTITUTION
    test = d20.save_test(creature, ability, "injury-save", options)
    if rules.save is not InjurySave.FULL:
        test.proficiency = Proficiency.NONE
    if risk.death_save_failures >= _FAILURES_THAT_HINDER:
        test.roll_effects.append((RollEffect.DISADVANTAGE, InjuryTrigger.FAILED_DEATH_SAVE))
    return test


def roll_on_table(system: InjurySystem, actor: str | None, context: RuleContext) -> InjuryRule:
    table = TABLES[system]
    return table[context.die(len(table), "injury", actor) - 1] if len(table) > 1 else table[0]


def inflict_injury(
    creature: Creature,
    kind: InjuryKind,
    rules: InjuryRules,
    risk: InjuryRisk,
    context: RuleContext,
) -> list[InjuryKind]:
    """Gives the creature an injury, and returns all that it suffers.

    A harsh injury is a lingering one with an effect at once: beside it, or by damage type in its place.
    """
    creature.scars = min(creature.scars + 1, MAX_AMOUNT)
    harsh = INJURY_RULES[kind] in LINGERING
    if harsh and rules.system is InjurySystem.HARSH_BY_TYPE:
        suffered = [Injury(kind=_BY_TYPE[risk.damage_type], becomes=kind)]
    elif harsh and rules.system is InjurySystem.HARSH_UNIFORM:
        suffered = [Injury(kind=kind), Injury(kind=InjuryKind.REELING)]
    else:
        suffered = [Injury(kind=kind)]
    for one in suffered:
        one.source_id, one.fresh = risk.source_id, bool(INJURY_RULES[one.kind].first_turn)
        add_injury(creature, one, context)
        _apply_immediate_effect(creature, one.kind, risk, context)
    if rules.takes_out and not is_dead(creature):
        out = Effect(kind=EffectKind.CONDITION, condition=Condition.UNCONSCIOUS, from_injury=True)
        add_effect(creature, out, context)
    return list(dict.fromkeys([kind, *(one.kind for one in suffered)]))


def _apply_immediate_effect(
    creature: Creature, kind: InjuryKind, risk: InjuryRisk, context: RuleContext
) -> None:
    if INJURY_RULES[kind].acts_last:
        add_effect(creature, Effect(kind=EffectKind.ACTS_LAST, until=Until.SCENE_END), context)
    elif kind is InjuryKind.REELING:
        lost = Effect(kind=EffectKind.NO_REACTION, until=Until.OWN_TURN_START, from_injury=True)
        add_effect(creature, lost, context)
    elif kind is InjuryKind.BURNS and counts_hit_points(creature) and creature.status is Status.CONSCIOUS:
        hit = HitDetails(risk.source_id, merciless=risk.source_id is None)
        lose_hit_points(creature, _burn(creature, risk), context, hit, DamageType.FIRE)


def _burn(creature: Creature, risk: InjuryRisk) -> int:
    """Half again the hit points lost to the hit. Whoever is at 0 has none more to lose."""
    return risk.damage // 2 if creature.status is Status.CONSCIOUS else 0
