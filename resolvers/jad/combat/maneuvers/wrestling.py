"""The maneuvers that lay hands on a foe."""

from collections.abc import Iterator

from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, roll_and_offer
from resolvers.jad.combat.attacks.aiming import Situation
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import RolledDamage, damage_die
from resolvers.jad.combat.maneuvers.attempts import ManeuverAttempt
from resolvers.jad.combat.maneuvers.declarations import DeclaredManeuver, best_check
from resolvers.jad.combat.maneuvers.table import AGILE_OR_STRONG, MANEUVERS
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.actions import spend_reaction
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effect_steps import explain_gained
from resolvers.jad.creature.effects import (
    add_condition,
    add_effect,
    end_effects,
    holds,
    let_go,
    remove_condition,
)
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import speed
from resolvers.jad.movement.leg_injuries import LONGEST_SAFE_MOVE, injury_on_move, roll_leg_save
from schema.jad.combat.maneuvers.maneuvers import ThrowPath
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import Ability, Circumstance, Condition, DamageType, Maneuver, Skill

LANDING_DC = 15
WALL_DIE = 4


def grapple(attempt: ManeuverAttempt) -> None:
    if attempt.succeeds():
        _impose(attempt, Condition.GRAPPLED, attempt.actor.id, Until.SCENE_END)


def knock_down(attempt: ManeuverAttempt) -> None:
    if attempt.succeeds():
        _impose(attempt, Condition.PRONE)


def _impose(
    attempt: ManeuverAttempt, condition: Condition, source_id: str | None = None, until: Until | None = None
) -> None:
    """Puts a condition on the target, and says so if that pins it. Immunity makes the maneuver fail."""
    target, was_pinned = attempt.target, has(attempt.target, Condition.PINNED)
    attempt.outcome.success = add_condition(target, condition, attempt.context, source_id, until)
    if has(target, Condition.PINNED) and not was_pinned:
        explain_gained(target, Condition.PINNED, attempt.context)


def escape(attempt: ManeuverAttempt) -> None:
    """Frees the actor from a snare, or from the target's hold, which takes no roll if it is incapacitated."""
    attempt.outcome.success = not attempt.needs_roll or attempt.succeeds()
    if attempt.outcome.success:
        if snare := attempt.snare:
            end_effects(attempt.actor, lambda effect: effect is snare, attempt.context)
        else:
            let_go(attempt.target, attempt.actor, attempt.context)
        if attempt.options.stand_up and speed(attempt.able_actor):
            remove_condition(attempt.actor, Condition.PRONE, attempt.context)


def farthest_throw(declared: DeclaredManeuver) -> int:
    return speed(declared.able_actor) // 2


def throw(attempt: ManeuverAttempt) -> None:
    """Throws a held creature, which needs no roll. One check says who of those in its way falls."""
    actor, target, context, outcome = attempt.actor, attempt.target, attempt.context, attempt.outcome
    path, farthest = attempt.options.throw or ThrowPath(), farthest_throw(attempt)
    if attempt.settled_by_attack and not outcome.success:
        attempt.succeeds()
        return
    attempt.make_roll()
    bystanders = [(other, attempt.resistance(other)) for other in _small_enough_to_fall(attempt)]
    let_go(actor, target, context)
    end_effects(
        actor, lambda one: one.condition is Condition.GRAPPLED and one.source_id == target.id, context
    )
    outcome.moved = farthest if path.distance is None else path.distance
    context.step("jad.moved", target.id, distance=outcome.moved)

    stopping = _save_to_stop_short(attempt) if path.into_danger or path.into_wall else None
    injury = injury_on_move(target) if outcome.moved > LONGEST_SAFE_MOVE else None
    leg_save = roll_leg_save(target, injury, context) if injury else None
    hits_wall, average = stopping and stopping.fails and path.into_wall, attempt.setting.average_damage
    wall_die = context.tentative(lambda: damage_die(WALL_DIE, average, actor.id, context) if hits_wall else 0)
    knocked_down = attempt.succeeds()
    if stopping:
        outcome.follow_up, outcome.harmed = stopping.judge(context), stopping.fails
    if (leg_save and not leg_save.judge(context).success) or knocked_down:
        add_condition(target, Condition.PRONE, context)
    for other, resistance in bystanders:
        resistance.explain(context)
        if attempt.roll and attempt.roll.reaches(attempt.dc_against(resistance)):
            add_condition(other, Condition.PRONE, context)
    if wall_die.value and outcome.harmed:
        _hit_wall(attempt, wall_die.value)
    else:
        wall_die.discard()


