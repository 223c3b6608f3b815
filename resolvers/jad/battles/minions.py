"""Minions: their attacks are counted rather than rolled, and they fall to a hit or two."""

from dataclasses import replace
from fractions import Fraction

from resolvers.engine.context import RuleContext
from resolvers.engine.dice.evaluation import with_pools
from resolvers.jad.battles.mass_attacks import aim_mass_attack, capped_sum, note_unused_options
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.aiming import (
    Attack,
    after_attacking,
    armor_class_against,
    lowest_critical_face,
)
from resolvers.jad.combat.attacks.attack_roll import AttackRolls
from resolvers.jad.combat.attacks.hit_damage import extra_damage, finished_damage
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import damage_roll_mode, roll_damage
from resolvers.jad.creature.actions import require_able
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.battles.minions import (
    Minion,
    MinionAttackRequest,
    MinionAttackResult,
    MinionHitRequest,
    MinionHitResult,
)
from schema.jad.checks.rolls import D20Roll, Mode
from schema.jad.combat.damage.hit_points import Harm
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart
from schema.jad.terms import ActionKind
from schema.notation.bounds import checked
from schema.notation.syntax import Bracket, Chain, Node, Pool, Tagged, nodes
from schema.refusals import Invalid, Refusal

# Two d20s fall in 400 ways, so every chance and every remainder is a whole number of these.
WAYS = 400
_WORK_PER_DAMAGE_PART = 20
_SMALLER_DIE = {20: 12, 12: 10, 10: 8, 8: 6, 6: 4}


@operation(
    example={
        "attacks": 7,
        "modifier": 4,
        "damage": [{"amount": "1k6 + 2", "type": "SLASHING"}],
        "target": {"id": "Radka", "armorClass": 17, "hitPoints": 40, "maxHitPoints": 44},
        "seed": "drak",
    },
    followed_by=["death-save", "minion-attack"],
)
def minion_attack(request: MinionAttackRequest, context: RuleContext) -> MinionAttackResult:
    """Counts how many of a crowd's attacks hit, with no attack roll, and deals their damage."""
    minion, target = request.minion, request.target
    if minion:
        require_able(minion, ActionKind.ACTION)
    attack, test = aim_mass_attack(request, minion, target, context, request)
    attack.damage = [_weakened(part, request) for part in request.damage]
    mode = d20.mode_of(test, context)
    note_unused_options(request, minion, context)
    if not request.damage:
        note_ignored(request, ["smaller_dice", "without_bonus"], "jad.ignored-because-no-damage", context)
    elif not test.always_critical:
        note_ignored(request, ["critical_rule"], "jad.ignored-because-not-critical", context)
    chance, on_cover = _chances(attack, test, mode, target, context) if mode else (Fraction(0), Fraction(0))
    hits, left = divmod(request.attacks * chance + Fraction(round(request.carry_over * WAYS), WAYS), 1)
    context.step(
        "jad.minion-hits", test.actor, attacks=request.attacks, percent=float(100 * chance), hits=hits
    )
    if cover_hits := int(request.attacks * on_cover):
        context.step("jad.minions-hit-cover", test.actor, attacks=cover_hits)
    harm = _deal_hits(attack, test, hits, target, context) if hits and attack.damage else []
    after_attacking(attack.aim, test, hits >= request.attacks, context)
    return MinionAttackResult(
        mode=mode or Mode.NORMAL,
        hit_chance=float(chance),
        hits=hits,
        cover_hits=cover_hits,
        carry_over=float(left),
        damage_dealt=capped_sum([one.damage_dealt for one in harm]),
        harm=harm,
        target=target,
        minion=minion,
    )


@operation(example={"target": {"id": "skřet", "sturdy": True}}, followed_by=["minion-hit"])
def minion_hit(request: MinionHitRequest, context: RuleContext) -> MinionHitResult:
    """Fells a minion with one hit, or a sturdy one with two, whatever the damage."""
    target, neighbor = request.target, request.neighbor
    for minion in (target, neighbor):
        if minion and minion.fallen:
            raise Refusal("jad.minion-already-fallen", minion, "fallen")
    if not request.critical:
        note_ignored(request, ["neighbor"], "jad.ignored-because-not-critical", context)
    felled: list[Minion] = []
    if request.critical or target.wounded or not target.sturdy:
        felled.append(target)
    else:
        context.step("jad.minion-stands", target.id)
    if request.critical and neighbor:
        felled.append(neighbor)
    target.wounded = True
    for minion in felled:
        minion.wounded = minion.fallen = True
        context.step("jad.minion-falls", minion.id)
    return MinionHitResult(felled=len(felled), target=target, neighbor=neighbor)


