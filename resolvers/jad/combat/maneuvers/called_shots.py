"""The called shot (Cílený útok): an attack that trades its damage for an injury."""

from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.aiming import Attack
from resolvers.jad.combat.attacks.hit_damage import extra_damage, finished_damage
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.injury import TABLES, inflict, roll_on_table
from resolvers.jad.combat.damage.rolls import PLAIN, roll_inspired_damage
from resolvers.jad.combat.maneuvers.attempts import FollowUp, ManeuverAttempt
from resolvers.jad.creature.abilities import score
from resolvers.jad.creature.injuries import INJURY_RULES
from resolvers.jad.creature.inspiration import require_inspiration, roll_option, still_affordable
from resolvers.jad.creature.status_rules import variants_of
from resolvers.jad.creature.vitality import is_dead
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.maneuvers import CalledShot
from schema.jad.injuries import InjuryKind, InjuryRisk, InjuryRules, InjurySystem
from schema.jad.terms import Ability
from schema.refusals import Refusal, needed


def called_shot(attempt: ManeuverAttempt) -> None:
    """A hit deals no damage, but calls for a save at the attacker's Strength or Dexterity score."""
    actor, target, context = attempt.actor, attempt.target, attempt.context
    shot, played = attempt.request.called_shot or CalledShot(), variants_of(target).injuries or InjuryRules()
    rules = InjuryRules(system=shot.system or played.system, takes_out=played.takes_out)
    risk = InjuryRisk(source_id=actor.id, damage_type=shot.damage[0].type if shot.damage else None)
    if rules.system is InjurySystem.HARSH_BY_TYPE:
        needed(risk.damage_type, attempt.request, "called_shot")
    if shot.injury and INJURY_RULES[shot.injury] not in TABLES[rules.system]:
        raise Refusal("jad.injury-not-in-table", shot, "injury", injury=shot.injury, system=rules.system)
    if shot.injury and not attempt.has_advantage():
        raise Refusal("jad.called-shot-unprepared", shot, "injury")
    attempt.roll()
    require_inspiration(actor, attempt.request.inspiration)
    if not attempt.wins():
        return
    if attempt.exchange and attempt.exchange.verdict().critical:
        risk.damage = _strike(attempt, shot)
    if not is_dead(target) and (kind := _injury(attempt, shot, rules.system)):
        inflict(target, kind, rules, risk, context)


def _strike(attempt: ManeuverAttempt, shot: CalledShot) -> int:
    actor, context = attempt.actor, attempt.context
    context.step("jad.critical-hit", actor.id)
    uses = still_affordable(actor, attempt.request.inspiration)
    attack = Attack(attempt.aim, attempt.request, shot.damage)
    parts = [*shot.damage, *extra_damage(attack, attempt.test, context)]
    rolled_damage = roll_inspired_damage(parts, context, actor.id, PLAIN, actor, uses)
    rolled_damage = finished_damage(rolled_damage, attack, attempt.test, context)
    attempt.outcome.harm = apply_damage(
        attempt.target,
        rolled_damage,
        context,
        hit=HitDetails(
            actor.id,
        ),
    )
    return attempt.outcome.harm.damage_dealt


def _injury(attempt: ManeuverAttempt, shot: CalledShot, system: InjurySystem) -> InjuryKind | None:
    """None if the target saves. The table is rolled twice before it decides on a reroll."""
    actor, context, outcome = attempt.actor, attempt.context, attempt.outcome
    dc = max(score(actor, Ability.STRENGTH), score(actor, Ability.DEXTERITY))
    save = FollowUp(
        PendingRoll.make(d20.save_test(attempt.target, Ability.CONSTITUTION, "injury-save"), context), dc
    )
    rolls = 2 if save.fails and not shot.injury else 0
    table = context.tentative(lambda: [roll_on_table(system, actor.id, context).code for _ in range(rolls)])
    rolled, left = table.value, list(dict.fromkeys(table.value))
    second = roll_option(
        RollChoiceKind.SECOND_INJURY, actor.id, None, lambda: left.remove(rolled[0]), context
    )
    context.choices.settle(lambda: save.options(context) + ([second] if save.fails and len(left) > 1 else []))
    outcome.follow_up = save.judge(context)
    if not save.fails:
        table.discard()
        context.step("jad.injury-avoided", attempt.target.id)
        return None
    outcome.injuries_rolled = rolled
    if len(set(rolled)) > 1:
        context.step("jad.injuries-rolled", actor.id, injuries=rolled)
    return shot.injury or left[0]
