"""One attack by a group or a fortification, from its roll until it lands."""

from dataclasses import dataclass, field, replace
from functools import partial

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext, Tentative
from resolvers.jad.battles.groups import formation_of, hurt_group
from resolvers.jad.battles.volleys import manner_on, times
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.attack_roll import CRITICAL_HIT, MISS, AttackRolls, Verdict
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import DamageRollMode, RolledDamage, roll_damage
from resolvers.jad.creature.inspiration import roll_option
from resolvers.jad.creature.vitality import is_dead
from schema.jad.battles.group_attacks import GroupStrike
from schema.jad.battles.groups import CombatGroup
from schema.jad.battles.volleys import MassAttack
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature


@dataclass(slots=True)
class Mark:
    """Someone whom an attack may hit."""

    victim: Creature | CombatGroup
    armor_class: int | None
    """None for the protected, who only share their group's critical hits."""
    helpless: bool = False
    verdict: Verdict = MISS

    @property
    def creature(self) -> Creature:
        return self.victim.creature if isinstance(self.victim, CombatGroup) else self.victim


@dataclass(slots=True)
class Shot:
    attack: MassAttack
    attempt: PendingRoll
    target: Mark
    inside: list[Mark] = field(default_factory=list)
    """The characters within a target that is a group."""
    factor: int = 1
    thrown: dict[DamageRollMode, Tentative[list[RolledDamage]]] = field(default_factory=dict)
    """Damage is rolled once for all who are hit alike, and never again after a reroll."""

    @property
    def marks(self) -> list[Mark]:
        return [self.target, *self.inside]

    def follow_the_roll(self, context: RuleContext) -> None:
        """Finds whom the d20 hits, and throws the damage that this calls for."""
        actor = self.attempt.test.actor
        for mark in self.marks:
            mark.verdict = self._judge(mark, context)
        manners = self._manners()
        for roll_mode in manners:
            if roll_mode not in self.thrown:
                self.thrown[roll_mode] = context.tentative(partial(self._roll_damage, roll_mode, context))
        if manners and self.attack.damage and self.factor > 1:
            context.step("jad.group-damage-factor", actor, factor=self.factor)

    def _roll_damage(self, roll_mode: DamageRollMode, context: RuleContext) -> list[RolledDamage]:
        return times(
            roll_damage(self.attack.damage, context, self.attempt.test.actor, roll_mode), self.factor
        )

    def land(self, context: RuleContext, hit: HitDetails) -> list[GroupStrike]:
        for roll_mode, dice in self.thrown.items():
            if roll_mode not in self._manners():
                dice.discard()
        return [
            self._strike(mark, context, hit)
            for mark in self.marks
            if mark.armor_class is not None or mark.verdict.hit
        ]

    def reroll(self, context: RuleContext) -> None:
        self.attempt.reroll(context)
        self.follow_the_roll(context)

    def _judge(self, mark: Mark, context: RuleContext) -> Verdict:
        if mark.armor_class is None:
            if not self.target.verdict.critical:
                return MISS
            context.step("jad.group-shares-critical", mark.creature.id)
            return CRITICAL_HIT
        if mark is not self.target:
            context.step("jad.group-shelters", mark.creature.id, armor_class=mark.armor_class)
        test = replace(self.attempt.test, always_critical=mark.helpless)
        return AttackRolls(test, mark.armor_class, attack=self.attempt).explain(context)

    def _manner(self, mark: Mark) -> DamageRollMode:
        return manner_on(mark.creature, self.attack, mark.verdict.critical)

    def _manners(self) -> list[DamageRollMode]:
        return [self._manner(mark) for mark in self.marks if mark.verdict.hit]

    def _strike(self, mark: Mark, context: RuleContext, hit: HitDetails) -> GroupStrike:
        strike = GroupStrike(
            **vars(self.attempt.rolled),
            target_id=mark.creature.id,
            armor_class=mark.armor_class,
            hit=mark.verdict.hit,
            critical=mark.verdict.critical,
        )
        victim, rolled_damage = mark.victim, self.thrown[self._manner(mark)][0] if strike.hit else []
        if isinstance(victim, CombatGroup):
            if strike.hit:
                strike.damage_dealt = hurt_group(victim, rolled_damage, context, hit)
            strike.formation = formation_of(victim)
        elif rolled_damage and not is_dead(victim):
            harm = apply_damage(victim, rolled_damage, context, strike.critical, hit)
            strike.damage_dealt, strike.concentration_dc = harm.damage_dealt, harm.concentration_dc
        return strike


def forced_rerolls(shots: list[Shot], context: RuleContext) -> list[Option]:
    """A choice cannot name an attack, so it goes to a critical hit before a plain one."""

    def option(shot: Shot, victim: Creature) -> Option:
        return roll_option(
            RollChoiceKind.FORCE_REROLL, victim.id, victim, lambda: shot.reroll(context), context
        )

    hits = [(shot, mark) for shot in shots for mark in shot.marks if mark.verdict.hit]
    return [
        option(shot, mark.victim)
        for shot, mark in sorted(hits, key=lambda hit: not hit[1].verdict.critical)
        if isinstance(mark.victim, Creature) and not shot.attempt.rerolled
    ]
