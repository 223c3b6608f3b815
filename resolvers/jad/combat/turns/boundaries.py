"""What happens as a turn starts and as it ends. All its dice are thrown before any choice or consequence."""

from collections.abc import Sequence
from typing import NamedTuple

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.combat.condition_changes import readiness
from resolvers.jad.combat.damage.death_saves import make_death_save
from resolvers.jad.combat.damage.each_turn import PLAIN_DAMAGE, TurnDamageRules, apply_turn_effects
from resolvers.jad.combat.damage.hit_points import apply_damage, counts_hit_points, lose_hit_points
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.combat.turns.durations import pass_boundary
from resolvers.jad.combat.turns.hindrances import explain_lost_actions, explain_speed
from resolvers.jad.combat.turns.order import NextTurn, advance, pass_to_next_turn
from resolvers.jad.combat.turns.saves import MERCILESS, TurnSaves
from resolvers.jad.creature.abilities import proficiency_bonus
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import add_effect
from resolvers.jad.creature.injuries import INJURY_RULES, injury_rules, suffers
from resolvers.jad.creature.inspiration import defy_for_the_turn, roll_option
from resolvers.jad.creature.lapsed_effects import after_action
from resolvers.jad.creature.recovery import heal_injuries
from resolvers.jad.creature.resources import recover_at_turn_start
from resolvers.jad.creature.vitality import is_dead, speed
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.damage.area import Peril, PerilOutcome
from schema.jad.combat.damage.death_saves import DeathSaveOptions, DeathSaveOutcome
from schema.jad.combat.turns.boundaries import (
    ConfusedBehavior,
    TurnEndRequest,
    TurnEndResult,
    TurnSave,
    TurnStartRequest,
    TurnStartResult,
)
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, Condition, DamageType, Status
from schema.refusals import Refusal

WANDERS, IDLES, LASHES_OUT, FRIGHTENED = ConfusedBehavior
_CONFUSION = [WANDERS, *[IDLES] * 5, *[LASHES_OUT] * 2, *[FRIGHTENED] * 2]
_CONFUSED_INTO: dict[ConfusedBehavior, tuple[EffectKind | Condition, ...]] = {
    WANDERS: (EffectKind.NO_ACTION, EffectKind.NO_BONUS_ACTION),
    IDLES: (EffectKind.NO_ACTION, EffectKind.NO_BONUS_ACTION, EffectKind.ROOTED),
    LASHES_OUT: (),
    FRIGHTENED: (Condition.FRIGHTENED,),
}


class StartedTurn(NamedTuple):
    """What the start of a turn brought, as in `TurnStartResult`."""

    ended: list[Effect]
    saves: list[TurnSave]
    hazards: list[PerilOutcome]
    death_save: DeathSaveOutcome | None = None
    confusion: ConfusedBehavior | None = None


class EndedTurn(NamedTuple):
    """What the end of a turn brought, as in `TurnEndResult`."""

    ended: list[Effect]
    saves: list[TurnSave]
    hazards: list[PerilOutcome]
    damage_dealt: int = 0
    concentration_dc: int | None = None


@operation(
    example={
        "creature": {
            "id": "Bořek",
            "injuries": [{"kind": "TORSO"}],
            "effects": [{"kind": "DODGING", "until": "OWN_TURN_START"}],
        },
        "seed": "drak",
    },
    followed_by=["turn"],
)
def turn_start(request: TurnStartRequest, context: RuleContext) -> TurnStartResult:
    """Starts a turn: effects end, the reaction returns, and injuries, hazards and dying call for saves."""
    creature, others = request.creature, request.others
    distinct([one.id for one in (creature, *others)], request, "others")
    if creature.status is not Status.DYING:
        note_ignored(request, ["death_save"], "jad.ignored-because-not-dying", context, creature.id)
    started = start_turn(
        creature,
        others,
        context,
        hazards=request.hazards,
        initiative_dice=request.initiative_dice,
        death_save=request.death_save,
    )
    return TurnStartResult(
        **readiness(creature),
        ended=started.ended,
        saves=started.saves,
        hazards=started.hazards,
        death_save=started.death_save,
        confusion=started.confusion,
        creature=creature,
        others=others,
    )


def start_turn(
    creature: Creature,
    others: Sequence[Creature],
    context: RuleContext,
    *,
    hazards: Sequence[Peril] = (),
    initiative_dice: bool = False,
    death_save: DeathSaveOptions | None = None,
    damage_rules: TurnDamageRules = PLAIN_DAMAGE,
) -> StartedTurn:
    """Ends what lasted until the creature's turn, and rolls the saves that it owes now.

    `others` need only hold those who have effects, and any of their sources who may be incapacitated.
    """
    context.step("jad.turn-starts", creature.id)
    ended = pass_boundary(creature, others, context, start=True, initiative_dice=initiative_dice)
    after_action([creature, *others], context)
    if hazards or creature.status is Status.DYING or _may_owe_saves(creature):
        started = _roll_at_start(creature, ended, hazards, death_save, context)
        after_action([creature, *others], context)
    else:
        started = StartedTurn(ended, [], [])
    if creature.effects and apply_turn_effects(creature, False, damage_rules, context):
        after_action([creature, *others], context)
    if creature.resources and not is_dead(creature):
        recover_at_turn_start(creature, context)
    if context.explain:
        explain_lost_actions(creature, context)
        explain_speed(creature, speed(creature), context)
    return started


