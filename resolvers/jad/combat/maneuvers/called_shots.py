"""The called shot (Cílený útok): an attack that trades its damage for an injury."""

from dataclasses import dataclass

from resolvers.engine.context import Tentative
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.attack_roll import AttackRolls
from resolvers.jad.combat.attacks.hit_damage import extra_damage, finished_damage
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.injury import TABLES, inflict_injury, roll_on_table
from resolvers.jad.combat.damage.rolls import DamageRollMode, RolledDamage, roll_inspired_damage
from resolvers.jad.combat.maneuvers.attempts import ManeuverAttempt
from resolvers.jad.combat.maneuvers.declarations import DeclaredManeuver
from resolvers.jad.creature.abilities import score
from resolvers.jad.creature.condition_rules import variants_of
from resolvers.jad.creature.injuries import INJURY_RULES
from resolvers.jad.creature.inspiration import require_inspiration, roll_option, still_affordable
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import is_dead
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.maneuvers.maneuvers import CalledShot
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryKind, InjuryRisk, InjuryRules, InjurySystem
from schema.jad.terms import Ability
from schema.refusals import Refusal, needed


def require_called_shot(declared: DeclaredManeuver) -> None:
    """Refuses a shot whose injury cannot be found, or is picked without advantage from preparation."""
    shot = declared.options.called_shot or CalledShot()
    system = _injury_rules(shot, declared.target).system
    if system is InjurySystem.HARSH_BY_TYPE:
        needed(declared.damage[0].type if declared.damage else None, declared.options, "called_shot")
    if shot.injury and INJURY_RULES[shot.injury] not in TABLES[system]:
        raise Refusal("jad.injury-not-in-table", shot, "injury", injury=shot.injury, system=system)
    unprepared = declared.rolls_attack and RollEffect.ADVANTAGE not in d20.roll_effects_on(declared.test())
    if shot.injury and unprepared:
        raise Refusal("jad.called-shot-unprepared", shot, "injury")
    require_inspiration(declared.actor, declared.options.inspiration)


def called_shot(attempt: ManeuverAttempt) -> None:
    """On a hit, has the target save against an injury. Only a critical hit deals damage too."""
    actor, target, context = attempt.actor, attempt.target, attempt.context
    shot = attempt.options.called_shot or CalledShot()
    rules = _injury_rules(shot, target)
    risk = InjuryRisk(source_id=actor.id, damage_type=attempt.damage[0].type if attempt.damage else None)
    dice = _HitDice(attempt, shot, rules.system)
    attempt.make_roll()
    require_inspiration(actor, attempt.options.inspiration)
    attempt.before_forced_reroll = dice.throw_all
    hit, critical = attempt.succeeds(), _critical_roll(attempt)
    if critical:
        context.step("jad.critical-hit", actor.id)
        damage = finished_damage(dice.damage(critical), attempt.as_attack(), critical.test, context)
        details = HitDetails(actor.id, attempt.knock_out, attempt.setting.underwater)
        attempt.outcome.harm = apply_damage(target, damage, context, hit=details)
        risk.damage = attempt.outcome.harm.damage_dealt
    saves = hit and not is_dead(target)
    injury = _injury_unless_saved(attempt, dice) if saves else None
    dice.discard_unused(damage=critical is not None, save=saves, injuries=injury is not None)
    if injury:
        inflict_injury(target, injury, rules, risk, context)


def _injury_rules(shot: CalledShot, target: Creature) -> InjuryRules:
    played = variants_of(target).injuries or InjuryRules()
    return InjuryRules(system=shot.system or played.system, takes_out=played.takes_out)


def _critical_roll(attempt: ManeuverAttempt) -> AttackRolls | None:
    """Returns the attack's roll if it is a critical hit as things stand."""
    rolls = attempt.attack_rolls
    return rolls if rolls and rolls.verdict().critical else None


@dataclass
class _HitDice:
    """The dice that follow a hit. Each is thrown when it is first asked for, and stands from then on."""

    attempt: ManeuverAttempt
    shot: CalledShot
    system: InjurySystem
    _damage: Tentative[list[RolledDamage]] | None = None
    _save: Tentative[PendingRoll] | None = None
    _injuries: Tentative[list[InjuryKind]] | None = None

    def damage(self, rolls: AttackRolls) -> list[RolledDamage]:
        """Returns the damage of a plain hit."""
        if self._damage is None:
            actor, context = self.attempt.actor, self.attempt.context
            uses = still_affordable(actor, self.attempt.options.inspiration)
            parts = [*self.attempt.damage, *extra_damage(self.attempt.as_attack(), rolls.test, context)]
            mode = DamageRollMode(average=self.attempt.setting.average_damage)
            self._damage = context.tentative(
                lambda: roll_inspired_damage(parts, context, actor.id, mode, actor, uses)
            )
        return self._damage.value

    def save(self) -> PendingRoll:
        """Returns the target's Constitution save against the attacker's Strength or Dexterity score."""
        actor, context = self.attempt.actor, self.attempt.context
        dc = max(score(actor, Ability.STRENGTH), score(actor, Ability.DEXTERITY))
        test = d20.save_test(self.attempt.target, Ability.CONSTITUTION, "injury-save")
        self._save = self._save or context.tentative(lambda: PendingRoll.make(test, context, dc))
        return self._save.value

    def injuries(self) -> list[InjuryKind]:
        """Returns two rolls on the table, or none if the save succeeded or the injury is picked."""
        actor, context = self.attempt.actor, self.attempt.context
        count = 2 if self.save().fails and not self.shot.injury else 0
        self._injuries = self._injuries or context.tentative(
            lambda: [roll_on_table(self.system, actor.id, context).code for _ in range(count)]
        )
        return self._injuries.value

    def throw_all(self) -> None:
        if critical := _critical_roll(self.attempt):
            self.damage(critical)
        self.injuries()

    def discard_unused(self, *, damage: bool, save: bool, injuries: bool) -> None:
        """Marks as not kept whatever was thrown but, as the arguments say, not used."""
        for thrown, used in ((self._damage, damage), (self._save, save), (self._injuries, injuries)):
            if thrown and not used:
                thrown.discard()


def _injury_unless_saved(attempt: ManeuverAttempt, dice: _HitDice) -> InjuryKind | None:
    """Settles the target's save, and the attacker's pick of the two injuries rolled."""
    actor, context, save = attempt.actor, attempt.context, dice.save()
    context.choices.offer(lambda: save.options_if_failed(context))
    rolled = dice.injuries()
    left = list(dict.fromkeys(rolled))
    second = roll_option(
        RollChoiceKind.SECOND_INJURY, actor.id, None, lambda: left.remove(rolled[0]), context
    )
    context.choices.settle(
        lambda: [second] if save.fails and len(left) > 1 else [],
        # A decision on the save accepts the hit.
        after_each=lambda: context.choices.withdraw(lambda one: one.kind is RollChoiceKind.FORCE_REROLL),
    )
    attempt.outcome.follow_up = save.judge(context)
    if not save.fails:
        context.step("jad.injury-avoided", attempt.target.id)
        return None
    attempt.outcome.injuries_rolled = rolled
    if len(set(rolled)) > 1:
        context.step("jad.injuries-rolled", actor.id, injuries=rolled)
    return dice.shot.injury or left[0]
