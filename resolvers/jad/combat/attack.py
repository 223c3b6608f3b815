"""An attack, from the d20 to the target's hit points."""

from dataclasses import dataclass, field

from resolvers.engine.context import RuleContext, Tentative
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, reverse_roll
from resolvers.jad.checks.saves import COVER_BONUS
from resolvers.jad.combat.attacks.aiming import Water, after_attacking, covered, critical_from, take_aim
from resolvers.jad.combat.attacks.attack_roll import MISS, AttackRolls, Verdict
from resolvers.jad.combat.attacks.strikes import require_opportunity, with_wielder
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import (
    apply_damage,
    counts_hit_points,
    damage_roll_mode,
    multiplied,
)
from resolvers.jad.combat.damage.rolls import RolledDamage, roll_inspired_damage
from resolvers.jad.combat.maneuvers.maneuvers import declare_with_attack, finish_with_attack
from resolvers.jad.creature.actions import CIRCUMSTANCES, require_able, spend_reaction
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.inspiration import DAMAGE_USES, only_uses, require_inspiration, still_affordable
from resolvers.jad.creature.vitality import max_hit_points, require_alive
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import InspirationUse, RollOptions
from schema.jad.combat.attack import AttackRequest, AttackResolution, AttackResult
from schema.jad.combat.damage import Harm
from schema.jad.combat.weapons import AttackKind, WeaponProperty
from schema.jad.terms import ActionKind, RollKind
from schema.refusals import Refusal, needed

OPPOSED_DEFENSE = -11
MANEUVER_MARGIN = 5


@operation(
    example={
        "modifier": 5,
        "damage": [{"amount": "1k8 + 3", "type": "SLASHING"}],
        "target": {"id": "goblin", "armorClass": 15, "hitPoints": 12, "maxHitPoints": 12},
        "seed": "drak",
    },
    followed_by=["death-save", "attack"],
)
def attack(request: AttackRequest, context: RuleContext) -> AttackResult:
    """Resolves one attack with a weapon, the body or a spell, and deals its damage to the target."""
    attacker, target = request.attacker, request.target
    using = _declare(request)
    maneuver_attempt = declare_with_attack(request.maneuver, request, context) if request.maneuver else None
    water = Water(request.underwater, request.damage[0].type if request.damage else None)
    test = take_aim(request, request, attacker, target, water, context)
    test.circumstances |= CIRCUMSTANCES[using]
    armor_class = covered(request, needed(target.armor_class, target, "armor_class"), target, context)
    exchange = _roll(request, test, armor_class, context)

    if attacker and request.inspiration:
        require_inspiration(attacker, request.inspiration)
    damage = _Damage(request, exchange, context)
    damage.follow_the_roll()
    context.choices.settle(lambda: exchange.options(context), after_each=damage.follow_the_roll)
    hit, critical = damage.verdict
    hit_cover = not hit and exchange.verdict(easier_by=COVER_BONUS[request.cover]).hit
    if hit_cover:
        context.step("jad.hits-cover", test.actor)

    rolled_damage, how = (
        damage.rolled_damage(),
        HitDetails(test.actor, request.knock_out, request.underwater),
    )
    harm = apply_damage(target, rolled_damage, context, critical, how) if rolled_damage else _no_harm()
    after_attacking(request, test, hit, context)
    maneuver = None
    if maneuver_attempt:
        maneuver = finish_with_attack(
            maneuver_attempt, critical or exchange.verdict(easier_by=-MANEUVER_MARGIN).hit
        )
    if attacker and using is ActionKind.REACTION:
        spend_reaction(attacker, context)
    rolled = exchange.attack.rolled if exchange.attack else d20.no_roll()
    return AttackResult(
        **rolled.roll_fields(),
        **harm.harm_fields(),
        hit=hit,
        critical=critical,
        armor_class=armor_class,
        hit_cover=hit_cover,
        defense=exchange.defense.rolled if exchange.defense else None,
        attack_number=exchange.attack_number,
        maneuver=maneuver,
        attacker=attacker,
        target=target,
    )


def _no_harm() -> Harm:
    return Harm(damage_dealt=0, parts=[], concentration_dc=None)


