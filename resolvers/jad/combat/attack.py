"""An attack, from the d20 to the target's hit points."""

from dataclasses import dataclass, field

from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt, turn_round
from resolvers.jad.checks.saves import COVER_BONUS
from resolvers.jad.combat.aiming import Water, after_attacking, covered, critical_from, take_aim
from resolvers.jad.combat.attack_roll import MISS, Exchange, Verdict
from resolvers.jad.combat.damage import counts_hit_points, hurt, manner_of, multiplied
from resolvers.jad.combat.damage_dice import Blow, roll_inspired_damage
from resolvers.jad.combat.dying import Hit
from resolvers.jad.combat.maneuvers import declare_with_attack, finish_with_attack
from resolvers.jad.combat.strikes import require_opportunity, with_wielder
from resolvers.jad.creature.actions import CIRCUMSTANCES, require_able, spend_reaction
from resolvers.jad.creature.effects import loosen_grapples
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.inspiration import (
    DAMAGE_USES,
    Decisions,
    only_uses,
    require_inspiration,
    still_affordable,
)
from resolvers.jad.creature.vitality import max_hit_points, require_alive
from resolvers.play import Play
from schema.jad.checks.rolls import InspirationUse, RollOptions
from schema.jad.combat.attack import AttackRequest, AttackResolution, AttackResult
from schema.jad.combat.damage import Harm
from schema.jad.combat.weapons import AttackKind, WeaponProperty
from schema.jad.terms import ActionKind, RollKind
from schema.refusals import Refusal, needed
from schema.scalars import distinct

OPPOSED_DEFENSE = -11
MANEUVER_MARGIN = 5


@operation(
    example={
        "modifier": 5,
        "damage": [{"amount": "1k8 + 3", "type": "SLASHING"}],
        "target": {"id": "goblin", "armorClass": 15, "hitPoints": 12, "maxHitPoints": 12},
        "seed": "drak",
    }
)
def attack(request: AttackRequest, play: Play) -> AttackResult:
    """Resolves one attack with a weapon, the body or a spell, and deals its damage to the target."""
    attacker, target = request.attacker, request.target
    using = _declare(request)
    bout = declare_with_attack(request.maneuver, request, play) if request.maneuver else None
    water = Water(request.underwater, request.damage[0].type if request.damage else None)
    test = take_aim(request, request, attacker, target, water, play)
    test.circumstances |= CIRCUMSTANCES[using]
    armor_class = covered(request, needed(target.armor_class, target, "armor_class"), target, play)
    exchange = _roll(request, test, armor_class, play)

    if attacker and request.inspiration:
        require_inspiration(attacker, request.inspiration)
    damage = _Damage(request, exchange, play)
    damage.follow_the_roll()
    decisions = Decisions(request.choices, play)
    if decisions.concern(attacker, target):
        decisions.settle(lambda: exchange.options(play), after_each=damage.follow_the_roll)
    hit, critical = damage.verdict
    hit_cover = not hit and exchange.verdict(easier_by=COVER_BONUS[request.cover]).hit
    if hit_cover:
        play.step("jad.hits-cover", test.actor)

    blows, how = damage.blows(), Hit(test.actor, request.knock_out, request.underwater, decisions)
    harm = hurt(target, blows, play, critical, how) if blows else _no_harm()
    after_attacking(request, test, hit, play)
    maneuver = None
    if bout:
        maneuver = finish_with_attack(bout, critical or exchange.verdict(easier_by=-MANEUVER_MARGIN).hit)
    if attacker and using is ActionKind.REACTION:
        spend_reaction(attacker, play)
    if attacker and attacker.effects:
        loosen_grapples([attacker, target], play)
    rolled = exchange.attack.rolled if exchange.attack else d20.no_roll()
    return AttackResult(
        **vars(rolled),
        **vars(harm),
        hit=hit,
        critical=critical,
        armor_class=armor_class,
        hit_cover=hit_cover,
        defense=exchange.defense.rolled if exchange.defense else None,
        attack_number=exchange.attack_number,
        maneuver=maneuver,
        attacker=attacker,
        target=target,
        choices=decisions.still_open(),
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


def _roll(request: AttackRequest, test: d20.Test, armor_class: int, play: Play) -> Exchange:
    exchange = Exchange(test, armor_class, critical_from(request, test, play))
    target, uses = request.target, request.target_inspiration
    if request.resolution is AttackResolution.DEFENSE_ROLL:
        only_uses(request, request.inspiration, DAMAGE_USES)
        if turned := turn_round(test, armor_class, target, uses, "defense", play):
            exchange.defense, exchange.attack_number = turned
        return exchange
    exchange.attack = Attempt.make(test, play)
    if request.resolution is AttackResolution.OPPOSED:
        options = RollOptions(modifier=armor_class + OPPOSED_DEFENSE, inspiration=uses)
        defense = d20.Test(RollKind.CHECK, "defense", options, actor=target.id, payer=target)
        exchange.defense = Attempt.make(defense, play)
    elif uses:
        raise Refusal("jad.inspiration-does-not-fit", request, "target_inspiration", use=uses[0])
    return exchange


@dataclass(slots=True)
class _Damage:
    """The damage dice follow the verdict as choices change it. Those once thrown are never thrown again."""

    request: AttackRequest
    exchange: Exchange
    play: Play
    verdict: Verdict = MISS
    thrown: dict[bool, tuple[list[Blow], range]] = field(default_factory=dict)
    """By whether the hit was critical, with the places of the dice."""

    def follow_the_roll(self) -> None:
        request, play = self.request, self.play
        hit, critical = self.verdict = self.exchange.explain(play)
        if hit and critical not in self.thrown:
            first, payer = play.thrown, None if self.thrown else request.attacker
            if payer and request.inspiration:
                request.inspiration = still_affordable(payer, request.inspiration)
            manner, actor = manner_of(request, request.target, critical), self.exchange.test.actor
            blows = roll_inspired_damage(request.damage, play, actor, manner, payer, request.inspiration)
            self.thrown[critical] = blows, range(first, play.thrown)

    def blows(self) -> list[Blow]:
        request, play = self.request, self.play
        hit, critical = self.verdict
        for was_critical, (_, places) in self.thrown.items():
            if not hit or was_critical != critical:
                play.discard(places)
        if not hit:
            return []
        blows = with_wielder(
            self.thrown[critical][0], request, self.exchange.test, request.second_weapon, play
        )
        return multiplied(blows, request.target, play) if request.instant_kill else blows
