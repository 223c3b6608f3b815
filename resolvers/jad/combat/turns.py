"""What happens as a turn starts and as it ends. All its dice are thrown before any choice or consequence."""

from resolvers.declarations import operation
from resolvers.jad.combat.conditions import readiness
from resolvers.jad.combat.damage import counts_hit_points, hurt, lose_hit_points
from resolvers.jad.combat.damage_dice import Blow
from resolvers.jad.combat.durations import Succession, advance, pass_boundary, pass_over, pass_round
from resolvers.jad.combat.hindrances import explain_lost_actions, explain_speed
from resolvers.jad.combat.ordeals import Ordeal
from resolvers.jad.combat.survival import make_death_save
from resolvers.jad.creature.abilities import proficiency_bonus
from resolvers.jad.creature.effects import add_effect, loosen_grapples
from resolvers.jad.creature.influences import has
from resolvers.jad.creature.injuries import WOUNDS, suffers, wounds
from resolvers.jad.creature.inspiration import Option, defy_for_the_turn
from resolvers.jad.creature.recovery import heal_injuries
from resolvers.jad.creature.vitality import is_dead, speed
from resolvers.play import Play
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
from schema.scalars import distinct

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
    }
)
def turn_start(request: TurnStartRequest, play: Play) -> TurnStartResult:
    """Starts a turn: effects end, the reaction returns, and injuries, hazards and dying call for saves."""
    creature = request.creature
    play.step("jad.turn-starts", creature.id)
    ended = pass_boundary(request, True, play)
    loosen_grapples([creature, *request.others], play)
    ordeal = Ordeal(request, _saves_due(creature), True, play)
    dying = creature.status is Status.DYING and not is_dead(creature)
    death = make_death_save(creature, request.death_save or DeathSaveOptions(), play) if dying else None
    ordeal.die_on_failure(InjuryKind.CONFUSION, len(_CONFUSION), "confusion")
    ordeal.decisions.settle(
        lambda: (death.options(play) if death else []) + ordeal.options() + _defiance(creature, play)
    )

    saves, shaken_off = ordeal.judge()
    face = ordeal.face_if(ordeal.fails(InjuryKind.CONFUSION) and suffers(creature, InjuryKind.CONFUSION))
    confusion = _CONFUSION[face - 1] if face else None
    if confusion:
        play.step("jad.confusion", creature.id, face=face, behavior=confusion)
    _bear_injuries(creature, saves, confusion, play)
    death_save = death.apply(play) if death else None
    hazards = ordeal.endure()
    loosen_grapples([creature, *request.others], play)
    explain_lost_actions(creature, play)
    explain_speed(creature, speed(creature), play)
    return TurnStartResult(
        **vars(readiness(creature)),
        ended=ended + shaken_off,
        saves=saves,
        hazards=hazards,
        death_save=death_save,
        confusion=confusion,
        creature=creature,
        others=request.others,
        choices=ordeal.decisions.still_open(),
    )


def _saves_due(creature: Creature) -> dict[InjuryKind, Ability]:
    if is_dead(creature) or has(creature, Condition.UNCONSCIOUS):
        return {}
    fresh = {injury.kind for injury in creature.injuries if injury.fresh}
    return {
        row.code: row.turn_save
        for row in wounds(creature)
        if row.turn_save and not (row.first_turn and row.code in fresh)
    }


def _defiance(creature: Creature, play: Play) -> list[Option]:
    if not wounds(creature) or creature.status is not Status.CONSCIOUS:
        return []
    return [
        Option(RollChoiceKind.DEFY_INJURIES, creature.id, creature, lambda: defy_for_the_turn(creature, play))
    ]


def _bear_injuries(
    creature: Creature, saves: list[TurnSave], confusion: ConfusedBehavior | None, play: Play
) -> None:
    """What inspiration holds off is put on the creature all the same, and tells once the turn is over."""
    passed = {save.injury: save.success for save in saves if save.injury}
    heal_injuries(creature, lambda one: bool(WOUNDS[one.kind].first_turn and passed.get(one.kind)), play)
    for injury in {injury.kind: injury for injury in creature.injuries}.values():
        row = WOUNDS[injury.kind]
        brought: tuple[EffectKind | Condition, ...] = row.first_turn if injury.fresh else ()
        if passed.get(injury.kind) is False:
            brought = row.on_failure
            brought += _CONFUSED_INTO[confusion] if confusion and row.code is InjuryKind.CONFUSION else ()
        if brought:
            play.step("jad.injury-tells", creature.id, injury=injury.kind)
        for code in brought:
            kind, condition = (code, None) if isinstance(code, EffectKind) else (EffectKind.CONDITION, code)
            effect = Effect(kind=kind, condition=condition, until=Until.OWN_TURN_START, from_injury=True)
            effect.source_id = injury.source_id
            add_effect(creature, effect, play)
    for injury in creature.injuries:
        injury.fresh = False


@operation(
    example={
        "creature": {"id": "Bořek", "maxHitPoints": 24, "injuries": [{"kind": "BLEEDING"}]},
        "order": ["Adelaide", "Bořek", "goblin"],
        "seed": "drak",
    }
)
def turn_end(request: TurnEndRequest, play: Play) -> TurnEndResult:
    """Ends a turn: repeated saves, bleeding and acid, the effects that run out, and who is next."""
    creature, alive = request.creature, not is_dead(request.creature)
    distinct(request.order, request, "order")
    bleeds = alive and suffers(creature, InjuryKind.BLEEDING) and creature.status is Status.CONSCIOUS
    ordeal = Ordeal(request, {InjuryKind.BLEEDING: Ability.CONSTITUTION} if bleeds else {}, False, play)
    sides = 2 * max(proficiency_bonus(creature), 1)
    ordeal.die_on_failure(InjuryKind.BLEEDING, sides, "bleeding")
    acid = play.die(sides, "acid", creature.id) if alive and suffers(creature, InjuryKind.CORROSION) else 0
    ordeal.decisions.settle(ordeal.options)

    saves, ended = ordeal.judge()
    if blood := ordeal.face_if(ordeal.fails(InjuryKind.BLEEDING)):
        play.step("jad.injury-die", creature.id, injury=InjuryKind.BLEEDING, sides=sides, face=blood)
        if counts_hit_points(creature):
            lose_hit_points(creature, blood, play, ordeal.hit, DamageType.SLASHING)
    burn = None
    if acid and not is_dead(creature):
        play.step("jad.injury-die", creature.id, injury=InjuryKind.CORROSION, sides=sides, face=acid)
        burn = hurt(creature, [Blow(acid, DamageType.ACID)], play, hit=ordeal.hit)
    ended += pass_boundary(request, False, play)
    hazards = ordeal.endure()
    loosen_grapples([creature, *request.others], play)
    play.step("jad.turn-ends", creature.id)
    succession = advance(request)
    ended += _move_on(request, succession, play)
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
        choices=ordeal.decisions.still_open(),
    )


def _move_on(request: TurnEndRequest, succession: Succession, play: Play) -> list[Effect]:
    """Lets the time until the next turn pass. Returns the creature's own effects that end in it."""

    def expire(bearer: Creature) -> list[Effect]:
        ended = pass_over(bearer, succession.passed_over, play)
        return ended + (pass_round(bearer, request.initiative_dice, play) if succession.ends_round else [])

    if succession.ends_round:
        play.step("jad.round-ends")
    if succession.order != request.order:
        play.step("jad.order", order=succession.order)
    ended = expire(request.creature)
    for other in request.others:
        expire(other)
    return ended
