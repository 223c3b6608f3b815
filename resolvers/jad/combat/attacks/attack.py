"""An attack, from the d20 to the target's hit points, whoever makes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from resolvers.engine.context import RuleContext, Tentative
from resolvers.jad.combat.attacks.aiming import Attack, after_attacking, aim_attack, armor_class_against
from resolvers.jad.combat.attacks.attack_roll import MISS, AttackRolls, Verdict, roll_attack
from resolvers.jad.combat.attacks.hit_damage import extra_damage, finished_damage
from resolvers.jad.combat.attacks.requirements import require_attack_possible
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage, instant_kill_damage, no_harm
from resolvers.jad.combat.damage.rolls import (
    RolledDamage,
    damage_roll_mode,
    halved,
    roll_inspired_damage,
)
from resolvers.jad.creature.actions import spend_reaction
from resolvers.jad.creature.inspiration import require_inspiration, still_affordable
from resolvers.jad.creature.vitality import is_dead
from schema.jad.combat.damage.hit_points import Harm
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart
from schema.jad.terms import ActionKind


class HitResponse(NamedTuple):
    """What reactions and features do to a hit between its d20 and its damage."""

    extra_damage: Sequence[DamagePart] = ()
    halved: bool = False


NO_RESPONSE = HitResponse()


@dataclass(slots=True)
class AttackOutcome:
    rolls: AttackRolls
    hit: bool
    critical: bool
    hit_cover: bool
    harm: Harm
    damage: list[RolledDamage]
    """As it reached the target's defenses."""


def resolve_attack(
    attacker: Creature | None,
    target: Creature,
    attack: Attack,
    context: RuleContext,
    respond: Callable[[AttackRolls], HitResponse] | None = None,
) -> AttackOutcome:
    """Rolls an attack and deals its damage. `respond` is called on a hit, and may raise the armor class."""
    require_attack_possible(attacker, target, attack)
    test = aim_attack(attacker, target, attack, context)
    rolls = roll_attack(test, armor_class_against(attack.aim, target, context), attack, context)
    if attacker and attack.roll.inspiration:
        require_inspiration(attacker, attack.roll.inspiration)
    rolls.note_mode()
    if rolls.is_open_to_choices(context):
        rolls.explain(context)
        context.choices.offer(lambda: rolls.options(context))
    response = respond(rolls) if respond and rolls.explain(context).hit else NO_RESPONSE

    damage = _TentativeDamage(attack, rolls, response.extra_damage, context)
    damage.throw()
    context.choices.settle(after_each=damage.throw)
    hit, critical = damage.verdict
    hit_cover = not hit and rolls.explain_cover(attack.aim.cover, context)

    dealt = damage.keep()
    if dealt and attack.instant_kill:
        dealt = instant_kill_damage(dealt, target, context)
    if dealt and response.halved:
        dealt = halved(dealt, "jad.hit-halved", target, context)
    if dealt and not is_dead(target):
        details = HitDetails(test.actor, attack.knock_out, attack.underwater)
        harm = apply_damage(target, dealt, context, critical, details)
    else:
        harm = no_harm()
    after_attacking(attack.aim, test, hit, context)
    if attacker and attack.using is ActionKind.REACTION and not attack.already_paid:
        spend_reaction(attacker, context)
    return AttackOutcome(rolls, hit, critical, hit_cover, harm, dealt)


@dataclass(slots=True)
class _TentativeDamage:
    """The damage dice, which follow the verdict as choices change it. None is ever thrown twice."""

    attack: Attack
    rolls: AttackRolls
    added: Sequence[DamagePart]
    context: RuleContext
    thrown: dict[bool, Tentative[list[RolledDamage]]] = field(default_factory=dict)
    """By whether the hit was critical."""
    verdict: Verdict = MISS
    """As it stood at the last `throw`."""

    def throw(self) -> None:
        """Throws the dice that the verdict calls for, unless they lie on the table already."""
        attack, test, context = self.attack, self.rolls.test, self.context
        hit, critical = self.verdict = self.rolls.explain(context)
        if not hit or critical in self.thrown:
            return
        # Inspiration is paid for the first throw only.
        payer = None if self.thrown else test.creature
        if payer and attack.roll.inspiration:
            attack.roll.inspiration = still_affordable(payer, attack.roll.inspiration)
        mode = damage_roll_mode(attack.rules, self.rolls.target, critical)
        parts = [*attack.damage, *extra_damage(attack, test, context), *self.added]
        self.thrown[critical] = context.tentative(
            lambda: roll_inspired_damage(parts, context, test.actor, mode, payer, attack.roll.inspiration)
        )

    def keep(self) -> list[RolledDamage]:
        """The damage of the final verdict, with the attacker's bonuses. Other throws are discarded."""
        hit, critical = self.verdict
        for was_critical, dice in self.thrown.items():
            if not hit or was_critical != critical:
                dice.discard()
        if not hit:
            return []
        return finished_damage(self.thrown[critical].value, self.attack, self.rolls.test, self.context)
