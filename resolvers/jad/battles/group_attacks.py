"""A group's turn: its attacks on creatures and on other groups."""

from dataclasses import replace
from fractions import Fraction

from resolvers.engine.context import RuleContext
from resolvers.jad.battles.formations import (
    LARGE,
    SMALL,
    attack_count,
    damage_factor,
    formation_of,
    formation_rule,
    group_fields,
    take_group_action,
)
from resolvers.jad.battles.mass_attacks import (
    MASS_ATTACK_OPTIONS,
    aim_mass_attack,
    capped_sum,
    note_unused_options,
)
from resolvers.jad.battles.strikes import Defender, PendingStrike, forced_rerolls
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.aiming import (
    armor_class_against,
    attacker_afterwards,
    lowest_critical_face,
    target_afterwards,
)
from resolvers.jad.combat.attacks.attack_roll import AttackRolls
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.battles.group_attacks import GroupAttackRequest, GroupAttackResult, GroupRole, GroupTarget
from schema.jad.battles.groups import CombatGroup
from schema.jad.checks.rolls import D20Roll
from schema.jad.creature import Creature
from schema.refusals import Refusal

SHELTER_BONUS = 5
_WORK_PER_EFFECT = 60

SharedRolls = dict[tuple[object, ...], D20Roll]
"""The rolls that serve several attacks, by all that decides how one is made."""


@operation(
    example={
        "group": {"creature": {"id": "skřeti", "maxHitPoints": 7}, "members": 8},
        "modifier": 4,
        "damage": [{"amount": "1k6 + 2", "type": "SLASHING"}],
        "targets": [
            {"creature": {"id": "Radka", "armorClass": 18, "maxHitPoints": 44}, "attacks": 2},
            {"creature": {"id": "Bořek", "armorClass": 14, "maxHitPoints": 31}},
        ],
        "seed": "drak",
    },
    followed_by=["group-damage", "group-attack"],
)
def group_attack(request: GroupAttackRequest, context: RuleContext) -> GroupAttackResult:
    """Makes a group's attacks on creatures, on other groups, and on the characters inside those."""
    group = request.group
    _require_legal(request)
    take_group_action(group, request.scene, context)
    _note_unused_options(request, context)
    if request.commander_modifier is not None:
        request.modifier = request.commander_modifier
    if request.maneuver_target_id:
        context.step("jad.group-maneuver", group.creature.id, target=request.maneuver_target_id)
    pending = _roll_strikes(request, context)
    context.choices.settle(lambda: forced_rerolls(pending, context))
    strikes = [strike for one in pending for strike in one.land(group.creature, context)]
    foes = [group_fields(target.group) for target in request.targets if target.group]
    return GroupAttackResult(
        hits=sum(strike.hit for strike in strikes),
        damage_dealt=capped_sum([strike.damage_dealt for strike in strikes]),
        strikes=strikes,
        survivors=[survivor for foe in foes for survivor in foe["survivors"]],
        maneuver_advantage=request.maneuver_target_id is not None,
        group=group,
        targets=request.targets,
    )


def _require_legal(request: GroupAttackRequest) -> None:
    """Refuses more attacks than the formation has, and a maneuver on a foe who is safe from it."""
    group, row = request.group, formation_rule(request.group)
    # Attacks on groups are fewer than those on creatures, so each takes its own share of the turn.
    turn = Fraction(request.maneuver_target_id is not None, attack_count(group))
    for target in request.targets:
        if (group.army and (target.creature or target.characters)) or (
            target.group and target.group.army and target.characters
        ):
            raise Refusal("jad.army-meets-individual", target)
        if target.group:
            most = in_all = _attacks_on(target.group, group)
        else:
            most, in_all = row.attacks_per_target or attack_count(group), attack_count(group)
        most = 1 if request.surrounded else most
        if target.attacks > most:
            raise Refusal("jad.group-attacks-on-one", target, "attacks", most=most)
        turn += Fraction(target.attacks, in_all)
        if turn > 1 and not request.surrounded:
            raise Refusal("jad.group-out-of-attacks", target, "attacks", formation=row.code, most=in_all)
    if foe := request.maneuver_target_id:
        if foe in group.hit_by_ids:
            raise Refusal("jad.group-kept-at-bay", request, "maneuver_target_id", target=foe)
        if any(creature.id == foe for target in request.targets for creature in target.creatures()):
            raise Refusal("jad.group-maneuver-and-attack", request, "maneuver_target_id", target=foe)


