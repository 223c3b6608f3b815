"""What comes after a fight: the dying, the effects that end with it, and the experience."""

from functools import partial
from itertools import cycle

from resolvers.jad.combat.damage.death_saves import give_first_aid, make_death_save
from resolvers.jad.creature.actions import can_take
from resolvers.jad.creature.custom_effects import revival
from resolvers.jad.creature.lapsed_effects import after_action
from resolvers.jad.creature.limited_uses import recover_after_fight
from resolvers.jad.creature.recovery import end_scene
from resolvers.jad.creature.vitality import is_dead, kill
from resolvers.jad.encounters.fight.consequences import (
    drop_concentration,
    end_spent_concentration,
    settle_consequences,
)
from resolvers.jad.encounters.fight.fight import Fight, is_standing
from resolvers.jad.monsters.experience import experience_for
from schema.jad.checks.rolls import Roller
from schema.jad.combat.damage.death_saves import DeathSaveOptions
from schema.jad.effects import Until
from schema.jad.terms import ActionKind, Status

_TEN_MINUTES = 100
"""In turns. What has longer to run lasts until a rest, which takes an hour."""
_COUNTED = (
    Until.OWN_TURN_START,
    Until.OWN_TURN_END,
    Until.SOURCE_TURN_START,
    Until.SOURCE_TURN_END,
    Until.ROUND_END,
)


def tend_dying(fight: Fight) -> None:
    """Goes on round the order until nobody is dying: each saves, and each able ally gives first aid."""
    context, order = fight.context, fight.state.order
    fight.decisions.left_to_tactics = lambda combatant: True
    following = order.index(fight.state.turn_id) + 1 if fight.state.turn_id else 0
    for id in cycle([*order[following:], *order[:following]]):
        fight.pay_for_pass()
        dying = [one for one in fight.combatants if one.creature.status is Status.DYING]
        if not dying:
            return
        creature, side = fight.by_id[id].creature, fight.by_id[id].side
        allies = [one.creature for one in dying if one.side == side]
        if creature.status is Status.DYING:
            save = make_death_save(creature, DeathSaveOptions(), context)
            context.choices.settle(partial(save.options, context))
            save.apply(context)
        elif allies and can_take(creature, ActionKind.ACTION):
            worst = max(allies, key=lambda ally: ally.death_save_failures)
            give_first_aid(Roller(creature=creature), worst, context)
        settle_consequences(fight)


def close_fight(fight: Fight) -> None:
    """Ends what lasts for turns or for the scene. One whose regeneration was stopped at 0 dies."""
    for one in fight.combatants:
        creature, regeneration = one.creature, revival(one.creature)
        if regeneration and regeneration.stopped and not is_standing(creature) and not is_dead(creature):
            kill(creature, "jad.dies", fight.context)
        for effect in creature.effects:
            if effect.each_turn:
                effect.each_turn.stopped = False
            if effect.until in _COUNTED and effect.turns > _TEN_MINUTES and not effect.save:
                effect.until, effect.turns = Until.SHORT_REST, 1
        if one.casting:
            drop_concentration(fight, one)
        one.readied = None
        if not is_dead(creature):
            end_scene(creature, fight.context)
            recover_after_fight(creature, fight.context)
    for one in fight.combatants:
        end_spent_concentration(fight, one)
    after_action(fight.creatures, fight.context)


def experience_by_side(fight: Fight) -> dict[str, int]:
    """What each side has earned for its beaten foes that have a challenge rating."""
    beaten = [(one.side, one.challenge_rating) for one in fight.state.departed] + [
        (one.side, one.creature.challenge_rating)
        for one in fight.combatants
        if one.creature.challenge_rating is not None and not is_standing(one.creature)
    ]
    return {
        side: sum(experience_for(rating) for other, rating in beaten if other != side)
        for side in dict.fromkeys(one.side for one in fight.combatants)
    }