def _chances(
    attack: Attack, test: d20.D20Test, mode: Mode, target: Creature, context: RuleContext
) -> tuple[Fraction, Fraction]:
    """The chances that one attack hits the target, and that it hits the cover.

    The attack roll is asked about each face. Bonus dice are thrown once, for the whole crowd.
    """
    armor_class = armor_class_against(attack.aim, target, context)
    bonus = d20.bonus_of(test, context, rolled=True)
    rolls = AttackRolls(test, armor_class, lowest_critical_face(attack.aim, test, context))
    hitting_faces = cover_faces = 0
    for face in range(1, 21):
        rolls.attack = PendingRoll(test, D20Roll(natural=face, bonus=bonus, total=face + bonus, mode=mode))
        hitting_faces += rolls.verdict().hit
        cover_faces += rolls.hits_cover(attack.aim.cover)
    rolls.note_mode()
    chance = _chance_of_highest(hitting_faces, mode)
    return chance, _chance_of_highest(hitting_faces + cover_faces, mode) - chance


def _chance_of_highest(faces: int, mode: Mode) -> Fraction:
    """The chance that the d20 that counts shows one of this many of its highest faces."""
    single = Fraction(faces, 20)
    return {Mode.NORMAL: single, Mode.ADVANTAGE: 1 - (1 - single) ** 2, Mode.DISADVANTAGE: single**2}[mode]


def _deal_hits(
    attack: Attack, test: d20.D20Test, hits: int, target: Creature, context: RuleContext
) -> list[Harm]:
    """Rolls the damage of all the hits, and then deals it until the target is dead."""
    parts = [*attack.damage, *extra_damage(attack, test, context)]
    work_units = hits * len(parts) * (1 + len(target.effects)) * _WORK_PER_DAMAGE_PART
    context.budget.spend(work_units, attack.roll, "attacks")
    mode = damage_roll_mode(attack.rules, target, test.always_critical)
    rolled = [roll_damage(parts, context, test.actor, mode) for _ in range(hits)]
    details = HitDetails(test.actor, underwater=attack.underwater)
    return [
        apply_damage(
            target, finished_damage(one, attack, test, context), context, test.always_critical, details
        )
        for one in rolled
        if not is_dead(target)
    ]


def _weakened(part: DamagePart, request: MinionAttackRequest) -> DamagePart:
    """The damage with smaller dice or without its bonus, as the request says."""

    def smaller(pool: Pool) -> Pool:
        return replace(pool, sides=_SMALLER_DIE.get(pool.sides, pool.sides))

    dice = part.amount
    try:
        if request.without_bonus and dice.pools:
            dice = checked(_without_bonus(dice.root))
        if request.smaller_dice:
            dice = with_pools(dice, smaller)
    except Invalid:
        raise Refusal("jad.minion-cannot-weaken", part, "amount") from None
    return part if dice is part.amount else replace(part, amount=dice)


def _without_bonus(node: Node) -> Node:
    """Drops the numbers that a sum adds to its dice. A penalty stays, and a product is refused."""
    match node:
        case Tagged(operand) | Bracket(operand):
            return replace(node, operand=_without_bonus(operand))
        case Chain(first, rest):
            terms = [(sign, term) for sign, term in (("+", first), *rest) if sign != "+" or _has_dice(term)]
            if terms[0][0] != "+" or any(sign not in "+-" for sign, _ in terms):
                raise Invalid("jad.minion-cannot-weaken")
            (_, first), *others = [
                (sign, _without_bonus(term) if sign == "+" else term) for sign, term in terms
            ]
            return Chain(first, tuple(others)) if others else first
    return node


def _has_dice(node: Node) -> bool:
    return any(isinstance(part, Pool) for part in nodes(node))