def _attacks_on(foes: CombatGroup, group: CombatGroup) -> int:
    """How many attacks it has on another group."""
    outnumbers = (formation_rule(group).code, formation_rule(foes).code) == (LARGE, SMALL)
    # No advantage is lost against a group, so no extra attack makes up for it.
    return (2 if outnumbers else 1) + (group.extra_attack and not group.no_advantage)


def _note_unused_options(request: GroupAttackRequest, context: RuleContext) -> None:
    if not request.targets:
        unused = [*MASS_ATTACK_OPTIONS, "surrounded", "one_roll", "commander_modifier"]
        note_ignored(request, unused, "jad.ignored-because-group-does-not-attack", context)
        return
    note_unused_options(request, request.group.creature, context)
    if len(request.targets) == 1:
        note_ignored(request, ["one_roll"], "jad.ignored-because-one-target", context)
    if request.commander_modifier is not None:
        note_ignored(request, ["modifier"], "jad.ignored-because-commanded", context)


def _roll_strikes(request: GroupAttackRequest, context: RuleContext) -> list[PendingStrike]:
    """Rolls all the attacks. None lands yet, but each goes without what the earlier ones have used up."""
    shared: SharedRolls | None = {} if request.one_roll and len(request.targets) > 1 else None
    attacker, strikes = request.group.creature, []
    for target in request.targets:
        victims = target.creatures()
        effects = sum(1 + len(attacker.effects) + len(victim.effects) for victim in victims)
        context.budget.spend(target.attacks * effects * _WORK_PER_EFFECT, request, "targets")
        for _ in range(target.attacks):
            strikes.append(strike := _roll_strike(request, target, attacker, victims, shared, context))
            attacker = attacker_afterwards(attacker, strike.attack.aim, strike.roll.test)
            victims = [target_afterwards(victim) for victim in victims]
    return strikes


def _roll_strike(
    request: GroupAttackRequest,
    target: GroupTarget,
    attacker: Creature,
    victims: list[Creature],
    shared: SharedRolls | None,
    context: RuleContext,
) -> PendingStrike:
    """Rolls one attack: on a creature, or on a group and so on everyone inside it."""
    group, (victim, *characters) = request.group, victims
    if victim.id:
        context.step("jad.group-aims", attacker.id, target=victim.id)
    attack, test = aim_mass_attack(request, attacker, victim, context, target)
    if not (target.group or request.surrounded or group.no_advantage):
        test.roll_effects.append((RollEffect.ADVANTAGE, formation_of(group)))
    armor_class = armor_class_against(attack.aim, victim, context)
    critical_from = lowest_critical_face(attack.aim, test, context)
    roll = PendingRoll(
        test, d20.roll(test, context) if shared is None else _shared_roll(test, shared, context)
    )
    rolls = AttackRolls(test, armor_class, critical_from, roll)
    rolls.note_mode()
    defenders = [Defender(target.creatures()[0], rolls, target.group)]
    for inside, character in zip(target.characters, characters, strict=True):
        own_rolls = None
        if inside.role is not GroupRole.PROTECTED:
            _, own_test = aim_mass_attack(request, attacker, character, None, target)
            d20.note_critical(own_test, d20.roll_effects_on(own_test), context)
            armor_class = armor_class_against(attack.aim, character, context) + SHELTER_BONUS
            own_rolls = AttackRolls(own_test, armor_class, critical_from, roll)
        defenders.append(Defender(inside.creature, own_rolls))
    factor = (1 if target.group else damage_factor(group)) * group.attacks_per_member
    strike = PendingStrike(attack, roll, defenders, factor)
    strike.judge(context)
    return strike


def _shared_roll(test: d20.D20Test, shared: SharedRolls, context: RuleContext) -> D20Roll:
    """Takes the roll that was made with the same advantage and the same effects' bonuses, or makes it."""
    mode = d20.mode_of(test, context)
    if mode is None:
        return d20.no_roll()
    key = mode, *(id(modifier) for _, modifier in d20.modifiers_of(test) if modifier.bonus)
    if key not in shared:
        natural, bonus = d20.throw(test, mode, context), d20.bonus_of(test, context, rolled=True)
        shared[key] = D20Roll(natural=natural, bonus=bonus, total=natural + bonus, mode=mode)
    # If one target forces a reroll, the dice still stand for the others.
    test.dice = d20.NOT_THROWN
    return replace(shared[key])
