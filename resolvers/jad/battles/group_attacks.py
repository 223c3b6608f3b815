"""A group's turn: its attacks on creatures and on other groups."""

from dataclasses import replace
from fractions import Fraction

from resolvers.engine.context import RuleContext
from resolvers.jad.battles.groups import (
    LARGE,
    SMALL,
    attacks_of,
    doubling,
    formation_of,
    standing_row,
    state_of,
    take_action,
)
from resolvers.jad.battles.shots import Mark, Shot, forced_rerolls
from resolvers.jad.battles.volleys import armor_class_of, mass_test, total
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.operation import operation
from schema.jad.battles.group_attacks import (
    GroupAttackRequest,
    GroupAttackResult,
    GroupCharacter,
    GroupRole,
    GroupTarget,
)
from schema.jad.battles.groups import CombatGroup
from schema.jad.checks.rolls import D20Roll, Mode
from schema.refusals import Refusal

SHELTER_BONUS = 5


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
    take_action(group, request.scene)
    if request.commander_modifier is not None:
        request.modifier = request.commander_modifier
    if request.maneuver_target_id:
        context.step("jad.group-maneuver", group.creature.id, target=request.maneuver_target_id)
    shared: dict[Mode, D20Roll] | None = {} if request.one_roll and len(request.targets) > 1 else None
    shots = [
        _shoot(request, target, shared, context) for target in request.targets for _ in range(target.attacks)
    ]
    context.choices.settle(lambda: forced_rerolls(shots, context))
    hit = HitDetails(
        group.creature.id,
    )
    strikes = [strike for shot in shots for strike in shot.land(context, hit)]
    foes = [state_of(target.group) for target in request.targets if target.group]
    return GroupAttackResult(
        hits=sum(strike.hit for strike in strikes),
        damage_dealt=total([strike.damage_dealt for strike in strikes]),
        strikes=strikes,
        survivors=[survivor for foe in foes for survivor in foe.survivors],
        maneuver_advantage=request.maneuver_target_id is not None,
        group=group,
        targets=request.targets,
    )


def _require_legal(request: GroupAttackRequest) -> None:
    group, row = request.group, standing_row(request.group)
    # Attacks on groups are fewer than those on creatures, so each takes its own share of the turn.
    turn = Fraction(request.maneuver_target_id is not None, attacks_of(group))
    for target in request.targets:
        if (group.army and (target.creature or target.characters)) or (
            target.group and target.group.army and target.characters
        ):
            raise Refusal("jad.army-meets-individual", target)
        if target.group:
            most = in_all = _attacks_on(target.group, group)
        else:
            most, in_all = row.attacks_per_target or attacks_of(group), attacks_of(group)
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
    """An extra attack that only makes up for lost advantage is not due here, where there was none to lose."""
    outnumbers = (standing_row(group).code, standing_row(foes).code) == (LARGE, SMALL)
    return (2 if outnumbers else 1) + (group.extra_attack and not group.no_advantage)


def _shoot(
    request: GroupAttackRequest, target: GroupTarget, shared: dict[Mode, D20Roll] | None, context: RuleContext
) -> Shot:
    """One attack: on a creature, or on a group and so on everyone inside it."""
    group, victim = request.group, target.creatures()[0]
    if victim.id:
        context.step("jad.group-aims", group.creature.id, target=victim.id)
    test = mass_test(request, group.creature, victim)
    if not (target.group or request.surrounded or group.no_advantage):
        test.roll_effects.append((RollEffect.ADVANTAGE, formation_of(group)))
    rolled = d20.roll(test, context) if shared is None else _shared_roll(test, shared, context)
    shot = Shot(
        request,
        PendingRoll(test, rolled),
        Mark(target.group or victim, armor_class_of(victim, target.cover, target), test.always_critical),
        [_sheltered(character, target, request) for character in target.characters],
        (1 if target.group else doubling(group)) * group.attacks_per_member,
    )
    shot.follow_the_roll(context)
    return shot


def _sheltered(inside: GroupCharacter, target: GroupTarget, request: GroupAttackRequest) -> Mark:
    character = inside.creature
    if inside.role is GroupRole.PROTECTED:
        return Mark(character, None)
    helpless = RollEffect.CRITICAL in d20.roll_effects_on(
        mass_test(request, request.group.creature, character)
    )
    return Mark(character, armor_class_of(character, target.cover, target) + SHELTER_BONUS, helpless)


def _shared_roll(test: d20.D20Test, made: dict[Mode, D20Roll], context: RuleContext) -> D20Roll:
    """One roll can serve only targets against whom it is made in the same way."""
    mode = d20.mode_of(test, context)
    if mode is None:
        return d20.no_roll()
    if mode not in made:
        natural, bonus = d20.throw(test, mode, context), d20.bonus_of(test, context, rolled=True)
        made[mode] = D20Roll(natural=natural, bonus=bonus, total=natural + bonus, mode=mode)
    # If one target forces a reroll, the dice still stand for the others.
    test.dice = d20.NOT_THROWN
    return replace(made[mode])
