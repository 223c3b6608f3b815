"""The called shot (Cílený útok): an attack that trades its damage for an injury."""

from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.combat.bouts import Bout, FollowUp
from resolvers.jad.combat.damage import hurt
from resolvers.jad.combat.damage_dice import PLAIN, roll_inspired_damage
from resolvers.jad.combat.dying import Hit
from resolvers.jad.combat.injury import TABLES, inflict, roll_on_table
from resolvers.jad.combat.strikes import with_wielder
from resolvers.jad.creature.abilities import score
from resolvers.jad.creature.influences import variants_of
from resolvers.jad.creature.injuries import WOUNDS
from resolvers.jad.creature.inspiration import Option, require_inspiration, still_affordable
from resolvers.jad.creature.vitality import is_dead
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.maneuvers import CalledShot
from schema.jad.injuries import InjuryKind, InjuryRisk, InjuryRules, InjurySystem
from schema.jad.terms import Ability
from schema.refusals import Refusal, needed


def called_shot(bout: Bout) -> None:
    """A hit deals no damage, but calls for a save at the attacker's Strength or Dexterity score."""
    actor, target, play = bout.actor, bout.target, bout.play
    shot, played = bout.request.called_shot or CalledShot(), variants_of(target).injuries or InjuryRules()
    rules = InjuryRules(system=shot.system or played.system, takes_out=played.takes_out)
    risk = InjuryRisk(source_id=actor.id, damage_type=shot.damage[0].type if shot.damage else None)
    if rules.system is InjurySystem.HARSH_BY_TYPE:
        needed(risk.damage_type, bout.request, "called_shot")
    if shot.injury and WOUNDS[shot.injury] not in TABLES[rules.system]:
        raise Refusal("jad.injury-not-in-table", shot, "injury", injury=shot.injury, system=rules.system)
    if shot.injury and not bout.has_advantage():
        raise Refusal("jad.called-shot-unprepared", shot, "injury")
    bout.roll()
    require_inspiration(actor, bout.request.inspiration)
    if not bout.wins():
        return
    if bout.exchange and bout.exchange.verdict().critical:
        risk.damage = _strike(bout, shot)
    if not is_dead(target) and (kind := _injury(bout, shot, rules.system)):
        inflict(target, kind, rules, risk, bout.decisions, play)


def _strike(bout: Bout, shot: CalledShot) -> int:
    actor, play = bout.actor, bout.play
    play.step("jad.critical-hit", actor.id)
    uses = still_affordable(actor, bout.request.inspiration)
    blows = roll_inspired_damage(shot.damage, play, actor.id, PLAIN, actor, uses)
    blows = with_wielder(blows, bout.aim, bout.test, False, play)
    bout.outcome.harm = hurt(bout.target, blows, play, hit=Hit(actor.id, decisions=bout.decisions))
    return bout.outcome.harm.damage_dealt


def _injury(bout: Bout, shot: CalledShot, system: InjurySystem) -> InjuryKind | None:
    """None if the target saves. The table is rolled twice before it decides on a reroll."""
    actor, play, outcome = bout.actor, bout.play, bout.outcome
    dc = max(score(actor, Ability.STRENGTH), score(actor, Ability.DEXTERITY))
    save = FollowUp(Attempt.make(d20.save_test(bout.target, Ability.CONSTITUTION, "injury-save"), play), dc)
    first, rolls = play.thrown, 2 if save.fails and not shot.injury else 0
    rolled = [roll_on_table(system, actor.id, play).code for _ in range(rolls)]
    table_dice, left = range(first, play.thrown), list(dict.fromkeys(rolled))
    second = Option(RollChoiceKind.SECOND_INJURY, actor.id, None, lambda: left.remove(rolled[0]))
    bout.decisions.settle(lambda: save.options(play) + ([second] if save.fails and len(left) > 1 else []))
    outcome.follow_up = save.judge(play)
    if not save.fails:
        play.discard(table_dice)
        play.step("jad.injury-avoided", bout.target.id)
        return None
    outcome.injuries_rolled = rolled
    if len(set(rolled)) > 1:
        play.step("jad.injuries-rolled", actor.id, injuries=rolled)
    return shot.injury or left[0]
