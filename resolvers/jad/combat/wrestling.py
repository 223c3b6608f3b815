"""The maneuvers that lay hands on a foe."""

from collections.abc import Iterator

from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.combat.aiming import Situation
from resolvers.jad.combat.bouts import AGILE_OR_STRONG, ROWS, Bout, FollowUp, best_check
from resolvers.jad.combat.damage import hurt
from resolvers.jad.combat.damage_dice import Blow
from resolvers.jad.combat.dying import Hit
from resolvers.jad.combat.footwork import LONGEST_SAFE_LIMP, limp_of, require_able_to_stand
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
from resolvers.jad.creature.influences import has
from resolvers.jad.creature.injuries import INJURY_DC
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import speed
from schema.jad.checks.rolls import Circumstance
from schema.jad.combat.maneuvers import Maneuver, ThrowPath
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import Ability, ActionKind, Condition, DamageType, Skill
from schema.refusals import Refusal

LANDING_DC = 15


def grapple(bout: Bout) -> None:
    if bout.wins():
        _subdue(bout, Condition.GRAPPLED, bout.actor.id, Until.SCENE_END)


def knock_down(bout: Bout) -> None:
    if bout.wins():
        _subdue(bout, Condition.PRONE)


def _subdue(
    bout: Bout, condition: Condition, source_id: str | None = None, until: Until | None = None
) -> None:
    target, was_pinned = bout.target, has(bout.target, Condition.PINNED)
    bout.outcome.success = add_condition(target, condition, bout.play, source_id, until)
    if has(target, Condition.PINNED) and not was_pinned:
        bout.play.step("jad.effect-gained", target.id, effect=Condition.PINNED)


def escape(bout: Bout) -> None:
    if not holds(bout.target, bout.actor):
        raise Refusal("jad.not-held", bout.actor, "effects")
    if has(bout.target, Condition.INCAPACITATED):
        bout.outcome.success = True
    elif not bout.wins():
        return
    let_go(bout.target, bout.actor, bout.play)
    if bout.request.stand_up and speed(bout.body):
        remove_condition(bout.actor, Condition.PRONE, bout.play)


def throw(bout: Bout) -> None:
    """The throw itself needs no roll. One check says who of those in its way is knocked down."""
    actor, target, play, outcome = bout.actor, bout.target, bout.play, bout.outcome
    path, farthest = bout.request.throw or ThrowPath(), speed(bout.body) // 2
    if bout.by_attack and not outcome.success:
        bout.wins()
        return
    if (path.distance or 0) > farthest:
        raise Refusal("jad.too-far", path, "distance", distance=path.distance, farthest=farthest)
    bout.roll()
    bystanders = [(other, bout.resistance(other)) for other in _within_size(bout)]
    let_go(actor, target, play)
    end_effects(actor, lambda one: one.condition is Condition.GRAPPLED and one.source_id == target.id, play)
    outcome.moved = farthest if path.distance is None else path.distance
    play.step("jad.moved", target.id, distance=outcome.moved)

    braking, footing = _braking(bout, path), _footing(bout)
    first = play.thrown
    impact = play.die(4, "damage", actor.id) if braking and braking.fails and path.into_wall else 0
    impact_die = range(first, play.thrown)
    knocked_down = bout.wins([save for save in (braking, footing) if save])
    if braking:
        outcome.follow_up, outcome.harmed = braking.judge(play), braking.fails
    if (footing and not footing.judge(play).success) or knocked_down:
        add_condition(target, Condition.PRONE, play)
    for other, resistance in bystanders:
        resistance.explain(play)
        if bout.attempt and bout.attempt.reaches(bout.to_beat(resistance)):
            add_condition(other, Condition.PRONE, play)
    if impact and outcome.harmed:
        strength = ability_modifier(actor, Ability.STRENGTH)
        play.step("jad.hits-wall", target.id, face=impact, bonus=strength)
        blow = Blow(impact + strength, DamageType.BLUDGEONING)
        fumbled = outcome.follow_up is not None and outcome.follow_up.natural == 1
        hit = Hit(actor.id, decisions=bout.decisions, fumbled_save=fumbled)
        outcome.harm = hurt(target, [blow], play, hit=hit)
    else:
        play.discard(impact_die)


