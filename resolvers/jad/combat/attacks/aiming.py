"""All that is settled before an attack's d20: whether it may be made, its bonus and its advantage."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import auto

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.saves import COVER_BONUS
from resolvers.jad.combat.attacks.underwater import hindered_by_water
from resolvers.jad.creature.abilities import score
from resolvers.jad.creature.actions import CIRCUMSTANCES, comes_from, require_free_to_attack, sees
from resolvers.jad.creature.condition_rules import has, without_effects
from resolvers.jad.creature.custom_effects import armor_class
from resolvers.jad.creature.effect_steps import explain_gained
from resolvers.jad.creature.effects import effects_of, end_effects, upsert_effect
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.roll_modifiers import RollEffect
from schema.jad.checks.rolls import InspirationUse, RollOptions
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import (
    Ability,
    ActionKind,
    Circumstance,
    Condition,
    Cover,
    Proficiency,
    RollKind,
)
from schema.jad.variants import OptionalRules
from schema.jad.weapons import Aim, AttackKind, UnderwaterRule, Weapon, WeaponProperty
from schema.records import Term
from schema.refusals import Refusal

IN_MELEE = (AttackKind.MELEE, AttackKind.UNARMED, AttackKind.MELEE_SPELL)
SPELLS = (AttackKind.MELEE_SPELL, AttackKind.RANGED_SPELL)
_OPENINGS = (EffectKind.OPENING, EffectKind.HELPED_ATTACK, EffectKind.LURE_TAKEN)


class Situation(Term):
    """Sources of advantage and disadvantage in a fight."""

    LONG_RANGE = auto()
    FOE_IN_REACH = auto()
    TARGET_UNSEEN = auto()
    ATTACKER_UNSEEN = auto()
    UNDERWATER = auto()
    DISARMING = auto()
    TWO_HANDED_GRIP = auto()
    LARGER = auto()
    OUTNUMBERED = auto()
    HASTE = auto()


@dataclass(slots=True)
class Attack:
    """One attack, apart from who makes it and on whom."""

    aim: Aim
    roll: RollOptions
    damage: Sequence[DamagePart] = ()
    rules: OptionalRules = field(default_factory=OptionalRules)
    using: ActionKind = ActionKind.ACTION
    opportunity: bool = False
    second_weapon: bool = False
    whole_bonus: bool = False
    """The roll's modifier and the damage are whole, whatever the attack is made with."""
    already_paid: bool = False
    """Its action or reaction has been checked and spent already."""
    knock_out: bool = False
    underwater: bool = False
    instant_kill: bool = False
    target_inspiration: list[InspirationUse] = field(default_factory=list)


def aim_attack(
    attacker: Creature | None, target: Creature, attack: Attack, context: RuleContext | None
) -> d20.D20Test:
    """The attack's d20 test, with its bonuses and all that gives advantage or disadvantage.

    Without a context it makes the same refusals, and explains nothing.
    """
    aim, actor = attack.aim, attacker.id if attacker else None
    test = d20.D20Test(
        RollKind.ATTACK, "attack", attack.roll, attacker, actor, opponent=target, in_fight=True
    )
    test.circumstances |= CIRCUMSTANCES[attack.using]
    if aim.cover is Cover.FULL:
        raise Refusal("jad.full-cover", aim, "cover")
    if aim.weapon and aim.kind is AttackKind.MELEE and WeaponProperty.THROWN_ONLY in aim.weapon.properties:
        raise Refusal("jad.thrown-only", aim, "kind")
    if attacker:
        require_free_to_attack(attacker, target.id)
        _add_wielder(attack, attacker, test, context)
    if aim.weapon and not attack.whole_bonus:
        test.bonus += aim.weapon.bonus
    if is_underwater(attacker, attack.underwater):
        _add_water(attack, test, context)
    seen = _add_sight(aim, test)
    if aim.kind in SPELLS:
        test.circumstances.add(Circumstance.SPELL)
    if aim.weapon and WeaponProperty.FINESSE in aim.weapon.properties:
        test.circumstances.add(Circumstance.FINESSE)
    _add_distance(aim, test, target, seen)
    return test


def is_underwater(attacker: Creature | None, whole_fight: bool) -> bool:
    return whole_fight or bool(attacker and attacker.effects and effects_of(attacker, EffectKind.SUBMERGED))


def armor_class_against(aim: Aim, target: Creature, context: RuleContext) -> int:
    """The target's armor class with its effects and its cover."""
    total = armor_class(target, context)
    if aim.cover is not Cover.NONE:
        context.step("jad.cover", target.id, cover=aim.cover, bonus=COVER_BONUS[aim.cover])
    return total + COVER_BONUS[aim.cover]


def lowest_critical_face(aim: Aim, test: d20.D20Test, context: RuleContext) -> int:
    """The start of the critical range, which an opening widens."""
    if not (test.creature and test.creature.effects):
        return aim.critical_range
    widening = max(
        (effect.amount or 0 for effect in test.creature.effects if _opens(effect, test)), default=0
    )
    lowest = max(aim.critical_range - widening, 2)
    if widening:
        context.step("jad.critical-range", test.actor, lowest=lowest)
    return lowest


