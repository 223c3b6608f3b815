"""Maneuvers: what each needs, and those of footwork and guile."""

from collections.abc import Callable

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.attacks.aiming import Situation
from resolvers.jad.combat.maneuvers import wrestling
from resolvers.jad.combat.maneuvers.attempts import ManeuverAttempt, ManeuverCost
from resolvers.jad.combat.maneuvers.called_shots import called_shot
from resolvers.jad.combat.turns.action_budget import is_alert, require_mobile
from resolvers.jad.combat.turns.movement import larger_by
from resolvers.jad.creature.actions import require_able, require_free_to_attack, spend_reaction
from resolvers.jad.creature.effects import add_effect, end_effects, holds
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.inspiration import only_uses, pay_to_defy
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import is_dead, require_alive
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import InspirationUse
from schema.jad.combat.attack import AttackRequest
from schema.jad.combat.maneuvers import ManeuverOutcome, ManeuverRequest, ManeuverResult
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import ActionKind, Cover, Maneuver
from schema.jad.weapons import Aim
from schema.refusals import Refusal

WIDER_CRITICAL = 2
_OWN_FIELDS = {
    "two_handed": Maneuver.DISARM,
    "stand_up": Maneuver.ESCAPE,
    "throw": Maneuver.THROW,
    "called_shot": Maneuver.CALLED_SHOT,
}


@operation(
    example={
        "maneuver": "GRAPPLE",
        "actor": {"id": "Bořek", "abilities": {"strength": 16}, "skills": [{"skill": "ATHLETICS"}]},
        "target": {
            "id": "goblin",
            "size": "SMALL",
            "abilities": {"strength": 8, "dexterity": 14},
            "armorClass": 15,
            "hitPoints": 12,
            "maxHitPoints": 12,
        },
        "seed": "drak",
    },
    followed_by=["attack"],
)
def maneuver(request: ManeuverRequest, context: RuleContext) -> ManeuverResult:
    """Resolves a maneuver, from a dodge to a called shot, and leaves its effects on the creatures."""
    actor, target = request.actor, request.target
    everyone = [actor, *([target] if target else []), *request.others]
    distinct([creature.id for creature in everyone], request, "target")
    for creature in everyone:
        require_alive(creature)
    attempt = ManeuverAttempt(request, context)
    _require_fitting(request)
    if attempt.row.cost is not ManeuverCost.NO_ACTION:
        require_able(actor, request.using, attempt.inspired)
    elif not is_alert(attempt.body):
        require_able(attempt.body, ActionKind.ACTION)
    _require_possible(attempt)
    _RULES[request.maneuver](attempt)
    if attempt.inspired and attempt.attempt is None and actor.injuries:
        # No roll has taken the point that held off the injuries.
        pay_to_defy(actor, context)
    if attempt.row.cost is ManeuverCost.ONE_ATTACK:
        end_effects(actor, lambda effect: effect.kind is EffectKind.HIDDEN, context)
    if request.using is ActionKind.REACTION:
        spend_reaction(actor, context)
    return ManeuverResult(
        **vars(attempt.outcome),
        actor=actor,
        target=target,
        others=request.others,
    )


def declare_with_attack(kind: Maneuver, attack: AttackRequest, context: RuleContext) -> ManeuverAttempt:
    """The optional rule by which an attack maneuver rides on an attack, as a bonus action."""
    request = ManeuverRequest(
        maneuver=kind,
        actor=attack.attacker or Creature(),
        target=attack.target,
        aim=Aim(distance=attack.distance, reach=attack.reach),
        inspiration=attack.inspiration,
    )
    attempt = ManeuverAttempt(request, context, by_attack=True)
    if attempt.row.cost is not ManeuverCost.ONE_ATTACK:
        raise Refusal("jad.not-an-attack-maneuver", attack, "maneuver", maneuver=kind)
    require_able(attempt.actor, ActionKind.BONUS_ACTION, attempt.inspired)
    _require_possible(attempt, attack)
    return attempt


def finish_with_attack(attempt: ManeuverAttempt, success: bool) -> ManeuverOutcome:
    attempt.outcome.success = success
    if not is_dead(attempt.target):
        _RULES[attempt.row.code](attempt)
    return attempt.outcome


def _require_fitting(request: ManeuverRequest) -> None:
    """Refuses what the maneuver would otherwise ignore."""
    for name, owner in _OWN_FIELDS.items():
        if getattr(request, name) and request.maneuver is not owner:
            raise Refusal("jad.other-maneuver", request, name, maneuver=owner)
    if request.dc is not None and (request.contest or request.target_skill or request.target_roll):
        raise Refusal("jad.dc-replaces-target", request, "dc")
    if request.maneuver is not Maneuver.CALLED_SHOT:
        only_uses(
            request, request.inspiration, (InspirationUse.ADVANTAGE, InspirationUse.CANCEL_DISADVANTAGE)
        )