def _within_size(bout: Bout) -> Iterator[Creature]:
    """Those in a throw's way risk the maneuver of knocking down, so its limit of size holds."""
    for other in bout.request.others:
        if ROWS[Maneuver.KNOCK_DOWN].fits(bout.actor, other):
            yield other
        else:
            bout.play.step("jad.too-large-to-fall", other.id)


def _braking(bout: Bout, path: ThrowPath) -> FollowUp | None:
    """The save that stops the thrown short of a drop or a wall."""
    if not (path.into_danger or path.into_wall):
        return None
    dc = d20.passive(best_check(bout.actor, (Skill.ATHLETICS,), "maneuver"), bout.play) or 0
    bout.play.step("jad.braking", bout.target.id)
    return FollowUp(Attempt.make(d20.save_test(bout.target, Ability.DEXTERITY), bout.play), dc)


def _footing(bout: Bout) -> FollowUp | None:
    """A hurt leg demands its save of a forced move too."""
    wound = limp_of(bout.target)
    if wound is None or bout.outcome.moved <= LONGEST_SAFE_LIMP:
        return None
    bout.play.step("jad.move-needs-save", bout.target.id, injury=wound.code, dc=INJURY_DC)
    return FollowUp(Attempt.make(d20.save_test(bout.target, Ability.CONSTITUTION), bout.play), INJURY_DC)


def shove(bout: Bout) -> None:
    if bout.wins():
        bout.outcome.moved = 1
        bout.play.step("jad.moved", bout.target.id, distance=1)


def disarm(bout: Bout) -> None:
    held = holds(bout.actor, bout.target)
    if not held:
        bout.sways.append((Sway.DISADVANTAGE, Situation.DISARMING))
    if bout.request.two_handed:
        bout.target_sways.append((Sway.ADVANTAGE, Situation.TWO_HANDED_GRIP))
    if bout.wins():
        bout.outcome.item_taken = held
        bout.play.step("jad.item-taken" if held else "jad.item-dropped", bout.target.id)


def climb_on(bout: Bout) -> None:
    clinging = Effect(kind=EffectKind.CLINGING, target_id=bout.target_id, until=Until.SCENE_END)
    if bout.wins():
        add_effect(bout.actor, clinging, bout.play)


def shake_off(bout: Bout) -> None:
    climber, play = bout.target, bout.play

    def clings(effect: Effect) -> bool:
        return effect.kind is EffectKind.CLINGING and effect.target_id in (None, bout.actor.id)

    if not any(map(clings, climber.effects)):
        raise Refusal("jad.not-clinging", climber, "effects")
    if bout.wins():
        end_effects(climber, clings, play)
        play.step("jad.landing", climber.id)
        test = best_check(climber, AGILE_OR_STRONG, "landing")
        test.circumstances.add(Circumstance.MOVING)
        landing = FollowUp(Attempt.make(test, play), LANDING_DC)
        bout.decisions.settle(lambda: landing.options(play))
        bout.outcome.follow_up = landing.judge(play)
        if landing.fails:
            add_condition(climber, Condition.PRONE, play)


def stand_up(bout: Bout) -> None:
    """The optional rule by which foes spend their reactions to keep the prone down."""
    require_able_to_stand(bout.actor, speed(bout.body))
    for opponent in (bout.target, *bout.request.others):
        require_able(opponent, ActionKind.REACTION)
        spend_reaction(opponent, bout.play)
    if bout.request.others:
        bout.sways.append((Sway.DISADVANTAGE, Situation.OUTNUMBERED))
    if bout.wins():
        remove_condition(bout.actor, Condition.PRONE, bout.play)
