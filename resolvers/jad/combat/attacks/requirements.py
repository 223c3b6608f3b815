"""Whether an attack may be made at all, whatever the dice would show."""

from resolvers.jad.combat.attacks.aiming import Attack
from resolvers.jad.combat.damage.hit_points import counts_hit_points
from resolvers.jad.creature.actions import require_able, sees
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.vitality import max_hit_points, require_alive
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import InspirationUse
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.terms import ActionKind
from schema.jad.weapons import AttackKind, WeaponProperty
from schema.refusals import Refusal


def require_attack_possible(attacker: Creature | None, target: Creature, attack: Attack) -> None:
    """Refuses an attack on the dead, or one that the attacker is unable to make."""
    require_alive(target)
    if counts_hit_points(target):
        max_hit_points(target)
    inspired = InspirationUse.ADVANTAGE in attack.roll.inspiration
    if attack.second_weapon:
        _require_second_weapon(attacker, attack, inspired)
    if attack.opportunity:
        _require_opportunity(attacker, target, attack)
    if attacker:
        if attacker.id == target.id:
            distinct([attacker.id, target.id], attack.aim, "target")
        if not attack.already_paid:
            require_able(attacker, attack.using, inspired)


def provokes(mover: Creature, foe_id: str | None) -> bool:
    """Whether leaving this foe's reach gives it an opportunity attack."""
    return not any(
        effect.kind is EffectKind.DISENGAGED
        or (effect.kind is EffectKind.SLIPPED_PAST and effect.target_id == foe_id)
        for effect in mover.effects
    )


def _require_second_weapon(attacker: Creature | None, attack: Attack, inspired: bool) -> None:
    aim = attack.aim
    light = aim.weapon is None or WeaponProperty.LIGHT in aim.weapon.properties
    if aim.kind not in (AttackKind.MELEE, AttackKind.THROWN) or not light:
        raise Refusal("jad.second-weapon-not-light", aim, "second_weapon")
    if attack.using is ActionKind.REACTION and not attack.opportunity:
        raise Refusal("jad.second-weapon-not-reaction", aim, "using")
    if attacker and usable_hands(attacker) < 2 and not inspired:
        raise Refusal("jad.too-few-hands", attacker, "injuries")


def _require_opportunity(attacker: Creature | None, target: Creature, attack: Attack) -> None:
    aim = attack.aim
    if aim.kind not in (AttackKind.MELEE, AttackKind.UNARMED) or attack.second_weapon:
        raise Refusal("jad.opportunity-needs-melee", aim, "opportunity")
    if aim.target_unseen or not sees(attacker, target):
        raise Refusal("jad.opportunity-needs-sight", target)
    if not provokes(target, attacker.id if attacker else None):
        raise Refusal("jad.no-opportunity", target, "effects")
