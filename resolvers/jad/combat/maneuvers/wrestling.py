"""The maneuvers that lay hands on a foe."""

from collections.abc import Iterator

from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.aiming import Situation
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.combat.maneuvers.attempts import (
    AGILE_OR_STRONG,
    ROWS,
    FollowUp,
    ManeuverAttempt,
    best_check,
)
from resolvers.jad.combat.turns.movement import LONGEST_SAFE_LIMP, limp_of, require_able_to_stand
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.actions import require_able, spend_reaction
from resolvers.jad.creature.effects import (
    add_condition,
    add_effect,
    end_effects,
    holds,
    let_go,
    remove_condition,
)
from resolvers.jad.creature.injuries import INJURY_DC
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.status_rules import has
from resolvers.jad.creature.vitality import speed
from schema.jad.combat.maneuvers import ThrowPath
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import Ability, ActionKind, Circumstance, Condition, DamageType, Maneuver, Skill
from schema.refusals import Refusal

LANDING_DC = 15


def grapple(attempt: ManeuverAttempt) -> None:
    if attempt.wins():
        _subdue(attempt, Condition.GRAPPLED, attempt.actor.id, Until.SCENE_END)


def knock_down(attempt: ManeuverAttempt) -> None:
    if attempt.wins():
        _subdue(attempt, Condition.PRONE)


def _subdue(
    attempt: ManeuverAttempt, condition: Condition, source_id: str | None = None, until: Until | None = None
) -> None:
    target, was_pinned = attempt.target, has(attempt.target, Condition.PINNED)
    attempt.outcome.success = add_condition(target, condition, attempt.context, source_id, until)
    if has(target, Condition.PINNED) and not was_pinned:
        attempt.context.step("jad.effect-gained", target.id, effect=Condition.PINNED)


def escape(attempt: ManeuverAttempt) -> None:
    if not holds(attempt.target, attempt.actor):
        raise Refusal("jad.not-held", attempt.actor, "effects")
    if has(attempt.target, Condition.INCAPACITATED):
        attempt.outcome.success = True
    elif not attempt.wins():
        return
    let_go(attempt.target, attempt.actor, attempt.context)
    if attempt.request.stand_up and speed(attempt.body):
        remove_condition(attempt.actor, Condition.PRONE, attempt.context)


def throw(attempt: ManeuverAttempt) -> None:
    """The throw itself needs no roll. One check says who of those in its way is knocked down."""
    actor, target, context, outcome = attempt.actor, attempt.target, attempt.context, attempt.outcome
    path, farthest = attempt.request.throw or ThrowPath(), speed(attempt.body) // 2
    if attempt.by_attack and not outcome.success:
        attempt.wins()
        return
    if (path.distance or 0) > farthest:
        raise Refusal("jad.too-far", path, "distance", distance=path.distance, farthest=farthest)
    attempt.roll()
    bystanders = [(other, attempt.resistance(other)) for other in _within_size(attempt)]
    let_go(actor, target, context)
    end_effects(
        actor, lambda one: one.condition is Condition.GRAPPLED and one.source_id == target.id, context
    )
    outcome.moved = farthest if path.distance is None else path.distance
    context.step("jad.moved", target.id, distance=outcome.moved)

    braking, footing = _braking(attempt, path), _footing(attempt)
    hits_wall = braking and braking.fails and path.into_wall
    impact_die = context.tentative(lambda: context.die(4, "damage", actor.id) if hits_wall else 0)
    impact = impact_die.value
    knocked_down = attempt.wins([save for save in (braking, footing) if save])
    if braking:
        outcome.follow_up, outcome.harmed = braking.judge(context), braking.fails
    if (footing and not footing.judge(context).success) or knocked_down:
        add_condition(target, Condition.PRONE, context)
    for other, resistance in bystanders:
        resistance.explain(context)
        if attempt.attempt and attempt.attempt.reaches(attempt.to_beat(resistance)):
            add_condition(other, Condition.PRONE, context)
    if impact and outcome.harmed:
        strength = ability_modifier(actor, Ability.STRENGTH)
        context.step("jad.hits-wall", target.id, face=impact, bonus=strength)
        rolled_part = RolledDamage(impact + strength, DamageType.BLUDGEONING)
        fumbled = outcome.follow_up is not None and outcome.follow_up.natural == 1
        hit = HitDetails(actor.id, fumbled_save=fumbled)
        outcome.harm = apply_damage(target, [rolled_part], context, hit=hit)
    else:
        impact_die.discard()