def _small_enough_to_fall(attempt: ManeuverAttempt) -> Iterator[Creature]:
    """Yields those in a throw's way whom the actor's size could knock down."""
    for other in attempt.others:
        if MANEUVERS[Maneuver.KNOCK_DOWN].fits(attempt.actor, other):
            yield other
        else:
            attempt.context.step("jad.too-large-to-fall", other.id)


def _save_to_stop_short(attempt: ManeuverAttempt) -> PendingRoll:
    """Rolls the save that stops the thrown before a drop or a wall, against passive Athletics."""
    dc = d20.passive(best_check(attempt.actor, (Skill.ATHLETICS,), "maneuver"), attempt.context) or 0
    attempt.context.step("jad.braking", attempt.target.id)
    return roll_and_offer(d20.save_test(attempt.target, Ability.DEXTERITY), dc, attempt.context)


def _hit_wall(attempt: ManeuverAttempt, face: int) -> None:
    strength, save = ability_modifier(attempt.actor, Ability.STRENGTH), attempt.outcome.follow_up
    attempt.context.step("jad.hits-wall", attempt.target.id, face=face, bonus=strength)
    damage = [RolledDamage(face + strength, DamageType.BLUDGEONING)]
    hit = HitDetails(attempt.actor.id, attempt.knock_out, fumbled_save=save is not None and save.natural == 1)
    attempt.outcome.harm = apply_damage(attempt.target, damage, attempt.context, hit=hit)


def shove(attempt: ManeuverAttempt) -> None:
    if attempt.succeeds():
        attempt.outcome.moved = 1
        attempt.context.step("jad.moved", attempt.target.id, distance=1)


def disarm(attempt: ManeuverAttempt) -> None:
    """Knocks an item from the target's hand. One who holds the target has no disadvantage, and takes it."""
    held = holds(attempt.actor, attempt.target)
    if not held:
        attempt.roll_effects.append((RollEffect.DISADVANTAGE, Situation.DISARMING))
    if attempt.options.two_handed:
        attempt.target_roll_effects.append((RollEffect.ADVANTAGE, Situation.TWO_HANDED_GRIP))
    if attempt.succeeds():
        attempt.outcome.item_taken = held
        attempt.context.step("jad.item-taken" if held else "jad.item-dropped", attempt.target.id)


def climb_on(attempt: ManeuverAttempt) -> None:
    if attempt.succeeds():
        clinging = Effect(kind=EffectKind.CLINGING, target_id=attempt.target.id, until=Until.SCENE_END)
        add_effect(attempt.actor, clinging, attempt.context)


def clings_to(climbed: Creature, effect: Effect) -> bool:
    """Whether a climber's effect is its hold on this creature."""
    return effect.kind is EffectKind.CLINGING and effect.target_id in (None, climbed.id)


def shake_off(attempt: ManeuverAttempt) -> None:
    """Throws off a climber, who then rolls to land on its feet."""
    climber, context = attempt.target, attempt.context
    if attempt.succeeds():
        end_effects(climber, lambda effect: clings_to(attempt.actor, effect), context)
        context.step("jad.landing", climber.id)
        test = best_check(climber, AGILE_OR_STRONG, "landing")
        test.circumstances.add(Circumstance.MOVING)
        landing = roll_and_offer(test, LANDING_DC, context)
        context.choices.settle()
        attempt.outcome.follow_up = landing.judge(context)
        if landing.fails:
            add_condition(climber, Condition.PRONE, context)


def stand_up(attempt: ManeuverAttempt) -> None:
    """Stands up against foes who spend their reactions to prevent it, which is an optional rule."""
    for opponent in (attempt.target, *attempt.others):
        spend_reaction(opponent, attempt.context)
    if attempt.others:
        attempt.roll_effects.append((RollEffect.DISADVANTAGE, Situation.OUTNUMBERED))
    if attempt.succeeds():
        remove_condition(attempt.actor, Condition.PRONE, attempt.context)
