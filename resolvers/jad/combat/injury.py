"""Suffering an injury: the save, the table, and what it does at once."""

from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt, reconsider
from resolvers.jad.combat.damage import counts_hit_points, lose_hit_points
from resolvers.jad.combat.dying import Hit
from resolvers.jad.creature.effects import add_effect
from resolvers.jad.creature.influences import variants_of
from resolvers.jad.creature.injuries import COMBAT, HARSH, LINGERING, WOUNDS, Wound
from resolvers.jad.creature.injury_risks import triggers_under
from resolvers.jad.creature.inspiration import Decisions
from resolvers.jad.creature.recovery import add_injury
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import is_dead, require_alive
from resolvers.play import Play
from schema.jad.combat.injury import InjuryEntry, InjuryRequest, InjuryResult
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
from schema.scalars import MAX_AMOUNT

TABLES = {
    InjurySystem.COMBAT: COMBAT,
    InjurySystem.LINGERING: LINGERING,
    InjurySystem.HARSH_UNIFORM: LINGERING,
    InjurySystem.HARSH_BY_TYPE: LINGERING,
    InjurySystem.UNIFORM: [WOUNDS[InjuryKind.REELING]],
}
_BY_TYPE = {row.damage_type: row.code for row in HARSH}
_FAILURES_THAT_HINDER = 2


@operation(example={"creature": {"id": "Bořek"}, "risk": {"trigger": "CRITICAL_HIT"}, "seed": "drak"})
def injury(request: InjuryRequest, play: Play) -> InjuryResult:
    """Rolls the save against a combat, lingering or harsh injury, and on a failure the injury itself."""
    creature, decisions = request.creature, Decisions(request.choices, play)
    require_alive(creature)
    rules = request.rules or variants_of(creature).injuries or InjuryRules()
    risk = _take_risk(request)
    if rules.system is InjurySystem.HARSH_BY_TYPE and (
        not request.injury or WOUNDS[request.injury] in LINGERING
    ):
        needed(risk.damage_type, request.risk or request, "damage_type" if request.risk else "risk")
    triggered = bool(request.injury) or not request.risk or risk.trigger in (None, *triggers_under(rules))
    save, row = None, None
    if not triggered:
        play.step("jad.injury-not-triggered", creature.id, trigger=risk.trigger)
    elif request.injury or risk.trigger is InjuryTrigger.OWN_CHOICE:
        row = WOUNDS[request.injury] if request.injury else roll_on_table(rules.system, creature.id, play)
    else:
        attempt = Attempt.make(_save(request, rules, risk), play)
        first = play.thrown
        row = None if attempt.reaches(rules.dc) else roll_on_table(rules.system, creature.id, play)
        table_die = range(first, play.thrown)
        [save] = reconsider([(attempt, rules.dc)], play, decisions)
        if save.success:
            row = None
            play.discard(table_die)
            play.step("jad.injury-avoided", creature.id)
    face = row.face if row and not request.injury else None
    if face:
        play.step("jad.injury-roll", creature.id, face=face)
    kinds = inflict(creature, row.code, rules, risk, decisions, play) if row else []
    return InjuryResult(
        triggered=triggered,
        save=save,
        injured=row is not None,
        face=face,
        injuries=[InjuryEntry(code=kind, name=play.name(kind), summary=play.summary(kind)) for kind in kinds],
        damage_dealt=_burn(risk) if InjuryKind.BURNS in kinds else 0,
        creature=creature,
        choices=decisions.still_open(),
    )


def _take_risk(request: InjuryRequest) -> InjuryRisk:
    """One that is given settles the owed one that it repeats, or else the first of the same trigger."""
    owed, given = request.creature.injury_risks, request.risk
    if given:
        if alike := [one for one in owed if one.trigger is given.trigger]:
            owed.remove(given if given in alike else alike[0])
        return given
    if request.injury or not owed:
        return InjuryRisk()
    for place, risk in enumerate(owed):
        if risk.trigger is not InjuryTrigger.WAKING or request.creature.status is Status.CONSCIOUS:
            return owed.pop(place)
    raise Refusal("jad.injury-not-due", request.creature, "injury_risks")


def _save(request: InjuryRequest, rules: InjuryRules, risk: InjuryRisk) -> d20.Test:
    ability = None if rules.save is InjurySave.BARE else Ability.CONSTITUTION
    test = d20.save_test(request.creature, ability, "injury-save", request)
    if rules.save is not InjurySave.FULL:
        test.proficiency = Proficiency.NONE
    if risk.death_save_failures >= _FAILURES_THAT_HINDER:
        test.sways.append((Sway.DISADVANTAGE, InjuryTrigger.FAILED_DEATH_SAVE))
    return test


def roll_on_table(system: InjurySystem, actor: str | None, play: Play) -> Wound:
    table = TABLES[system]
    return table[play.die(len(table), "injury", actor) - 1] if len(table) > 1 else table[0]


def inflict(
    creature: Creature,
    kind: InjuryKind,
    rules: InjuryRules,
    risk: InjuryRisk,
    decisions: Decisions,
    play: Play,
) -> list[InjuryKind]:
    """A harsh injury is a lingering one with an effect at once: beside it, or by type in its place."""
    creature.scars = min(creature.scars + 1, MAX_AMOUNT)
    harsh = WOUNDS[kind] in LINGERING
    if harsh and rules.system is InjurySystem.HARSH_BY_TYPE:
        suffered = [Injury(kind=_BY_TYPE[risk.damage_type], becomes=kind)]
    elif harsh and rules.system is InjurySystem.HARSH_UNIFORM:
        suffered = [Injury(kind=kind), Injury(kind=InjuryKind.REELING)]
    else:
        suffered = [Injury(kind=kind)]
    for one in suffered:
        one.source_id, one.fresh = risk.source_id, bool(WOUNDS[one.kind].first_turn)
        add_injury(creature, one, play)
        _at_once(creature, one.kind, risk, decisions, play)
    if rules.takes_out and not is_dead(creature):
        out = Effect(kind=EffectKind.CONDITION, condition=Condition.UNCONSCIOUS, from_injury=True)
        add_effect(creature, out, play)
    return list(dict.fromkeys([kind, *(one.kind for one in suffered)]))


def _at_once(
    creature: Creature, kind: InjuryKind, risk: InjuryRisk, decisions: Decisions, play: Play
) -> None:
    if WOUNDS[kind].acts_last:
        add_effect(creature, Effect(kind=EffectKind.ACTS_LAST, until=Until.SCENE_END), play)
    elif kind is InjuryKind.REELING:
        lost = Effect(kind=EffectKind.NO_REACTION, until=Until.OWN_TURN_START, from_injury=True)
        add_effect(creature, lost, play)
    elif kind is InjuryKind.BURNS and counts_hit_points(creature) and creature.status is Status.CONSCIOUS:
        hit = Hit(risk.source_id, decisions=decisions, merciless=risk.source_id is None)
        lose_hit_points(creature, _burn(risk), play, hit, DamageType.FIRE)


def _burn(risk: InjuryRisk) -> int:
    return risk.damage // 2