def after_attacking(aim: Aim, test: d20.D20Test, hit: bool, context: RuleContext) -> None:
    """Ends what served one attack, gives a hidden attacker away, and lets a miss take a lure."""
    attacker, target = test.creature, test.opponent
    if attacker and attacker.effects:
        end_effects(attacker, lambda one: _is_used_up(one, aim, test), context)
    if target and target.effects:
        end_effects(target, lambda one: one.until is Until.NEXT_ATTACK, context)
    if target and target.effects and test.actor and not hit:
        for lure in end_effects(
            target, lambda one: one.kind is EffectKind.LURING and one.target_id == test.actor, context
        ):
            taken = Effect(
                kind=EffectKind.LURE_TAKEN, target_id=test.actor, amount=lure.amount, until=Until.OWN_TURN_END
            )
            # While its retreat still shields it, the lure's own turn has yet to end.
            taken.turns += comes_from(target, EffectKind.SLIPPED_PAST, test.actor)
            upsert_effect(target, taken)
            explain_gained(target, taken.kind, context)


def attacker_afterwards(attacker: Creature, aim: Aim, test: d20.D20Test) -> Creature:
    """The attacker as `after_attacking` will leave it, for an attack that is rolled before this one lands."""
    return without_effects(attacker, lambda one: _is_used_up(one, aim, test))


def target_afterwards(target: Creature) -> Creature:
    """The target without the effects that last for one attack."""
    return without_effects(target, lambda one: one.until is Until.NEXT_ATTACK)


def _is_used_up(effect: Effect, aim: Aim, test: d20.D20Test) -> bool:
    """Whether the attack ends this effect of the attacker's."""
    if effect.kind is EffectKind.HIDDEN and not (aim.attacker_unseen and aim.kind not in IN_MELEE):
        return True
    return effect.until is Until.NEXT_ATTACK or _opens(effect, test)


def _opens(effect: Effect, test: d20.D20Test) -> bool:
    """Whether the effect is an opening on this attack's target."""
    aimed = (
        test.opponent is not None and effect.target_id is not None and effect.target_id == test.opponent.id
    )
    too_early = effect.kind is EffectKind.LURE_TAKEN and test.under(Circumstance.REACTION)
    return effect.kind in _OPENINGS and aimed and not too_early


def _add_water(attack: Attack, test: d20.D20Test, context: RuleContext | None) -> None:
    """Adds the disadvantage of a weapon under water."""
    aim, damage_type = attack.aim, attack.damage[0].type if attack.damage else None
    if hindered_by_water(aim, test.creature, damage_type):
        test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.UNDERWATER))
    elif (
        context
        and not attack.damage
        and aim.kind is AttackKind.MELEE
        and aim.underwater_rule is UnderwaterRule.BY_DAMAGE_TYPE
    ):
        reason = context.text("jad.ignored-because-no-damage-type")
        context.step("jad.field-ignored", test.actor, field="underwater", reason=reason)


def _add_sight(aim: Aim, test: d20.D20Test) -> bool:
    """Adds what comes of not seeing each other. Returns whether the target sees the attacker."""
    seen = not aim.attacker_unseen and sees(test.opponent, test.creature)
    if not seen:
        test.circumstances.add(Circumstance.UNSEEN_ATTACKER)
    if aim.attacker_unseen:
        test.roll_effects.append((RollEffect.ADVANTAGE, Situation.ATTACKER_UNSEEN))
    if aim.target_unseen:
        test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.TARGET_UNSEEN))
    return seen


def _add_wielder(attack: Attack, attacker: Creature, test: d20.D20Test, context: RuleContext | None) -> None:
    """Adds the attacker's ability and proficiency, unless the bonus is given whole."""
    aim, weapon = attack.aim, attack.aim.weapon
    if weapon and attacker.injuries and InspirationUse.ADVANTAGE not in test.options.inspiration:
        hands = 2 if WeaponProperty.TWO_HANDED in weapon.properties else 1
        if usable_hands(attacker) < hands:
            raise Refusal("jad.too-few-hands", attacker, "injuries")
    if attack.whole_bonus:
        return
    test.ability = aim.ability or best_ability(aim.kind, weapon, attacker)
    if test.ability is None:
        if context:
            context.step("jad.whole-bonus", attacker.id, bonus=test.options.modifier)
    elif weapon is None or weapon.proficient:
        test.proficiency = Proficiency.PROFICIENT


def best_ability(kind: AttackKind, weapon: Weapon | None, attacker: Creature) -> Ability | None:
    """The ability that the attack is made with, if its form says."""
    if kind in SPELLS:
        return attacker.spellcasting_ability
    if kind is AttackKind.UNARMED:
        return Ability.STRENGTH
    if weapon is None:
        return None
    if kind is AttackKind.RANGED or WeaponProperty.THROWN_ONLY in weapon.properties:
        return Ability.DEXTERITY
    if kind is AttackKind.THROWN or WeaponProperty.FINESSE in weapon.properties:
        return max(Ability.STRENGTH, Ability.DEXTERITY, key=lambda ability: score(attacker, ability))
    return Ability.STRENGTH


def _add_distance(aim: Aim, test: d20.D20Test, target: Creature, seen: bool) -> None:
    """Refuses a target that is too far, and adds what long range and a foe in reach do."""
    melee, distance = aim.kind in IN_MELEE, aim.distance
    adjacent = melee if distance is None else distance <= 1
    test.circumstances.add(Circumstance.MELEE if melee else Circumstance.RANGED)
    if adjacent:
        test.circumstances.add(Circumstance.ADJACENT)
    farthest = aim.reach if melee else aim.long_range or aim.range
    if distance is not None and farthest is not None and distance > farthest:
        raise Refusal("jad.too-far", aim, "distance", distance=distance, farthest=farthest)
    if melee:
        return
    if aim.long_range is not None and aim.long_range < (aim.range or 0):
        raise Refusal("jad.range-reversed", aim, "long_range")
    if distance is not None and aim.range is not None and distance > aim.range:
        test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.LONG_RANGE))
    if aim.threatened or (adjacent and seen and not has(target, Condition.INCAPACITATED)):
        test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.FOE_IN_REACH))
