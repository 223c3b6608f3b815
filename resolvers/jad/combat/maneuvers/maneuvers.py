"""Resolving a maneuver, alone or declared with an attack."""

from collections.abc import Callable, Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.maneuvers import positioning, wrestling
from resolvers.jad.combat.maneuvers.attempts import ManeuverAttempt
from resolvers.jad.combat.maneuvers.called_shots import called_shot
from resolvers.jad.combat.maneuvers.ignored_options import note_ignored_options
from resolvers.jad.combat.maneuvers.requirements import require_maneuver_possible, require_size_and_reach
from resolvers.jad.combat.maneuvers.table import ManeuverCost
from resolvers.jad.creature.actions import require_able, spend_reaction
from resolvers.jad.creature.effects import end_effects, escape_dc
from resolvers.jad.creature.inspiration import pay_to_defy
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import InspirationUse
from schema.jad.combat.maneuvers.maneuvers import (
    ManeuverOptions,
    ManeuverOutcome,
    ManeuverRequest,
    ManeuverResult,
)
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.terms import ActionKind, Maneuver
from schema.jad.weapons import Aim
from schema.refusals import Refusal

_RULES: dict[Maneuver, Callable[[ManeuverAttempt], None]] = {
    Maneuver.DODGE: positioning.dodge,
    Maneuver.DISENGAGE: positioning.disengage,
    Maneuver.BREAK_AWAY: positioning.break_away,
    Maneuver.DISTRACT: positioning.distract,
    Maneuver.LURE: positioning.lure,
    Maneuver.GRAPPLE: wrestling.grapple,
    Maneuver.ESCAPE: wrestling.escape,
    Maneuver.THROW: wrestling.throw,
    Maneuver.SHOVE: wrestling.shove,
    Maneuver.KNOCK_DOWN: wrestling.knock_down,
    Maneuver.DISARM: wrestling.disarm,
    Maneuver.OVERRUN: positioning.overrun,
    Maneuver.TUMBLE: positioning.tumble,
    Maneuver.CLIMB_ON: wrestling.climb_on,
    Maneuver.SHAKE_OFF: wrestling.shake_off,
    Maneuver.HELP: positioning.help_ally,
    Maneuver.HIDE: positioning.hide,
    Maneuver.STAND_UP: wrestling.stand_up,
    Maneuver.PICK_UP: positioning.pick_up,
    Maneuver.CALLED_SHOT: called_shot,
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
    actor, target, others = request.actor, request.target, request.others
    distinct([creature.id for creature in (actor, target, *others) if creature], request, "target")
    result = ManeuverResult(actor=actor, target=target, others=others)
    resolve_maneuver(ManeuverAttempt(actor, target, others, request, context, outcome=result))
    return result


def resolve_maneuver(attempt: ManeuverAttempt) -> None:
    """Checks a maneuver, rolls it, leaves its effects on the creatures, and fills in its `outcome`."""
    actor, target, options, context = attempt.actor, attempt.given_target, attempt.options, attempt.context
    require_maneuver_possible(attempt)
    resisted = options.contest or options.target_skill or options.target_roll
    if options.maneuver is Maneuver.ESCAPE and options.dc is None and not (target and resisted):
        options.dc = escape_dc(target, actor)
    note_ignored_options(attempt, context)
    _RULES[options.maneuver](attempt)
    if attempt.inspired and attempt.roll is None and actor.injuries:
        # No roll has taken the point that held off the injuries.
        pay_to_defy(actor, context)
    if attempt.row.cost is ManeuverCost.ONE_ATTACK:
        end_effects(actor, lambda effect: effect.kind is EffectKind.HIDDEN, context)
    if options.using is ActionKind.REACTION:
        spend_reaction(actor, context)


def declare_with_attack(
    kind: Maneuver,
    attacker: Creature | None,
    target: Creature,
    aim: Aim,
    inspiration: Sequence[InspirationUse],
    context: RuleContext,
) -> ManeuverAttempt:
    """Checks an attack maneuver that goes with an attack as a bonus action, which is an optional rule."""
    options = ManeuverOptions(maneuver=kind, aim=aim, inspiration=list(inspiration))
    attempt = ManeuverAttempt(attacker or Creature(), target, (), options, context, settled_by_attack=True)
    if attempt.row.cost is not ManeuverCost.ONE_ATTACK:
        raise Refusal("jad.not-an-attack-maneuver", aim, "maneuver", maneuver=kind)
    require_able(attempt.actor, ActionKind.BONUS_ACTION, attempt.inspired)
    require_size_and_reach(attempt, blamed=aim)
    return attempt


def finish_with_attack(attempt: ManeuverAttempt, success: bool) -> ManeuverOutcome:
    """Applies a maneuver that the attack's roll has decided, unless the attack killed its target."""
    attempt.outcome.success = success
    if not is_dead(attempt.target):
        _RULES[attempt.row.code](attempt)
    return attempt.outcome
