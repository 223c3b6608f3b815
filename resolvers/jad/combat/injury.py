"""Suffering an injury: by a failed save, or by a called shot."""

from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt, reconsider
from resolvers.jad.combat.bouts import Bout
from resolvers.jad.combat.damage import counts_hit_points, hurt, lose_hit_points
from resolvers.jad.combat.damage_dice import roll_damage
from resolvers.jad.combat.dying import Hit
from resolvers.jad.combat.strikes import with_wielder
from resolvers.jad.creature.abilities import score
from resolvers.jad.creature.effects import add_effect, put
from resolvers.jad.creature.influences import variants_of
from resolvers.jad.creature.injuries import COMBAT, HARSH, LINGERING, WOUNDS, Wound
from resolvers.jad.creature.injury_risks import triggers_under
from resolvers.jad.creature.inspiration import Decisions, Option
from resolvers.jad.creature.recovery import add_injury
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import is_dead, require_alive
from resolvers.play import Play
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.injury import InjuryEntry, InjuryRequest, InjuryResult
from schema.jad.combat.maneuvers import CalledShot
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
from schema.jad.terms import Ability, Condition, Proficiency, Status
from schema.refusals import Refusal, needed
from schema.scalars import MAX_AMOUNT

_BY_TYPE = {row.damage_type: row.code for row in HARSH}
_FAILURES_THAT_HINDER = 2


@operation(example={"creature": {"id": "Bořek"}, "risk": {"trigger": "CRITICAL_HIT"}, "seed": "drak"})
def injury(request: InjuryRequest, play: Play) -> InjuryResult:
    """Rolls the save against a combat, lingering or harsh injury, and on a failure the injury itself."""
    creature, decisions = request.creature, Decisions(request.choices, play)
    require_alive(creature)
    rules = request.rules or variants_of(creature).injuries or InjuryRules()
    risk = request.risk or (InjuryRisk() if request.injury else _due(creature))
    if rules.system is InjurySystem.HARSH_BY_TYPE:
        needed(risk.damage_type, request.risk or request, "damage_type" if request.risk else "risk")
    triggered = request.risk is None or risk.trigger in (None, *triggers_under(rules))
    save, row = None, None
    if not triggered:
        play.step("jad.injury-not-triggered", creature.id, trigger=risk.trigger)
    elif request.injury or risk.trigger is InjuryTrigger.OWN_CHOICE:
        row = WOUNDS[request.injury] if request.injury else _roll_on_table(rules.system, creature.id, play)
    else:
        attempt = Attempt.make(_save(request, rules, risk), play)
        row = None if attempt.reaches(rules.dc) else _roll_on_table(rules.system, creature.id, play)
        [save] = reconsider([(attempt, rules.dc)], play, decisions)
        row = None if save.success else row
    kinds = inflict(creature, row.code, rules, risk, play) if row else []
    return InjuryResult(
        triggered=triggered,
        save=save,
        injured=row is not None,
        face=row.face if row and not request.injury else None,
        injuries=[InjuryEntry(code=kind, name=play.name(kind), summary=play.summary(kind)) for kind in kinds],
        creature=creature,
        choices=decisions.still_open(),
    )


def _due(creature: Creature) -> InjuryRisk:
    for place, risk in enumerate(creature.injury_risks):
        if risk.trigger is not InjuryTrigger.WAKING or creature.status is Status.CONSCIOUS:
            return creature.injury_risks.pop(place)
    if creature.injury_risks:
        raise Refusal("jad.injury-not-due", creature, "injury_risks")
    return InjuryRisk()


def _save(request: InjuryRequest, rules: InjuryRules, risk: InjuryRisk) -> d20.Test:
    ability = None if rules.save is InjurySave.BARE else Ability.CONSTITUTION
    test = d20.save_test(request.creature, ability, "injury-save", request)
    if rules.save is not InjurySave.FULL:
        test.proficiency = Proficiency.NONE
    if risk.death_save_failures >= _FAILURES_THAT_HINDER:
        test.sways.append((Sway.DISADVANTAGE, InjuryTrigger.FAILED_DEATH_SAVE))
    return test


