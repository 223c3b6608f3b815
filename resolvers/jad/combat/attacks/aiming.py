"""All that is settled before an attack's d20: whether it may be made, its bonus, and what sways it."""

from enum import auto
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.saves import COVER_BONUS
from resolvers.jad.combat.attacks.attack_roll import attack_test
from resolvers.jad.combat.attacks.underwater import hindered_by_water
from resolvers.jad.creature.abilities import score
from resolvers.jad.creature.actions import comes_from, require_free_to_attack, sees
from resolvers.jad.creature.effects import effects_of, end_effects, upsert_effect
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.status_rules import has
from schema.jad.checks.rolls import Circumstance, InspirationUse, RollOptions
from schema.jad.combat.weapons import Aim, AttackKind, WeaponProperty
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import Ability, Condition, Cover, DamageType, Proficiency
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


class Water(NamedTuple):
    """Whether the request puts the fight under water, and the type of damage that the weapon deals."""

    submerged: bool = False
    damage_type: DamageType | None = None


def take_aim(
    aim: Aim,
    options: RollOptions,
    attacker: Creature | None,
    target: Creature,
    water: Water,
    context: RuleContext,
) -> d20.D20Test:
    test = attack_test(options, attacker, target)
    test.in_fight = True
    if aim.cover is Cover.FULL:
        raise Refusal("jad.full-cover", aim, "cover")
    if aim.weapon and aim.kind is AttackKind.MELEE and WeaponProperty.THROWN_ONLY in aim.weapon.properties:
        raise Refusal("jad.thrown-only", aim, "kind")
    if attacker:
        require_free_to_attack(attacker, target.id)
        _wield(aim, attacker, test, context)
    elif aim.weapon:
        test.bonus += aim.weapon.bonus
    submerged = water.submerged or (attacker is not None and bool(effects_of(attacker, EffectKind.SUBMERGED)))
    if submerged and hindered_by_water(aim, attacker, water.damage_type):
        test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.UNDERWATER))
    seen = not aim.attacker_unseen and sees(target, attacker)
    if not seen:
        test.circumstances.add(Circumstance.UNSEEN_ATTACKER)
    if aim.attacker_unseen:
        test.roll_effects.append((RollEffect.ADVANTAGE, Situation.ATTACKER_UNSEEN))
    if aim.target_unseen:
        test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.TARGET_UNSEEN))
    if aim.kind in SPELLS:
        test.circumstances.add(Circumstance.SPELL)
    if aim.weapon and WeaponProperty.FINESSE in aim.weapon.properties:
        test.circumstances.add(Circumstance.FINESSE)
    _measure(aim, test, target, seen)
    return test


def covered(aim: Aim, armor_class: int, target: Creature, context: RuleContext) -> int:
    if aim.cover is not Cover.NONE:
        context.step("jad.cover", target.id, cover=aim.cover, bonus=COVER_BONUS[aim.cover])
    return armor_class + COVER_BONUS[aim.cover]


def critical_from(aim: Aim, test: d20.D20Test, context: RuleContext) -> int:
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
    """An opening serves one attack, a hidden attacker is given away, and a miss takes a lure."""
    attacker, target = test.creature, test.opponent
    if attacker and attacker.effects:
        stays_hidden = aim.attacker_unseen and aim.kind not in IN_MELEE
        end_effects(
            attacker,
            lambda one: _opens(one, test) or (one.kind is EffectKind.HIDDEN and not stays_hidden),
            context,
        )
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
            context.step("jad.effect-gained", target.id, effect=taken.kind)


def _opens(effect: Effect, test: d20.D20Test) -> bool:
    aimed = (
        test.opponent is not None and effect.target_id is not None and effect.target_id == test.opponent.id
    )
    too_early = effect.kind is EffectKind.LURE_TAKEN and test.under(Circumstance.REACTION)
    return effect.kind in _OPENINGS and aimed and not too_early


def _wield(aim: Aim, attacker: Creature, test: d20.D20Test, context: RuleContext) -> None:
    weapon = aim.weapon
    if weapon and attacker.injuries and InspirationUse.ADVANTAGE not in test.options.inspiration:
        hands = 2 if WeaponProperty.TWO_HANDED in weapon.properties else 1
        if usable_hands(attacker) < hands:
            raise Refusal("jad.too-few-hands", attacker, "injuries")
    test.ability = aim.ability or _best_ability(aim, attacker)
    if test.ability is None:
        context.step("jad.whole-bonus", attacker.id, bonus=test.options.modifier)
    elif weapon is None or weapon.proficient:
        test.proficiency = Proficiency.PROFICIENT
    test.bonus += weapon.bonus if weapon else 0


def _best_ability(aim: Aim, attacker: Creature) -> Ability | None:
    if aim.kind in SPELLS:
        return attacker.spellcasting_ability
    if aim.kind is AttackKind.UNARMED:
        return Ability.STRENGTH
    if aim.weapon is None:
        return None
    if aim.kind is AttackKind.RANGED or WeaponProperty.THROWN_ONLY in aim.weapon.properties:
        return Ability.DEXTERITY
    if aim.kind is AttackKind.THROWN or WeaponProperty.FINESSE in aim.weapon.properties:
        return max(Ability.STRENGTH, Ability.DEXTERITY, key=lambda ability: score(attacker, ability))
    return Ability.STRENGTH


def _measure(aim: Aim, test: d20.D20Test, target: Creature, seen: bool) -> None:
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
