"""Describes an attack by minions, a group or a fortification to the rules in `combat/attacks`."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.combat.attacks.aiming import Attack, aim_attack, is_underwater
from resolvers.jad.combat.damage.rolls import RolledDamage, map_amounts
from resolvers.jad.creature.inspiration import only_uses
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.ignored_fields import note_ignored
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.battles.group_attacks import GroupTarget
from schema.jad.battles.mass_attacks import MassAttack
from schema.jad.battles.minions import MinionAttackRequest
from schema.jad.creature import Creature
from schema.jad.terms import Cover
from schema.jad.variants import OptionalRules
from schema.jad.weapons import Aim, AttackKind, Weapon
from schema.notation.bounds import MAX_TOTAL
from schema.records import field_names
from schema.refusals import Refusal

MASS_ATTACK_OPTIONS = field_names(MassAttack)


def aim_mass_attack(
    given: MassAttack,
    attacker: Creature | None,
    target: Creature,
    context: RuleContext | None,
    covered: GroupTarget | MinionAttackRequest | None = None,
) -> tuple[Attack, d20.D20Test]:
    """The attack as one creature would make it, and its d20 test. `covered` has the target's cover."""
    only_uses(given, given.inspiration, ())
    require_alive(target)
    kinds = (
        (AttackKind.MELEE_SPELL, AttackKind.RANGED_SPELL)
        if given.spell
        else (AttackKind.MELEE, AttackKind.RANGED)
    )
    aim = Aim(
        kind=kinds[given.ranged],
        weapon=Weapon(kind=given.weapon_kind) if given.weapon_kind else None,
        cover=(covered and covered.cover) or Cover.NONE,
        underwater_rule=given.underwater_rule,
    )
    rules = OptionalRules(critical_rule=given.critical_rule, average_damage=given.average_damage)
    attack = Attack(aim, given, given.damage, rules, whole_bonus=True, underwater=given.underwater)
    try:
        return attack, aim_attack(attacker, target, attack, context)
    except Refusal as refusal:
        # The request holds no `Aim`, so point at what it was made from.
        if refusal.record is aim:
            refusal.record = covered if refusal.field == "cover" else given
            refusal.field = "weapon_kind" if refusal.field == "weapon" else refusal.field
        raise


def note_unused_options(
    given: MassAttack, attacker: Creature | None, context: RuleContext, path: str = ""
) -> None:
    """Adds a step for each option that the rest of the attack leaves without effect."""
    if not given.damage:
        unused = ["critical_rule", "average_damage"]
        note_ignored(given, unused, "jad.ignored-because-no-damage", context, path=path)
    if given.spell or not is_underwater(attacker, given.underwater):
        unused = ["weapon_kind", "underwater_rule"]
        note_ignored(given, unused, "jad.ignored-because-no-weapon-in-water", context, path=path)


def multiplied(damage: list[RolledDamage], factor: int) -> list[RolledDamage]:
    """Multiplies each part, up to a cap that is past anyone's hit points and keeps sums within 32 bits."""
    return map_amounts(damage, lambda amount: max(min(amount * factor, 4 * MAX_AMOUNT), -4 * MAX_AMOUNT))


def capped_sum(amounts: list[int]) -> int:
    """Adds up, to at most the largest integer that an answer may hold."""
    return min(sum(amounts), MAX_TOTAL)