def _table(system: InjurySystem) -> list[Wound]:
    return COMBAT if system is InjurySystem.COMBAT else LINGERING


def _roll_on_table(system: InjurySystem, actor: str | None, play: Play) -> Wound:
    return _table(system)[play.die(10, "injury", actor) - 1]


def inflict(
    creature: Creature, kind: InjuryKind, rules: InjuryRules, risk: InjuryRisk, play: Play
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
        one.source_id, one.fresh = risk.source_id, WOUNDS[one.kind].ends_on_success
        add_injury(creature, one, play)
        _at_once(creature, one.kind, risk, play)
    if rules.takes_out:
        out = Effect(kind=EffectKind.CONDITION, condition=Condition.UNCONSCIOUS, from_injury=True)
        add_effect(creature, out, play)
    return list(dict.fromkeys([kind, *(one.kind for one in suffered)]))


def _at_once(creature: Creature, kind: InjuryKind, risk: InjuryRisk, play: Play) -> None:
    if WOUNDS[kind].acts_last:
        put(creature, Effect(kind=EffectKind.ACTS_LAST, until=Until.SCENE_END))
    elif kind is InjuryKind.REELING:
        put(creature, Effect(kind=EffectKind.NO_REACTION, until=Until.OWN_TURN_START, from_injury=True))
        put(creature, Effect(kind=EffectKind.SLOWED, until=Until.OWN_TURN_END, from_injury=True))
    elif kind is InjuryKind.BURNS and counts_hit_points(creature) and creature.status is Status.CONSCIOUS:
        lose_hit_points(creature, risk.damage // 2, play)


def called_shot(bout: Bout) -> None:
    """A hit deals no damage, but calls for a save at the attacker's Strength or Dexterity score."""
    actor, target, play, outcome = bout.actor, bout.target, bout.play, bout.outcome
    shot, played = (
        bout.request.called_shot or CalledShot(),
        variants_of(bout.target).injuries or InjuryRules(),
    )
    rules = InjuryRules(system=shot.system or played.system, takes_out=played.takes_out)
    risk = InjuryRisk(source_id=actor.id, damage_type=shot.damage[0].type if shot.damage else None)
    if rules.system is InjurySystem.HARSH_BY_TYPE:
        needed(risk.damage_type, bout.request, "called_shot")
    if shot.injury and WOUNDS[shot.injury] not in _table(rules.system):
        raise Refusal("jad.injury-not-in-table", shot, "injury", injury=shot.injury, system=rules.system)
    prepared = bout.has_advantage()
    if shot.injury and not prepared:
        raise Refusal("jad.called-shot-unprepared", shot, "injury")
    if not bout.wins() or bout.exchange is None:
        return
    if bout.exchange.verdict().critical:
        blows = with_wielder(
            roll_damage(shot.damage, play, actor.id), bout.aim, bout.exchange.test, False, play
        )
        outcome.harm = hurt(target, blows, play, hit=Hit(actor.id))
        risk.damage = outcome.harm.damage_dealt
    if is_dead(target):
        return
    dc = max(score(actor, Ability.STRENGTH), score(actor, Ability.DEXTERITY))
    outcome.follow_up = d20.against(d20.save_test(target, Ability.CONSTITUTION, "injury-save"), dc, play)
    if not outcome.follow_up.success:
        inflict(target, shot.injury or _better_of_two(bout, rules.system), rules, risk, play)


def _better_of_two(bout: Bout, system: InjurySystem) -> InjuryKind:
    rolled = [_roll_on_table(system, bout.actor.id, bout.play).code for _ in range(2)]
    bout.outcome.injuries_rolled, left = rolled, list(dict.fromkeys(rolled))
    second = Option(RollChoiceKind.SECOND_INJURY, bout.actor.id, None, lambda: left.remove(rolled[0]))
    bout.decisions.settle(lambda: [second] if len(left) > 1 else [])
    return left[0]
