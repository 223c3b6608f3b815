"""What happens as a turn ends. All its dice are thrown before any choice or consequence."""

from collections.abc import Sequence
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.hit_points import apply_damage, counts_hit_points, lose_hit_points
from resolvers.jad.combat.damage.recurring_damage import apply_turn_effects
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.combat.damage.setting import PLAIN_SETTING, FightSetting
from resolvers.jad.combat.turns.durations import pass_boundary
from resolvers.jad.combat.turns.order import NextTurn, advance, pass_to_next_turn
from resolvers.jad.combat.turns.saves import MERCILESS, TurnSaves, may_owe_saves
from resolvers.jad.creature.abilities import proficiency_bonus
from resolvers.jad.creature.injuries import suffers
from resolvers.jad.creature.lapsed_effects import after_action
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.combat.damage.area import Peril, PerilOutcome
from schema.jad.combat.turns.boundaries import (
    TurnEndRequest,
    TurnEndResult,
    TurnSave,
)
from schema.jad.creature import Creature
from schema.jad.effects import Effect
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, DamageType, Status
from schema.refusals import Refusal


class EndedTurn(NamedTuple):
    """What the end of a turn brought, as in `TurnEndResult`."""

    ended: list[Effect]
    saves: list[TurnSave]
    hazards: list[PerilOutcome]
    damage_dealt: int = 0
    concentration_dc: int | None = None


@operation(
    example={
        "creature": {"id": "Bořek", "maxHitPoints": 24, "injuries": [{"kind": "BLEEDING"}]},
        "order": ["Adelaide", "Bořek", "goblin"],
        "seed": "drak",
    },
    followed_by=["turn-start"],
)
def turn_end(request: TurnEndRequest, context: RuleContext) -> TurnEndResult:
    """Ends a turn: repeated saves, bleeding and acid, the effects that run out, and who is next."""
    creature, others, by_dice = request.creature, request.others, request.initiative_dice
    distinct(request.order, request, "order")
    distinct([one.id for one in (creature, *others)], request, "others")
    if request.order and creature.id not in request.order:
        raise Refusal("jad.not-in-order", request, "order")
    turn = end_turn(creature, others, context, hazards=request.hazards, initiative_dice=by_dice)
    if request.order and creature.id:
        note_ignored(request, ["ends_round"], "jad.ignored-because-order-is-given", context)
        next_turn = advance(request.order, creature.id, [creature, *others], initiative_dice=by_dice)
    else:
        next_turn = NextTurn([], None, request.ends_round)
    ended_since = pass_to_next_turn(next_turn, [creature, *others], context, initiative_dice=by_dice)
    return TurnEndResult(
        ended=turn.ended + ended_since[0],
        saves=turn.saves,
        hazards=turn.hazards,
        damage_dealt=turn.damage_dealt,
        concentration_dc=turn.concentration_dc,
        order=next_turn.order,
        next_actor_id=next_turn.actor_id,
        ends_round=next_turn.ends_round,
        creature=creature,
        others=others,
    )


def end_turn(
    creature: Creature,
    others: Sequence[Creature],
    context: RuleContext,
    *,
    hazards: Sequence[Peril] = (),
    initiative_dice: bool = False,
    setting: FightSetting = PLAIN_SETTING,
) -> EndedTurn:
    """Rolls the saves that the creature owes as its turn ends, and ends what lasted until then.

    `others` is as for `start_turn`. `advance` and `pass_to_next_turn` lead on to the next turn.
    """
    turn, rolls = EndedTurn([], [], []), None
    if hazards or may_owe_saves(creature):
        turn, rolls = _roll_at_end(creature, hazards, context)
    for harm in apply_turn_effects(creature, True, setting, context) if creature.effects else ():
        dc = max(turn.concentration_dc or 0, harm.concentration_dc or 0) or None
        turn = turn._replace(damage_dealt=turn.damage_dealt + harm.damage_dealt, concentration_dc=dc)
    turn.ended.extend(pass_boundary(creature, others, context, start=False, initiative_dice=initiative_dice))
    if rolls:
        turn.hazards.extend(rolls.apply_hazards())
    after_action([creature, *others], context)
    context.step("jad.turn-ends", creature.id)
    return turn


def _roll_at_end(
    creature: Creature, hazards: Sequence[Peril], context: RuleContext
) -> tuple[EndedTurn, TurnSaves]:
    """Rolls against bleeding, effects and hazards, and deals the damage of bleeding and acid.

    The hazards are left to the caller, so that what they bring is not counted down with this turn.
    """
    alive, sides = not is_dead(creature), 2 * max(proficiency_bonus(creature), 1)
    bleeds = alive and suffers(creature, InjuryKind.BLEEDING) and creature.status is Status.CONSCIOUS
    injury_saves = {InjuryKind.BLEEDING: Ability.CONSTITUTION} if bleeds else {}
    rolls = TurnSaves(creature, injury_saves, hazards, context, start=False)
    bleeding_die = rolls.die_on_failure(InjuryKind.BLEEDING, sides, "bleeding")
    acid = context.die(sides, "acid", creature.id) if alive and suffers(creature, InjuryKind.CORROSION) else 0
    context.choices.settle()

    saves, shaken_off = rolls.judge()
    damage, concentration_dc = 0, None
    if rolls.fails(InjuryKind.BLEEDING):
        damage = bleeding_die.value
        context.step("jad.injury-die", creature.id, injury=InjuryKind.BLEEDING, sides=sides, face=damage)
        if counts_hit_points(creature):
            lose_hit_points(creature, damage, context, MERCILESS, DamageType.SLASHING)
    else:
        bleeding_die.discard()
    if acid and not is_dead(creature):
        context.step("jad.injury-die", creature.id, injury=InjuryKind.CORROSION, sides=sides, face=acid)
        harm = apply_damage(creature, [RolledDamage(acid, DamageType.ACID)], context, hit=MERCILESS)
        damage, concentration_dc = damage + harm.damage_dealt, harm.concentration_dc
    return EndedTurn(shaken_off, saves, [], damage, concentration_dc), rolls
