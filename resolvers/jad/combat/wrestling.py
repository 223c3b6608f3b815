"""The manoeuvres that lay hands on a foe."""

from resolvers.jad.checks import d20
from resolvers.jad.combat.aiming import Situation
from resolvers.jad.combat.bouts import AGILE_OR_STRONG, Bout, best_check
from resolvers.jad.combat.damage import hurt
from resolvers.jad.combat.damage_dice import Blow
from resolvers.jad.combat.dying import Hit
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
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import speed
from schema.jad.combat.maneuvers import ThrowPath
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Ability, ActionKind, Condition, DamageType, Skill
from schema.refusals import Refusal

LANDING_DC = 15


def grapple(bout: Bout) -> None:
    if bout.wins():
        bout.outcome.success = add_condition(bout.target, Condition.GRAPPLED, bout.play, bout.actor.id)


def escape(bout: Bout) -> None:
    if not holds(bout.target, bout.actor):
        raise Refusal("jad.not-held", bout.actor, "effects")
    if has(bout.target, Condition.INCAPACITATED):
        bout.outcome.success = True
    elif not bout.wins():
        return
    let_go(bout.target, bout.actor, bout.play)
    if bout.request.stand_up and speed(bout.actor):
        remove_condition(bout.actor, Condition.PRONE, bout.play)


def throw(bout: Bout) -> None:
    """The throw itself needs no roll. One check says who of those in its way is knocked down."""
    actor, target, play, outcome = bout.actor, bout.target, bout.play, bout.outcome
    path, farthest = bout.request.throw or ThrowPath(), speed(actor) // 2
    if bout.by_attack and not outcome.success:
        bout.wins()
        return
    if (path.distance or 0) > farthest:
        raise Refusal("jad.too-far", path, "distance", distance=path.distance, farthest=farthest)
    bout.roll()
    bystanders = [(other, bout.resistance(other)) for other in bout.request.others]
    let_go(actor, target, play)
    outcome.moved = farthest if path.distance is None else path.distance
    play.step("jad.moved", target.id, distance=outcome.moved)
    if path.into_danger or path.into_wall:
        dc = d20.passive(best_check(actor, (Skill.ATHLETICS,), "maneuver"), play) or 0
        outcome.follow_up = d20.against(d20.save_test(target, Ability.DEXTERITY), dc, play)
        outcome.harmed = not outcome.follow_up.success
    impact = play.die(4, "damage", actor.id) if outcome.harmed and path.into_wall else 0
    if bout.wins():
        add_condition(target, Condition.PRONE, play)
    for other, resistance in bystanders:
        if bout.attempt and bout.attempt.reaches(bout.to_beat(resistance)):
            add_condition(other, Condition.PRONE, play)
    if impact:
        blow = Blow(impact + ability_modifier(actor, Ability.STRENGTH), DamageType.BLUDGEONING)
        outcome.harm = hurt(target, [blow], play, hit=Hit(actor.id, decisions=bout.decisions))


def shove(bout: Bout) -> None:
    if bout.wins():
        bout.outcome.moved = 1
        bout.play.step("jad.moved", bout.target.id, distance=1)


def knock_down(bout: Bout) -> None:
    if bout.wins():
        bout.outcome.success = add_condition(bout.target, Condition.PRONE, bout.play)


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
    clinging = Effect(kind=EffectKind.CLINGING, target_id=bout.target_id)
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
        bout.outcome.follow_up = d20.against(
            best_check(climber, AGILE_OR_STRONG, "landing"), LANDING_DC, play
        )
        if not bout.outcome.follow_up.success:
            add_condition(climber, Condition.PRONE, play)


def stand_up(bout: Bout) -> None:
    """The optional rule by which foes spend their reactions to keep the prone down."""
    if not has(bout.actor, Condition.PRONE) or not speed(bout.actor):
        raise Refusal("jad.cannot-stand", bout.actor)
    for opponent in (bout.target, *bout.request.others):
        require_able(opponent, ActionKind.REACTION)
        spend_reaction(opponent, bout.play)
    if bout.request.others:
        bout.sways.append((Sway.DISADVANTAGE, Situation.OUTNUMBERED))
    if bout.wins():
        remove_condition(bout.actor, Condition.PRONE, bout.play)
