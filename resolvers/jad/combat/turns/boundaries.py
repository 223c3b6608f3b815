"""What happens as a turn starts and as it ends. All its dice are thrown before any choice or consequence."""

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.combat.conditions import readiness
from resolvers.jad.combat.damage.healing import make_death_save
from resolvers.jad.combat.damage.hit_points import apply_damage, counts_hit_points, lose_hit_points
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.combat.turns.durations import Succession, advance, pass_boundary, pass_over, pass_round
from resolvers.jad.combat.turns.hindrances import explain_lost_actions, explain_speed
from resolvers.jad.combat.turns.saves import TurnSaves
from resolvers.jad.creature.abilities import proficiency_bonus
from resolvers.jad.creature.aftermath import after_action
from resolvers.jad.creature.effects import add_effect
from resolvers.jad.creature.injuries import INJURY_RULES, injury_rules, suffers
from resolvers.jad.creature.inspiration import defy_for_the_turn, roll_option
from resolvers.jad.creature.recovery import heal_injuries
from resolvers.jad.creature.status_rules import has
from resolvers.jad.creature.vitality import is_dead, speed
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.survival import DeathSaveOptions
from schema.jad.combat.turns import (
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

WANDERS, IDLES, LASHES_OUT, FRIGHTENED = ConfusedBehavior
_CONFUSION = [WANDERS, *[IDLES] * 5, *[LASHES_OUT] * 2, *[FRIGHTENED] * 2]
_CONFUSED_INTO: dict[ConfusedBehavior, tuple[EffectKind | Condition, ...]] = {
    WANDERS: (EffectKind.NO_ACTION, EffectKind.NO_BONUS_ACTION),
    IDLES: (EffectKind.NO_ACTION, EffectKind.NO_BONUS_ACTION, EffectKind.ROOTED),
    LASHES_OUT: (),
    FRIGHTENED: (Condition.FRIGHTENED,),
}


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
    creature = request.creature
    context.step("jad.turn-starts", creature.id)
    ended = pass_boundary(request, True, context)
    after_action([creature, *request.others], context)
    ordeal = TurnSaves(request, _saves_due(creature), True, context)
    dying = creature.status is Status.DYING and not is_dead(creature)
    death = make_death_save(creature, request.death_save or DeathSaveOptions(), context) if dying else None
    ordeal.die_on_failure(InjuryKind.CONFUSION, len(_CONFUSION), "confusion")
    context.choices.settle(
        lambda: (death.options(context) if death else []) + ordeal.options() + _defiance(creature, context)
    )

    saves, shaken_off = ordeal.judge()
    face = ordeal.face_if(ordeal.fails(InjuryKind.CONFUSION) and suffers(creature, InjuryKind.CONFUSION))
    confusion = _CONFUSION[face - 1] if face else None
    if confusion:
        context.step("jad.confusion", creature.id, face=face, behavior=confusion)
    _bear_injuries(creature, saves, confusion, context)
    death_save = death.apply(context) if death else None
    hazards = ordeal.endure()
    after_action([creature, *request.others], context)
    explain_lost_actions(creature, context)
    explain_speed(creature, speed(creature), context)
    return TurnStartResult(
        **vars(readiness(creature)),
        ended=ended + shaken_off,
        saves=saves,
        hazards=hazards,
        death_save=death_save,
        confusion=confusion,
        creature=creature,
        others=request.others,
    )


def _saves_due(creature: Creature) -> dict[InjuryKind, Ability]:
    if is_dead(creature) or has(creature, Condition.UNCONSCIOUS):
        return {}
    fresh = {injury.kind for injury in creature.injuries if injury.fresh}
    return {
        row.code: row.turn_save
        for row in injury_rules(creature)
        if row.turn_save and not (row.first_turn and row.code in fresh)
    }


def _defiance(creature: Creature, context: RuleContext) -> list[Option]:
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


def _bear_injuries(
    creature: Creature, saves: list[TurnSave], confusion: ConfusedBehavior | None, context: RuleContext
) -> None:
    """What inspiration holds off is put on the creature all the same, and tells once the turn is over."""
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
    creature, alive = request.creature, not is_dead(request.creature)
    distinct(request.order, request, "order")
    bleeds = alive and suffers(creature, InjuryKind.BLEEDING) and creature.status is Status.CONSCIOUS
    ordeal = TurnSaves(request, {InjuryKind.BLEEDING: Ability.CONSTITUTION} if bleeds else {}, False, context)
    sides = 2 * max(proficiency_bonus(creature), 1)
    ordeal.die_on_failure(InjuryKind.BLEEDING, sides, "bleeding")
    acid = context.die(sides, "acid", creature.id) if alive and suffers(creature, InjuryKind.CORROSION) else 0
    context.choices.settle(ordeal.options)

    saves, ended = ordeal.judge()
    if blood := ordeal.face_if(ordeal.fails(InjuryKind.BLEEDING)):
        context.step("jad.injury-die", creature.id, injury=InjuryKind.BLEEDING, sides=sides, face=blood)
        if counts_hit_points(creature):
            lose_hit_points(creature, blood, context, ordeal.hit, DamageType.SLASHING)
    burn = None
    if acid and not is_dead(creature):
        context.step("jad.injury-die", creature.id, injury=InjuryKind.CORROSION, sides=sides, face=acid)
        burn = apply_damage(creature, [RolledDamage(acid, DamageType.ACID)], context, hit=ordeal.hit)
    ended += pass_boundary(request, False, context)
    hazards = ordeal.endure()
    after_action([creature, *request.others], context)
    context.step("jad.turn-ends", creature.id)
    succession = advance(request)
    ended += _move_on(request, succession, context)
    return TurnEndResult(
        ended=ended,
        saves=saves,
        hazards=hazards,
        damage_dealt=blood + (burn.damage_dealt if burn else 0),
        concentration_dc=burn.concentration_dc if burn else None,
        order=succession.order,
        next_actor_id=succession.next_actor_id,
        ends_round=succession.ends_round,
        creature=creature,
        others=request.others,
    )


def _move_on(request: TurnEndRequest, succession: Succession, context: RuleContext) -> list[Effect]:
    """Lets the time until the next turn pass. Returns the creature's own effects that end in it."""

    def expire(bearer: Creature) -> list[Effect]:
        ended = pass_over(bearer, succession.passed_over, context)
        return ended + (pass_round(bearer, request.initiative_dice, context) if succession.ends_round else [])

    if succession.ends_round:
        context.step("jad.round-ends")
    if succession.order != request.order:
        context.step("jad.order", order=succession.order)
    ended = expire(request.creature)
    for other in request.others:
        expire(other)
    return ended
