"""Maneuvers: what each needs, and those of footwork and guile."""

from collections.abc import Callable

from resolvers.declarations import operation
from resolvers.jad.combat import wrestling
from resolvers.jad.combat.aiming import Situation
from resolvers.jad.combat.bouts import Bout, ManeuverCost
from resolvers.jad.combat.called_shots import called_shot
from resolvers.jad.combat.economy import is_alert, require_mobile
from resolvers.jad.combat.footwork import larger_by
from resolvers.jad.creature.actions import require_able, require_free_to_attack, spend_reaction
from resolvers.jad.creature.effects import add_effect, end_effects, holds, loosen_grapples
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.inspiration import Decisions, only_uses, pay_to_defy
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import is_dead, require_alive
from resolvers.play import Play
from schema.jad.checks.rolls import InspirationUse
from schema.jad.combat.attack import AttackRequest
from schema.jad.combat.maneuvers import Maneuver, ManeuverOutcome, ManeuverRequest, ManeuverResult
from schema.jad.combat.weapons import Aim
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import ActionKind, Cover
from schema.refusals import Refusal
from schema.scalars import distinct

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
    }
)
def maneuver(request: ManeuverRequest, play: Play) -> ManeuverResult:
    """Resolves a maneuver, from a dodge to a called shot, and leaves its effects on the creatures."""
    actor, target = request.actor, request.target
    everyone = [actor, *([target] if target else []), *request.others]
    distinct([creature.id for creature in everyone], request, "target")
    for creature in everyone:
        require_alive(creature)
    bout = Bout(request, play, Decisions(request.choices, play))
    _require_fitting(request)
    if bout.row.cost is not ManeuverCost.NO_ACTION:
        require_able(actor, request.using, bout.inspired)
    elif not is_alert(bout.body):
        require_able(bout.body, ActionKind.ACTION)
    _require_possible(bout)
    _RULES[request.maneuver](bout)
    if bout.inspired and bout.attempt is None and actor.injuries:
        # No roll has taken the point that held off the injuries.
        pay_to_defy(actor, play)
    if bout.row.cost is ManeuverCost.ONE_ATTACK:
        end_effects(actor, lambda effect: effect.kind is EffectKind.HIDDEN, play)
    if request.using is ActionKind.REACTION:
        spend_reaction(actor, play)
    loosen_grapples(everyone, play)
    return ManeuverResult(
        **vars(bout.outcome),
        actor=actor,
        target=target,
        others=request.others,
        choices=bout.decisions.still_open(),
    )


def declare_with_attack(kind: Maneuver, attack: AttackRequest, play: Play) -> Bout:
    """The optional rule by which an attack maneuver rides on an attack, as a bonus action."""
    request = ManeuverRequest(
        maneuver=kind,
        actor=attack.attacker or Creature(),
        target=attack.target,
        aim=Aim(distance=attack.distance, reach=attack.reach),
        inspiration=attack.inspiration,
    )
    bout = Bout(request, play, Decisions([], play), by_attack=True)
    if bout.row.cost is not ManeuverCost.ONE_ATTACK:
        raise Refusal("jad.not-an-attack-maneuver", attack, "maneuver", maneuver=kind)
    require_able(bout.actor, ActionKind.BONUS_ACTION, bout.inspired)
    _require_possible(bout, attack)
    return bout


def finish_with_attack(bout: Bout, success: bool) -> ManeuverOutcome:
    bout.outcome.success = success
    if not is_dead(bout.target):
        _RULES[bout.row.code](bout)
    return bout.outcome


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


def _require_possible(bout: Bout, blamed: object = None) -> None:
    row, actor, aim, blamed = bout.row, bout.actor, bout.aim, blamed or bout.request
    if bout.request.target and not row.fits(actor, bout.target):
        raise Refusal(
            "jad.wrong-size", bout.target, "size", maneuver=row.code, own=actor.size, other=bout.target.size
        )
    if row.cost is ManeuverCost.ONE_ATTACK:
        require_free_to_attack(actor, bout.target.id)
        if aim.cover is Cover.FULL:
            raise Refusal("jad.full-cover", aim, "cover")
        if not row.attack_roll and (aim.distance or 0) > aim.reach:
            raise Refusal("jad.too-far", blamed, "maneuver", distance=aim.distance, farthest=aim.reach)
    if row.code is Maneuver.GRAPPLE and (bout.request.hands_full or not usable_hands(bout.body)):
        raise Refusal("jad.too-few-hands", blamed, "maneuver")
    if row.code is Maneuver.THROW and not holds(actor, bout.target):
        raise Refusal("jad.not-held", bout.target, "effects")


def _dodge(bout: Bout) -> None:
    bout.outcome.success = add_effect(
        bout.actor, Effect(kind=EffectKind.DODGING, until=Until.OWN_TURN_START), bout.play
    )


def _disengage(bout: Bout) -> None:
    effect = Effect(kind=EffectKind.DISENGAGED, until=Until.THIS_TURN_END)
    bout.outcome.success = add_effect(bout.actor, effect, bout.play)


def _break_away(bout: Bout) -> None:
    _disengage(bout)
    if bout.wins():
        add_effect(bout.actor, Effect(kind=EffectKind.FREE_DASH, until=Until.THIS_TURN_END), bout.play)


def _distract(bout: Bout) -> None:
    opening = Effect(kind=EffectKind.OPENING, target_id=bout.target_id, until=Until.SCENE_END)
    opening.amount = WIDER_CRITICAL if bout.wins() else 0
    add_effect(bout.actor, opening, bout.play)


def _lure(bout: Bout) -> None:
    require_mobile(bout.body)
    lure = Effect(kind=EffectKind.LURING, target_id=bout.target_id, until=Until.OWN_TURN_START)
    lure.amount = WIDER_CRITICAL if bout.wins() else 0
    add_effect(bout.actor, lure, bout.play)
    _slip_past(bout)


def _overrun(bout: Bout) -> None:
    if difference := larger_by(bout.target.size, bout.actor):
        (bout.target_sways if difference > 0 else bout.sways).append((Sway.ADVANTAGE, Situation.LARGER))
    _tumble(bout)


def _tumble(bout: Bout) -> None:
    if bout.wins():
        _slip_past(bout)


def _slip_past(bout: Bout) -> None:
    effect = Effect(kind=EffectKind.SLIPPED_PAST, target_id=bout.target.id, until=Until.THIS_TURN_END)
    add_effect(bout.actor, effect, bout.play)


def _help(bout: Bout) -> None:
    if len(bout.request.others) != 1:
        raise Refusal("jad.help-needs-ally", bout.request, "others")
    effect = Effect(kind=EffectKind.HELPED, source_id=bout.actor.id, until=Until.SOURCE_TURN_START)
    if bout.request.target:
        if (bout.aim.distance or 0) > 1:
            raise Refusal("jad.too-far", bout.aim, "distance", distance=bout.aim.distance, farthest=1)
        effect.kind, effect.target_id = EffectKind.HELPED_ATTACK, bout.target_id
    bout.outcome.success = add_effect(bout.request.others[0], effect, bout.play)


def _hide(bout: Bout) -> None:
    if bout.wins():
        add_effect(bout.actor, Effect(kind=EffectKind.HIDDEN, until=Until.SCENE_END), bout.play)


def _pick_up(bout: Bout) -> None:
    bout.outcome.provokes = not bout.wins()


_RULES: dict[Maneuver, Callable[[Bout], None]] = {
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
