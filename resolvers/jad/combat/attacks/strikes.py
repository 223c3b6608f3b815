"""Rules of the blow itself that attacks, maneuvers and the plan of a turn share."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.combat.attacks.aiming import SPELLS
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.actions import sees
from schema.jad.combat.weapons import Aim, AttackKind
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.terms import DamageType
from schema.refusals import Refusal


def with_wielder(
    rolled_damage: list[RolledDamage], aim: Aim, test: d20.D20Test, second_weapon: bool, context: RuleContext
) -> list[RolledDamage]:
    """Adds the ability and the weapon's bonus to the weapon's own damage. A spell adds neither."""
    modifier = ability_modifier(test.creature, test.ability) if test.creature and test.ability else 0
    if not rolled_damage and aim.kind is AttackKind.UNARMED:
        amount = max(modifier + 1, 1)
        context.step("jad.unarmed", test.actor, amount=amount)
        return [RolledDamage(amount, DamageType.BLUDGEONING)]
    bonus = (min(modifier, 0) if second_weapon else modifier) + (aim.weapon.bonus if aim.weapon else 0)
    if not rolled_damage or not bonus or aim.kind in SPELLS:
        return rolled_damage
    context.step("jad.damage-bonus", test.actor, bonus=bonus)
    return [rolled_damage[0]._replace(amount=rolled_damage[0].amount + bonus), *rolled_damage[1:]]


def provokes(mover: Creature, foe_id: str | None) -> bool:
    """Whether leaving this foe's reach gives it an opportunity attack."""
    return not any(
        effect.kind is EffectKind.DISENGAGED
        or (effect.kind is EffectKind.SLIPPED_PAST and effect.target_id == foe_id)
        for effect in mover.effects
    )


def require_opportunity(attacker: Creature | None, target: Creature, unseen: bool) -> None:
    if unseen or not sees(attacker, target):
        raise Refusal("jad.opportunity-needs-sight", target)
    if not provokes(target, attacker.id if attacker else None):
        raise Refusal("jad.no-opportunity", target, "effects")