def _within_size(attempt: ManeuverAttempt) -> Iterator[Creature]:
    """Those in a throw's way risk the maneuver of knocking down, so its limit of size holds."""
    for other in attempt.request.others:
        if ROWS[Maneuver.KNOCK_DOWN].fits(attempt.actor, other):
            yield other
        else:
            attempt.context.step("jad.too-large-to-fall", other.id)


def _braking(attempt: ManeuverAttempt, path: ThrowPath) -> FollowUp | None:
    """The save that stops the thrown short of a drop or a wall."""
    if not (path.into_danger or path.into_wall):
        return None
    dc = d20.passive(best_check(attempt.actor, (Skill.ATHLETICS,), "maneuver"), attempt.context) or 0
    attempt.context.step("jad.braking", attempt.target.id)
    return FollowUp(PendingRoll.make(d20.save_test(attempt.target, Ability.DEXTERITY), attempt.context), dc)


def _footing(attempt: ManeuverAttempt) -> FollowUp | None:
    """A hurt leg demands its save of a forced move too."""
    wound = limp_of(attempt.target)
    if wound is None or attempt.outcome.moved <= LONGEST_SAFE_LIMP:
        return None
    attempt.context.step("jad.move-needs-save", attempt.target.id, injury=wound.code, dc=INJURY_DC)
    return FollowUp(
        PendingRoll.make(d20.save_test(attempt.target, Ability.CONSTITUTION), attempt.context), INJURY_DC
    )


def shove(attempt: ManeuverAttempt) -> None:
    if attempt.wins():
        attempt.outcome.moved = 1
        attempt.context.step("jad.moved", attempt.target.id, distance=1)


def disarm(attempt: ManeuverAttempt) -> None:
    held = holds(attempt.actor, attempt.target)
    if not held:
        attempt.roll_effects.append((RollEffect.DISADVANTAGE, Situation.DISARMING))
    if attempt.request.two_handed:
        attempt.target_roll_effects.append((RollEffect.ADVANTAGE, Situation.TWO_HANDED_GRIP))
    if attempt.wins():
        attempt.outcome.item_taken = held
        attempt.context.step("jad.item-taken" if held else "jad.item-dropped", attempt.target.id)


def climb_on(attempt: ManeuverAttempt) -> None:
    clinging = Effect(kind=EffectKind.CLINGING, target_id=attempt.target_id, until=Until.SCENE_END)
    if attempt.wins():
        add_effect(attempt.actor, clinging, attempt.context)


def shake_off(attempt: ManeuverAttempt) -> None:
    climber, context = attempt.target, attempt.context

    def clings(effect: Effect) -> bool:
        return effect.kind is EffectKind.CLINGING and effect.target_id in (None, attempt.actor.id)

    if not any(map(clings, climber.effects)):
        raise Refusal("jad.not-clinging", climber, "effects")
    if attempt.wins():
        end_effects(climber, clings, context)
        context.step("jad.landing", climber.id)
        test = best_check(climber, AGILE_OR_STRONG, "landing")
        test.circumstances.add(Circumstance.MOVING)
        landing = FollowUp(PendingRoll.make(test, context), LANDING_DC)
        context.choices.settle(lambda: landing.options(context))
        attempt.outcome.follow_up = landing.judge(context)
        if landing.fails:
            add_condition(climber, Condition.PRONE, context)


def stand_up(attempt: ManeuverAttempt) -> None:
    """The optional rule by which foes spend their reactions to keep the prone down."""
    require_able_to_stand(attempt.actor, speed(attempt.body))
    for opponent in (attempt.target, *attempt.request.others):
        require_able(opponent, ActionKind.REACTION)
        spend_reaction(opponent, attempt.context)
    if attempt.request.others:
        attempt.roll_effects.append((RollEffect.DISADVANTAGE, Situation.OUTNUMBERED))
    if attempt.wins():
        remove_condition(attempt.actor, Condition.PRONE, attempt.context)
