"""What happens as a turn starts. All its dice are thrown before any choice or consequence."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.combat.condition_changes import readiness
from resolvers.jad.combat.damage.death_saves import make_death_save
from resolvers.jad.combat.damage.recurring_damage import apply_turn_effects
from resolvers.jad.combat.damage.setting import PLAIN_SETTING, FightSetting
from resolvers.jad.combat.turns.durations import count_down_at_turn
from resolvers.jad.combat.turns.hindrances import explain_lost_actions, explain_speed
from resolvers.jad.combat.turns.saves import TurnSaves, may_owe_saves
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import add_effect
from resolvers.jad.creature.injuries import INJURY_RULES, injury_rules, suffers
from resolvers.jad.creature.inspiration import defy_for_the_turn, roll_option
from resolvers.jad.creature.lapsed_effects import after_action
from resolvers.jad.creature.limited_uses import recover_at_turn_start
from resolvers.jad.creature.recovery import heal_injuries
from resolvers.jad.creature.vitality import is_dead, speed
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.damage.area import Peril, PerilOutcome
from schema.jad.combat.damage.death_saves import DeathSaveOptions, DeathSaveOutcome
from schema.jad.combat.turns.boundaries import ConfusedBehavior, TurnSave, TurnStartRequest, TurnStartResult
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, Condition, Status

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
    setting = FightSetting(initiative_dice=request.initiative_dice)
    started = start_turn(creature, others, context, setting, request.hazards, request.death_save)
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
    setting: FightSetting = PLAIN_SETTING,
    hazards: Sequence[Peril] = (),
    death_save: DeathSaveOptions | None = None,
) -> StartedTurn:
    """Ends what lasted until the creature's turn, and rolls the saves that it owes now.

    `others` need only hold those who have effects, and any of their sources who may be incapacitated.
    """
    context.step("jad.turn-starts", creature.id)
    ended = count_down_at_turn(creature, others, context, setting.initiative_dice, start=True)
    after_action([creature, *others], context)
    if hazards or creature.status is Status.DYING or may_owe_saves(creature):
        started = _roll_at_start(creature, ended, hazards, death_save, context)
        after_action([creature, *others], context)
    else:
        started = StartedTurn(ended, [], [])
    if creature.effects and apply_turn_effects(creature, False, setting, context):
        after_action([creature, *others], context)
    if creature.resources and not is_dead(creature):
        recover_at_turn_start(creature, context)
    if context.explain:
        explain_lost_actions(creature, context)
        explain_speed(creature, speed(creature), context)
    return started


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
    """The injuries that demand a save as the turn starts, each with its ability."""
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
    defy = partial(defy_for_the_turn, creature, context)
    return [roll_option(RollChoiceKind.DEFY_INJURIES, creature.id, creature, defy, context)]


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