def _require_possible(attempt: ManeuverAttempt, blamed: object = None) -> None:
    row, actor, aim, blamed = attempt.row, attempt.actor, attempt.aim, blamed or attempt.request
    if attempt.request.target and not row.fits(actor, attempt.target):
        raise Refusal(
            "jad.wrong-size",
            attempt.target,
            "size",
            maneuver=row.code,
            own=actor.size,
            other=attempt.target.size,
        )
    if row.cost is ManeuverCost.ONE_ATTACK:
        require_free_to_attack(actor, attempt.target.id)
        if aim.cover is Cover.FULL:
            raise Refusal("jad.full-cover", aim, "cover")
        if not row.attack_roll and (aim.distance or 0) > aim.reach:
            raise Refusal("jad.too-far", blamed, "maneuver", distance=aim.distance, farthest=aim.reach)
    if row.code is Maneuver.GRAPPLE and (attempt.request.hands_full or not usable_hands(attempt.body)):
        raise Refusal("jad.too-few-hands", blamed, "maneuver")
    if row.code is Maneuver.THROW and not holds(actor, attempt.target):
        raise Refusal("jad.not-held", attempt.target, "effects")


def _dodge(attempt: ManeuverAttempt) -> None:
    attempt.outcome.success = add_effect(
        attempt.actor, Effect(kind=EffectKind.DODGING, until=Until.OWN_TURN_START), attempt.context
    )


def _disengage(attempt: ManeuverAttempt) -> None:
    effect = Effect(kind=EffectKind.DISENGAGED, until=Until.THIS_TURN_END)
    attempt.outcome.success = add_effect(attempt.actor, effect, attempt.context)


def _break_away(attempt: ManeuverAttempt) -> None:
    _disengage(attempt)
    if attempt.wins():
        add_effect(
            attempt.actor, Effect(kind=EffectKind.FREE_DASH, until=Until.THIS_TURN_END), attempt.context
        )


def _distract(attempt: ManeuverAttempt) -> None:
    opening = Effect(kind=EffectKind.OPENING, target_id=attempt.target_id, until=Until.SCENE_END)
    opening.amount = WIDER_CRITICAL if attempt.wins() else 0
    add_effect(attempt.actor, opening, attempt.context)


def _lure(attempt: ManeuverAttempt) -> None:
    require_mobile(attempt.body)
    lure = Effect(kind=EffectKind.LURING, target_id=attempt.target_id, until=Until.OWN_TURN_START)
    lure.amount = WIDER_CRITICAL if attempt.wins() else 0
    add_effect(attempt.actor, lure, attempt.context)
    _slip_past(attempt)


def _overrun(attempt: ManeuverAttempt) -> None:
    if difference := larger_by(attempt.target.size, attempt.actor):
        (attempt.target_roll_effects if difference > 0 else attempt.roll_effects).append(
            (RollEffect.ADVANTAGE, Situation.LARGER)
        )
    _tumble(attempt)


def _tumble(attempt: ManeuverAttempt) -> None:
    if attempt.wins():
        _slip_past(attempt)


def _slip_past(attempt: ManeuverAttempt) -> None:
    effect = Effect(kind=EffectKind.SLIPPED_PAST, target_id=attempt.target.id, until=Until.THIS_TURN_END)
    add_effect(attempt.actor, effect, attempt.context)


def _help(attempt: ManeuverAttempt) -> None:
    if len(attempt.request.others) != 1:
        raise Refusal("jad.help-needs-ally", attempt.request, "others")
    effect = Effect(kind=EffectKind.HELPED, source_id=attempt.actor.id, until=Until.SOURCE_TURN_START)
    if attempt.request.target:
        if (attempt.aim.distance or 0) > 1:
            raise Refusal("jad.too-far", attempt.aim, "distance", distance=attempt.aim.distance, farthest=1)
        effect.kind, effect.target_id = EffectKind.HELPED_ATTACK, attempt.target_id
    attempt.outcome.success = add_effect(attempt.request.others[0], effect, attempt.context)


def _hide(attempt: ManeuverAttempt) -> None:
    if attempt.wins():
        add_effect(attempt.actor, Effect(kind=EffectKind.HIDDEN, until=Until.SCENE_END), attempt.context)


def _pick_up(attempt: ManeuverAttempt) -> None:
    attempt.outcome.provokes = not attempt.wins()


_RULES: dict[Maneuver, Callable[[ManeuverAttempt], None]] = {
    Maneuver.DODGE: _dodge,
    Maneuver.DISENGAGE: _disengage,
    Maneuver.BREAK_AWAY: _break_away,
    Maneuver.DISTRACT: _distract,
    Maneuver.LURE: _lure,
    Maneuver.GRAPPLE: wrestling.grapple,
    Maneuver.ESCAPE: wrestling.escape,
    Maneuver.THROW: wrestling.throw,
    Maneuver.SHOVE: wrestling.shove,
    Maneuver.KNOCK_DOWN: wrestling.knock_down,
    Maneuver.DISARM: wrestling.disarm,
    Maneuver.OVERRUN: _overrun,
    Maneuver.TUMBLE: _tumble,
    Maneuver.CLIMB_ON: wrestling.climb_on,
    Maneuver.SHAKE_OFF: wrestling.shake_off,
    Maneuver.HELP: _help,
    Maneuver.HIDE: _hide,
    Maneuver.STAND_UP: wrestling.stand_up,
    Maneuver.PICK_UP: _pick_up,
    Maneuver.CALLED_SHOT: called_shot,
}
