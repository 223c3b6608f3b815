"""The maneuvers that win a better position without laying hands on a foe."""

from resolvers.jad.combat.attacks.aiming import Situation
from resolvers.jad.combat.maneuvers.attempts import ManeuverAttempt
from resolvers.jad.creature.effects import add_effect
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.movement.mobility import larger_by
from schema.jad.effects import Effect, EffectKind, Until

WIDER_CRITICAL = 2


def dodge(attempt: ManeuverAttempt) -> None:
    attempt.outcome.success = _gain(attempt, Effect(kind=EffectKind.DODGING, until=Until.OWN_TURN_START))


def disengage(attempt: ManeuverAttempt) -> None:
    attempt.outcome.success = _gain(attempt, Effect(kind=EffectKind.DISENGAGED, until=Until.THIS_TURN_END))


def break_away(attempt: ManeuverAttempt) -> None:
    """Disengages in any case, and wins a free dash on a success."""
    disengage(attempt)
    if attempt.succeeds():
        _gain(attempt, Effect(kind=EffectKind.FREE_DASH, until=Until.THIS_TURN_END))


def distract(attempt: ManeuverAttempt) -> None:
    """Gives the next attack on the target advantage, and a wider critical range on a success."""
    opening = Effect(kind=EffectKind.OPENING, target_id=attempt.target.id, until=Until.SCENE_END)
    opening.amount = WIDER_CRITICAL if attempt.succeeds() else 0
    _gain(attempt, opening)


def lure(attempt: ManeuverAttempt) -> None:
    """Retreats safely from the target, whose next miss will leave an opening like a distraction's."""
    luring = Effect(kind=EffectKind.LURING, target_id=attempt.target.id, until=Until.OWN_TURN_START)
    luring.amount = WIDER_CRITICAL if attempt.succeeds() else 0
    _gain(attempt, luring)
    _slip_past(attempt)


def overrun(attempt: ManeuverAttempt) -> None:
    """Forces a way through the target's space. The larger of the two has advantage."""
    if difference := larger_by(attempt.target.size, attempt.actor.size):
        favored = attempt.target_roll_effects if difference > 0 else attempt.roll_effects
        favored.append((RollEffect.ADVANTAGE, Situation.LARGER))
    tumble(attempt)


def tumble(attempt: ManeuverAttempt) -> None:
    if attempt.succeeds():
        _slip_past(attempt)


def help_ally(attempt: ManeuverAttempt) -> None:
    """Gives the ally advantage on an attack against the target, or on checks if there is no target."""
    effect = Effect(kind=EffectKind.HELPED, source_id=attempt.actor.id, until=Until.SOURCE_TURN_START)
    if attempt.given_target:
        effect.kind, effect.target_id = EffectKind.HELPED_ATTACK, attempt.target.id
    attempt.outcome.success = add_effect(attempt.others[0], effect, attempt.context)


def hide(attempt: ManeuverAttempt) -> None:
    if attempt.succeeds():
        _gain(attempt, Effect(kind=EffectKind.HIDDEN, until=Until.SCENE_END))


def pick_up(attempt: ManeuverAttempt) -> None:
    """Picks something up in front of a foe, who may react if the roll fails."""
    attempt.outcome.provokes = not attempt.succeeds()


def _slip_past(attempt: ManeuverAttempt) -> None:
    _gain(
        attempt, Effect(kind=EffectKind.SLIPPED_PAST, target_id=attempt.target.id, until=Until.THIS_TURN_END)
    )


def _gain(attempt: ManeuverAttempt, effect: Effect) -> bool:
    return add_effect(attempt.actor, effect, attempt.context)
