"""A maneuver before any die: who makes it against whom, and the d20 test that it takes."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.combat.attacks.aiming import Attack, Situation, aim_attack
from resolvers.jad.combat.damage.setting import PLAIN_SETTING, FightSetting
from resolvers.jad.combat.maneuvers.table import MANEUVERS, ManeuverCost
from resolvers.jad.creature.abilities import skill_bonus
from resolvers.jad.creature.actions import CIRCUMSTANCES, sees
from resolvers.jad.creature.condition_rules import has, without_injuries
from resolvers.jad.creature.effects import snare_on
from resolvers.jad.creature.roll_modifiers import RollEffect
from schema.jad.checks.rolls import InspirationUse, Roller
from schema.jad.combat.maneuvers.maneuvers import ManeuverOptions
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart
from schema.jad.effects import Effect
from schema.jad.terms import Condition, Maneuver, Skill
from schema.jad.weapons import Aim, UnderwaterRule, Weapon
from schema.refusals import Refusal, needed

IMPROVISED = (Maneuver.BREAK_AWAY, Maneuver.DISTRACT)
"""These are attacks with an improvised weapon, for which any skill may stand in."""


def best_skill(creature: Creature, skills: Sequence[Skill]) -> Skill:
    return max(skills, key=lambda skill: skill_bonus(creature, skill))


def best_check(creature: Creature, skills: Sequence[Skill], purpose: str) -> d20.D20Test:
    """Returns a check on whichever of the skills the creature is best at."""
    return d20.check_test(Roller(creature=creature), purpose, skill=best_skill(creature, skills))


@dataclass
class DeclaredManeuver:
    """A maneuver that has been announced. Reading it changes nothing."""

    actor: Creature
    given_target: Creature | None
    others: Sequence[Creature]
    options: ManeuverOptions
    _: KW_ONLY
    setting: FightSetting = PLAIN_SETTING
    whole_bonus: bool = False
    """As in an `Attack`."""
    weapon_damage: Sequence[DamagePart] = ()
    knock_out: bool = False

    def __post_init__(self) -> None:
        self.row, self.aim = MANEUVERS[self.options.maneuver], self.options.aim or Aim()

    @property
    def target(self) -> Creature:
        """The target, for a rule that refuses to go without one."""
        return needed(self.given_target, self.options, "target")

    @property
    def snare(self) -> Effect | None:
        """What an escape with no target is from."""
        return None if self.given_target else snare_on(self.actor)

    @property
    def damage(self) -> Sequence[DamagePart]:
        """That of its weapon, if it is known. Water hinders by its type, and a called shot may deal it."""
        shot = self.options.called_shot
        return shot.damage if shot and shot.damage else self.weapon_damage

    @property
    def inspired(self) -> bool:
        return InspirationUse.ADVANTAGE in self.options.inspiration

    @property
    def able_actor(self) -> Creature:
        """The actor for judging what it can do: without its injuries, if inspiration holds them off."""
        return without_injuries(self.actor) if self.inspired else self.actor

    @property
    def needs_roll(self) -> bool:
        if self.row.code is Maneuver.ESCAPE:
            return self.snare is not None or not has(self.target, Condition.INCAPACITATED)
        return bool(self.row.skills) or self.row.attack_roll

    @property
    def rolls_attack(self) -> bool:
        """Whether its roll is an attack roll, rather than a check."""
        return self.row.attack_roll and not self.options.skill

    @property
    def is_attack(self) -> bool:
        """Whether it is a form of attack, however it is rolled, so that cover and sight bear on it."""
        return self.row.attack_roll or self.row.cost is ManeuverCost.ONE_ATTACK

    def test(self, context: RuleContext | None = None) -> d20.D20Test:
        """Builds the actor's d20 test, and explains it if there is a context."""
        test = self._attack_test(context) if self.rolls_attack else self._check_test(context)
        test.circumstances |= CIRCUMSTANCES[self.options.using]
        if self.row.circumstance:
            test.circumstances.add(self.row.circumstance)
        return test

    def as_attack(self) -> Attack:
        """Returns the attack that it is rolled as, with an aim of its own."""
        options, improvised = self.options, Weapon(proficient=False) if self.row.code in IMPROVISED else None
        weapon, ability = self.aim.weapon or improvised, self.aim.ability or options.ability
        aim = replace(self.aim, weapon=weapon, ability=ability)
        if self.setting.underwater_rule is UnderwaterRule.BY_WEAPON:
            aim.underwater_rule = UnderwaterRule.BY_WEAPON
        return Attack(
            aim, options, self.damage, whole_bonus=self.whole_bonus, underwater=self.setting.underwater
        )

    def _attack_test(self, context: RuleContext | None) -> d20.D20Test:
        attack = self.as_attack()
        try:
            return aim_attack(self.actor, self.target, attack, context)
        except Refusal as refusal:
            # A refusal finds its place in the request by the caller's own record, not by this copy.
            if refusal.record is attack.aim:
                refusal.record = self.aim
            raise

    def _check_test(self, context: RuleContext | None) -> d20.D20Test:
        """Builds the check on the named skill, or on the best that the maneuver allows."""
        actor, target, options = self.actor, self.given_target, self.options
        skill = options.skill or best_skill(actor, self.row.skills)
        if context:
            named = (target.name or target.id) if target and context.explain else None
            whom = context.text("jad.against-target", target=named) if named else ""
            context.step("jad.tries-with", actor.id, maneuver=self.row.code, whom=whom, skill=skill)
        test = d20.check_test(Roller(creature=actor), "maneuver", options.ability, skill)
        test.options, test.opponent, test.in_fight = options, target, True
        if self.is_attack and (self.aim.attacker_unseen or not sees(target, actor)):
            test.roll_effects.append((RollEffect.ADVANTAGE, Situation.ATTACKER_UNSEEN))
        if self.is_attack and (self.aim.target_unseen or not sees(self.able_actor, target)):
            test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.TARGET_UNSEEN))
        return test