def _may_owe_saves(creature: Creature) -> bool:
    return bool(creature.injuries) or any(effect.save for effect in creature.effects)


def _roll_at_start(
    creature: Creature,
    ended: list[Effect],
    hazards: Sequence[Peril],
    death_save: DeathSaveOptions | None,
    context: RuleContext,
) -> StartedTurn:
    """Rolls against injuries, effects, hazards and death, and applies what comes of it."""
    rolls = TurnSaves(creature, _injury_saves_at_start(creature), hazards, context, start=True)
    dying = creature.status is Status.DYING and not is_dead(creature)
    death = make_death_save(creature, death_save or DeathSaveOptions(), context) if dying else None
    if death:
        context.choices.offer(lambda: death.options(context), first=True)
    context.choices.offer(lambda: _option_to_defy_injuries(creature, context))
    confusion_die = rolls.die_on_failure(InjuryKind.CONFUSION, len(_CONFUSION), "confusion")
    context.choices.settle()

    saves, shaken_off = rolls.judge()
    confusion = None
    if rolls.fails(InjuryKind.CONFUSION) and suffers(creature, InjuryKind.CONFUSION):
        confusion = _CONFUSION[confusion_die.value - 1]
        context.step("jad.confusion", creature.id, face=confusion_die.value, behavior=confusion)
    else:
        confusion_die.discard()
    _apply_injury_effects(creature, saves, confusion, context)
    death_outcome = death.apply(context) if death else None
    return StartedTurn(ended + shaken_off, saves, rolls.apply_hazards(), death_outcome, confusion)


def _injury_saves_at_start(creature: Creature) -> dict[InjuryKind, Ability]:
    if is_dead(creature) or has(creature, Condition.UNCONSCIOUS):
        return {}
    fresh = {injury.kind for injury in creature.injuries if injury.fresh}
    return {
        row.code: row.turn_save
        for row in injury_rules(creature)
        if row.turn_save and not (row.first_turn and row.code in fresh)
    }


def _option_to_defy_injuries(creature: Creature, context: RuleContext) -> list[Option]:
    if not injury_rules(creature) or creature.status is not Status.CONSCIOUS:
        return []
    return [
        roll_option(
            RollChoiceKind.DEFY_INJURIES,
            creature.id,
            creature,
            lambda: defy_for_the_turn(creature, context),
            context,
        )
    ]


def _apply_injury_effects(
    creature: Creature, saves: list[TurnSave], confusion: ConfusedBehavior | None, context: RuleContext
) -> None:
    """Puts on the creature what fresh injuries and failed saves take from this turn.

    What inspiration holds off is put on it all the same, and takes hold once the turn is over.
    """
    passed = {save.injury: save.success for save in saves if save.injury}
    heal_injuries(
        creature, lambda one: bool(INJURY_RULES[one.kind].first_turn and passed.get(one.kind)), context
    )
    for injury in {injury.kind: injury for injury in creature.injuries}.values():
        row = INJURY_RULES[injury.kind]
        brought: tuple[EffectKind | Condition, ...] = row.first_turn if injury.fresh else ()
        if passed.get(injury.kind) is False:
            brought = row.on_failure
            brought += _CONFUSED_INTO[confusion] if confusion and row.code is InjuryKind.CONFUSION else ()
        if brought:
            context.step("jad.injury-tells", creature.id, injury=injury.kind)
        for code in brought:
            kind, condition = (code, None) if isinstance(code, EffectKind) else (EffectKind.CONDITION, code)
            effect = Effect(kind=kind, condition=condition, until=Until.OWN_TURN_START, from_injury=True)
            effect.source_id = injury.source_id
            add_effect(creature, effect, context)
    for injury in creature.injuries:
        injury.fresh = False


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
    damage_rules: TurnDamageRules = PLAIN_DAMAGE,
) -> EndedTurn:
    """Rolls the saves that the creature owes as its turn ends, and ends what lasted until then.

    `others` is as for `start_turn`. `advance` and `pass_to_next_turn` lead on to the next turn.
    """
    turn, rolls = EndedTurn([], [], []), None
    if hazards or _may_owe_saves(creature):
        turn, rolls = _roll_at_end(creature, hazards, context)
    for harm in apply_turn_effects(creature, True, damage_rules, context) if creature.effects else ():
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