def _declare(request: AttackRequest) -> ActionKind:
    """Refuses an attack that cannot be made, whatever the dice would show. Returns what it is part of."""
    attacker, target, using = request.attacker, request.target, request.using
    require_alive(target)
    if counts_hit_points(target):
        max_hit_points(target)
    if request.second_weapon:
        _require_second_weapon(request)
        using = ActionKind.BONUS_ACTION
    if request.opportunity:
        if request.kind not in (AttackKind.MELEE, AttackKind.UNARMED) or request.second_weapon:
            raise Refusal("jad.opportunity-needs-melee", request, "opportunity")
        require_opportunity(attacker, target, request.target_unseen)
        using = ActionKind.REACTION
    if request.maneuver and using is not ActionKind.ACTION:
        raise Refusal("jad.maneuver-needs-attack-action", request, "maneuver")
    if attacker:
        distinct([attacker.id, target.id], request, "target")
        require_able(attacker, using, InspirationUse.ADVANTAGE in request.inspiration)
    return using


def _require_second_weapon(request: AttackRequest) -> None:
    attacker = request.attacker
    if request.kind not in (AttackKind.MELEE, AttackKind.THROWN) or (
        request.weapon and WeaponProperty.LIGHT not in request.weapon.properties
    ):
        raise Refusal("jad.second-weapon-not-light", request, "second_weapon")
    if request.using is ActionKind.REACTION:
        raise Refusal("jad.second-weapon-not-reaction", request, "using")
    if attacker and usable_hands(attacker) < 2 and InspirationUse.ADVANTAGE not in request.inspiration:
        raise Refusal("jad.too-few-hands", attacker, "injuries")


def _roll(request: AttackRequest, test: d20.D20Test, armor_class: int, context: RuleContext) -> AttackRolls:
    exchange = AttackRolls(test, armor_class, critical_from(request, test, context))
    target, uses = request.target, request.target_inspiration
    if request.resolution is AttackResolution.DEFENSE_ROLL:
        only_uses(request, request.inspiration, DAMAGE_USES)
        if turned := reverse_roll(test, armor_class, target, uses, "defense", context):
            exchange.defense, exchange.attack_number = turned, turned.dc
        return exchange
    exchange.attack = PendingRoll.make(test, context)
    if request.resolution is AttackResolution.OPPOSED:
        options = RollOptions(modifier=armor_class + OPPOSED_DEFENSE, inspiration=uses)
        defense = d20.D20Test(RollKind.CHECK, "defense", options, actor=target.id, payer=target)
        exchange.defense = PendingRoll.make(defense, context)
    elif uses:
        raise Refusal("jad.inspiration-does-not-fit", request, "target_inspiration", use=uses[0])
    return exchange


@dataclass(slots=True)
class _Damage:
    """The damage dice follow the verdict as choices change it. Those once thrown are never thrown again."""

    request: AttackRequest
    exchange: AttackRolls
    context: RuleContext
    verdict: Verdict = MISS
    thrown: dict[bool, Tentative[list[RolledDamage]]] = field(default_factory=dict)
    """By whether the hit was critical, with the places of the dice."""

    def follow_the_roll(self) -> None:
        request, context = self.request, self.context
        hit, critical = self.verdict = self.exchange.explain(context)
        if hit and critical not in self.thrown:
            payer = None if self.thrown else request.attacker
            if payer and request.inspiration:
                request.inspiration = still_affordable(payer, request.inspiration)
            roll_mode, actor = damage_roll_mode(request, request.target, critical), self.exchange.test.actor
            self.thrown[critical] = context.tentative(
                lambda: roll_inspired_damage(
                    request.damage, context, actor, roll_mode, payer, request.inspiration
                )
            )

    def rolled_damage(self) -> list[RolledDamage]:
        request, context = self.request, self.context
        hit, critical = self.verdict
        for was_critical, dice in self.thrown.items():
            if not hit or was_critical != critical:
                dice.discard()
        if not hit:
            return []
        rolled_damage = with_wielder(
            self.thrown[critical][0], request, self.exchange.test, request.second_weapon, context
        )
        return multiplied(rolled_damage, request.target, context) if request.instant_kill else rolled_damage
