"""One attack by a group or a fortification, between its roll and its landing."""

from dataclasses import dataclass, field, replace
from functools import partial

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext, Tentative
from resolvers.jad.battles.formations import damage_group, formation_of
from resolvers.jad.battles.mass_attacks import multiplied
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.aiming import Attack, after_attacking
from resolvers.jad.combat.attacks.attack_roll import CRITICAL_HIT, MISS, AttackRolls, Verdict
from resolvers.jad.combat.attacks.hit_damage import extra_damage, finished_damage
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import DamageRollMode, RolledDamage, damage_roll_mode, roll_damage
from resolvers.jad.creature.inspiration import roll_option
from resolvers.jad.creature.vitality import is_dead
from schema.jad.battles.group_attacks import GroupStrike
from schema.jad.battles.groups import CombatGroup
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature


@dataclass(slots=True)
class Defender:
    """Someone whom a strike may hit."""

    creature: Creature
    rolls: AttackRolls | None
    """None for the protected, who only share their group's critical hits."""
    group: CombatGroup | None = None
    """Set if the creature stands for this group."""
    verdict: Verdict = MISS


@dataclass(slots=True)
class PendingStrike:
    """An attack that has been rolled, and that a forced reroll may still change."""

    attack: Attack
    roll: PendingRoll
    defenders: list[Defender]
    """The target, and then the characters inside it."""
    damage_factor: int = 1
    thrown: dict[DamageRollMode, Tentative[list[RolledDamage]]] = field(default_factory=dict)
    """Damage is rolled once for all who are hit alike, and never again after a reroll."""

    def judge(self, context: RuleContext) -> None:
        """Finds whom the d20 hits, and throws the damage that this calls for."""
        for defender in self.defenders:
            defender.verdict = self._verdict(defender, context)
            if defender.verdict.hit and (mode := self._damage_mode(defender)) not in self.thrown:
                self.thrown[mode] = context.tentative(partial(self._roll_damage, mode, context))

    def reroll(self, context: RuleContext) -> None:
        self.roll.reroll(context)
        self.judge(context)

    def land(self, attacker: Creature | None, context: RuleContext) -> list[GroupStrike]:
        """Deals the damage, and ends the effects that the attack has used up."""
        needed = [self._damage_mode(one) for one in self.defenders if one.verdict.hit]
        for mode, dice in self.thrown.items():
            if mode not in needed:
                dice.discard()
        strikes = [self._land_on(one, context) for one in self.defenders if one.rolls or one.verdict.hit]
        for one in self.defenders:
            if one.rolls:
                aimed_by = attacker if one is self.defenders[0] else None
                test = replace(one.rolls.test, creature=aimed_by, opponent=one.creature)
                after_attacking(self.attack.aim, test, one.verdict.hit, context)
        return strikes

    def _verdict(self, defender: Defender, context: RuleContext) -> Verdict:
        """Judges the d20 against one defender. The protected share only their group's critical hits."""
        target, rolls = self.defenders[0], defender.rolls
        if rolls:
            if defender is not target:
                context.step("jad.group-shelters", defender.creature.id, armor_class=rolls.armor_class)
            return rolls.explain(context)
        if target.verdict.critical:
            context.step("jad.group-shares-critical", defender.creature.id)
        return CRITICAL_HIT if target.verdict.critical else MISS

    def _damage_mode(self, defender: Defender) -> DamageRollMode:
        return damage_roll_mode(self.attack.rules, defender.creature, defender.verdict.critical)

    def _roll_damage(self, mode: DamageRollMode, context: RuleContext) -> list[RolledDamage]:
        attack, test = self.attack, self.roll.test
        rolled = roll_damage(
            [*attack.damage, *extra_damage(attack, test, context)], context, test.actor, mode
        )
        if rolled and self.damage_factor > 1:
            context.step("jad.group-damage-factor", test.actor, factor=self.damage_factor)
        return multiplied(finished_damage(rolled, attack, test, context), self.damage_factor)

    def _land_on(self, defender: Defender, context: RuleContext) -> GroupStrike:
        """Deals the damage to one defender, and reports the strike."""
        strike = GroupStrike(
            **self.roll.rolled.roll_fields(),
            target_id=defender.creature.id,
            armor_class=defender.rolls.armor_class if defender.rolls else None,
            hit=defender.verdict.hit,
            critical=defender.verdict.critical,
            hit_cover=bool(defender.rolls and defender.rolls.explain_cover(self.attack.aim.cover, context)),
        )
        damage = self.thrown[self._damage_mode(defender)].value if strike.hit else []
        details = HitDetails(self.roll.test.actor, underwater=self.attack.underwater)
        if defender.group:
            if strike.hit:
                strike.damage_dealt = damage_group(defender.group, damage, context, details)
            strike.formation = formation_of(defender.group)
        elif damage and not is_dead(defender.creature):
            harm = apply_damage(defender.creature, damage, context, strike.critical, details)
            strike.damage_dealt, strike.concentration_dc = harm.damage_dealt, harm.concentration_dc
        return strike


def forced_rerolls(strikes: list[PendingStrike], context: RuleContext) -> list[Option]:
    """Lists the rerolls that characters may force. A choice names no attack, so critical hits come first."""
    hits = [(strike, one) for strike in strikes for one in strike.defenders if one.verdict.hit]
    return [
        roll_option(
            RollChoiceKind.FORCE_REROLL,
            one.creature.id,
            one.creature,
            partial(strike.reroll, context),
            context,
        )
        for strike, one in sorted(hits, key=lambda hit: not hit[1].verdict.critical)
        if not (one.group or strike.roll.rerolled)
    ]
