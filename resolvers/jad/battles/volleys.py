"""What the attacks of minions, groups and fortifications have in common."""

from resolvers.jad.checks import d20
from resolvers.jad.checks.saves import COVER_BONUS
from resolvers.jad.combat.attacks.attack_roll import attack_test
from resolvers.jad.combat.damage.rolls import DamageRollMode, RolledDamage, changed, damage_roll_mode
from resolvers.jad.creature.actions import require_free_to_attack
from resolvers.jad.creature.custom_effects import armor_class
from resolvers.jad.creature.inspiration import only_uses
from resolvers.jad.creature.vitality import require_alive
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.battles.volleys import MassAttack
from schema.jad.combat.damage import SingleHitOptions
from schema.jad.creature import Creature
from schema.jad.terms import Circumstance, Cover
from schema.refusals import Refusal


def mass_test(attack: MassAttack, attacker: Creature | None, target: Creature) -> d20.D20Test:
    only_uses(attack, attack.inspiration, ())
    require_alive(target)
    if attacker:
        require_free_to_attack(attacker, target.id)
    test = attack_test(attack, attacker, target)
    test.circumstances |= (
        {Circumstance.RANGED} if attack.ranged else {Circumstance.MELEE, Circumstance.ADJACENT}
    )
    return test


def armor_class_of(target: Creature, cover: Cover | None, record: object) -> int:
    bonus = COVER_BONUS.get(cover or Cover.NONE)
    if bonus is None:
        raise Refusal("jad.full-cover", record, "cover")
    return armor_class(target) + bonus


def manner_on(target: Creature, attack: MassAttack, critical: bool) -> DamageRollMode:
    options = SingleHitOptions(critical_rule=attack.critical_rule, average_damage=attack.average_damage)
    return damage_roll_mode(options.optional_rules(), target, critical)


def times(rolled_damage: list[RolledDamage], factor: int) -> list[RolledDamage]:
    """No creature or group has more hit points than the cap, which keeps sums within 32 bits."""
    return changed(rolled_damage, lambda amount: max(min(amount * factor, 4 * MAX_AMOUNT), -4 * MAX_AMOUNT))


def total(amounts: list[int]) -> int:
    return min(sum(amounts), 2**31 - 1)
