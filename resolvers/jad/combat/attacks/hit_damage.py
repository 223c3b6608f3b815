"""What the attacker adds to the damage dice of a hit: its ability, its weapon's magic, and its effects."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.combat.attacks.aiming import SPELLS, Attack
from resolvers.jad.combat.damage.rolls import RolledDamage, with_properties
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.custom_effects import custom_effects
from schema.jad.damage import DamagePart
from schema.jad.terms import DamageProperty, DamageType
from schema.jad.weapons import AttackKind, Weapon


def extra_damage(attack: Attack, test: d20.D20Test, context: RuleContext) -> list[DamagePart]:
    """The parts that the attacker's effects add. An attack that deals no damage gets none."""
    if not (test.creature and test.creature.effects and (attack.damage or _is_bare_handed(attack))):
        return []
    target_id, parts = test.opponent.id if test.opponent else None, []
    for effect in custom_effects(test.creature):
        for extra in effect.extra_damage:
            if effect.target_id in (None, target_id) and test.passes(extra):
                context.step("jad.extra-damage", test.actor, source=effect.name, dice=extra.amount)
                part = attack.damage[0] if attack.damage and not extra.type else None
                kind = extra.type or (part.type if part else DamageType.BLUDGEONING)
                parts.append(
                    DamagePart(amount=extra.amount, type=kind, properties=part.properties if part else [])
                )
    return parts


def finished_damage(
    rolled: list[RolledDamage], attack: Attack, test: d20.D20Test, context: RuleContext
) -> list[RolledDamage]:
    """Adds the ability and the weapon's bonus to the weapon's own part, and marks what is magical.

    A spell adds no bonus.
    """
    aim = attack.aim
    modifier = ability_modifier(test.creature, test.ability) if test.creature and test.ability else 0
    bonus = damage_bonus(modifier, aim.weapon, attack.second_weapon)
    if _is_bare_handed(attack):
        amount = max(modifier + 1, 1)
        context.step("jad.unarmed", test.actor, amount=amount)
        rolled = [RolledDamage(amount, DamageType.BLUDGEONING), *rolled]
    elif attack.damage and bonus and aim.kind not in SPELLS and not attack.whole_bonus:
        context.step("jad.damage-bonus", test.actor, bonus=bonus)
        rolled = [rolled[0].plus(bonus), *rolled[1:]]
    return with_properties(rolled, _properties(attack, test))


def damage_bonus(modifier: int, weapon: Weapon | None, second_weapon: bool) -> int:
    """The ability's modifier and the weapon's bonus. A second weapon takes only a negative modifier."""
    return (min(modifier, 0) if second_weapon else modifier) + (weapon.bonus if weapon else 0)


def _is_bare_handed(attack: Attack) -> bool:
    return not attack.damage and attack.aim.kind is AttackKind.UNARMED


def _properties(attack: Attack, test: d20.D20Test) -> list[DamageProperty]:
    """Spells and magic weapons deal magical damage. The attacker's effects may say the same of its own."""
    aim, found = attack.aim, []
    for effect in custom_effects(test.creature) if test.creature else ():
        found += effect.damage_properties
    if aim.kind in SPELLS or (aim.weapon and aim.weapon.bonus):
        found.append(DamageProperty.MAGICAL)
    return found
