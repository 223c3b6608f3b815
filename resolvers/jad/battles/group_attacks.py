"""A group's turn: its attacks on creatures and on other groups."""

from dataclasses import dataclass, replace
from fractions import Fraction

from resolvers.declarations import operation
from resolvers.jad.battles.groups import (
    BROKEN,
    LARGE,
    SMALL,
    attacks_of,
    doubling,
    formation_of,
    hurt_group,
    standing_row,
    state_of,
    take_action,
)
from resolvers.jad.battles.volleys import armor_class_of, manner_on, mass_test, times, total
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.combat.attack_roll import Exchange
from resolvers.jad.combat.damage import hurt
from resolvers.jad.combat.damage_dice import Blow, Manner, roll_damage
from resolvers.jad.combat.dying import Hit
from resolvers.jad.creature.inspiration import Decisions
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import is_dead
from resolvers.play import Play
from schema.jad.battles.group_attacks import (
    GroupAttackRequest,
    GroupAttackResult,
    GroupRole,
    GroupStrike,
    GroupTarget,
)
from schema.jad.battles.groups import CombatGroup
from schema.jad.battles.volleys import MassAttack
from schema.jad.checks.rolls import D20Roll, Mode
from schema.jad.creature import Creature
from schema.refusals import Refusal

SHELTER_BONUS = 5


@dataclass(slots=True)
class Shot:
    """An attack that has been rolled and has not landed yet."""

    strike: GroupStrike
    victim: Creature | CombatGroup
    blows: list[Blow]

    def land(self, play: Play, hit: Hit) -> GroupStrike:
        strike, victim = self.strike, self.victim
        if isinstance(victim, CombatGroup):
            if strike.hit and formation_of(victim) is not BROKEN:
                strike.damage_dealt = hurt_group(victim, self.blows, play, hit)
                strike.survivors = state_of(victim).survivors
            strike.formation = formation_of(victim)
        elif self.blows and not is_dead(victim):
            harm = hurt(victim, self.blows, play, strike.critical, hit)
            strike.damage_dealt, strike.concentration_dc = harm.damage_dealt, harm.concentration_dc
        return strike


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
    }
)
def group_attack(request: GroupAttackRequest, play: Play) -> GroupAttackResult:
    """Makes a group's attacks on creatures, on other groups, and on the characters inside those."""
    group = request.group
    _require_legal(request)
    take_action(group, request.scene)
    if request.commander_modifier is not None:
        request.modifier = request.commander_modifier
    if request.maneuver_target_id:
        play.step("jad.group-maneuver", group.creature.id, target=request.maneuver_target_id)
    shared: dict[Mode | None, D20Roll] | None = {} if request.one_roll and len(request.targets) > 1 else None
    shots = [
        shot
        for target in request.targets
        for _ in range(target.attacks)
        for shot in _attack(request, target, shared, play)
    ]
    decisions = Decisions(request.choices, play)
    strikes = [shot.land(play, Hit(group.creature.id, decisions=decisions)) for shot in shots]
    return GroupAttackResult(
        hits=sum(strike.hit for strike in strikes),
        damage_dealt=total([strike.damage_dealt for strike in strikes]),
        strikes=strikes,
        maneuver_advantage=request.maneuver_target_id is not None,
        group=group,
        targets=request.targets,
        choices=decisions.still_open(),
    )


def judged(attempt: Attempt, victim: Creature, armor_class: int, play: Play) -> GroupStrike:
    exchange = Exchange(attempt.test, armor_class, attack=attempt)
    exchange.explain(play)
    hit, critical = exchange.verdict()
    return GroupStrike(
        **vars(attempt.rolled), target_id=victim.id, armor_class=armor_class, hit=hit, critical=critical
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
        if foe in group.hit_by:
            raise Refusal("jad.group-kept-at-bay", request, "maneuver_target_id", target=foe)
        if any(creature.id == foe for target in request.targets for creature in target.creatures()):
            raise Refusal("jad.group-maneuver-and-attack", request, "maneuver_target_id", target=foe)


def _attacks_on(foes: CombatGroup, group: CombatGroup) -> int:
    """An extra attack that only makes up for lost advantage is not due here, where there was none to lose."""
    outnumbers = (standing_row(group).code, standing_row(foes).code) == (LARGE, SMALL)
    return (2 if outnumbers else 1) + (group.extra_attack and not group.no_advantage)


def _attack(
    request: GroupAttackRequest, target: GroupTarget, shared: dict[Mode | None, D20Roll] | None, play: Play
) -> list[Shot]:
    """One attack: on a creature, or on a group and so on everyone inside it."""
    group, victim = request.group, target.creatures()[0]
    test = mass_test(request, group.creature, victim)
    if not (target.group or request.surrounded or group.no_advantage):
        test.sways.append((Sway.ADVANTAGE, formation_of(group)))
    rolled = _roll(test, {} if shared is None else shared, play)
    first = judged(Attempt(test, rolled), victim, armor_class_of(victim, target.cover, target), play)
    shots = [Shot(first, target.group or victim, [])]
    for inside in target.characters:
        character = inside.creature
        if inside.role is not GroupRole.PROTECTED:
            armor_class = armor_class_of(character, target.cover, target) + SHELTER_BONUS
            play.step("jad.group-shelters", character.id, armor_class=armor_class)
            helpless = Sway.CRITICAL in d20.swayed_by(mass_test(request, group.creature, character))
            attempt = Attempt(replace(test, always_critical=helpless), rolled)
            shots.append(Shot(judged(attempt, character, armor_class, play), character, []))
        elif first.critical:
            play.step("jad.group-shares-critical", character.id)
            shots.append(Shot(replace(first, target_id=character.id, armor_class=None), character, []))
    arm(shots, request, test.actor, (1 if target.group else doubling(group)) * group.attacks_per_member, play)
    return shots


def _roll(test: d20.Test, made: dict[Mode | None, D20Roll], play: Play) -> D20Roll:
    """One roll can serve only targets against whom it is made in the same way."""
    mode = d20.mode_of(test, play)
    if mode is None:
        return D20Roll(natural=None, bonus=0, total=None, mode=Mode.NORMAL)
    if mode not in made:
        natural, bonus = d20.throw(test, mode, play), d20.bonus_of(test, play, rolled=True)
        made[mode] = D20Roll(natural=natural, bonus=bonus, total=natural + bonus, mode=mode)
    return made[mode]


def arm(shots: list[Shot], attack: MassAttack, actor: str | None, factor: int, play: Play) -> None:
    """Rolls one attack's damage once for all whom it hits alike."""
    rolled: dict[Manner, list[Blow]] = {}
    for shot in shots:
        if shot.strike.hit:
            victim = shot.victim.creature if isinstance(shot.victim, CombatGroup) else shot.victim
            manner = manner_on(victim, attack, shot.strike.critical)
            if manner not in rolled:
                rolled[manner] = times(roll_damage(attack.damage, play, actor, manner), factor)
            shot.blows = rolled[manner]
    if rolled and factor > 1:
        play.step("jad.group-damage-factor", actor, factor=factor)
