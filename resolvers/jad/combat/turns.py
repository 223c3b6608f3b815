"""What happens as a turn starts and as it ends. All its dice are thrown before any choice or consequence."""

from resolvers.declarations import operation
from resolvers.jad.combat.conditions import readiness
from resolvers.jad.combat.damage import counts_hit_points, hurt, lose_hit_points
from resolvers.jad.combat.damage_dice import Blow
from resolvers.jad.combat.durations import advance, pass_boundary, pass_round
from resolvers.jad.combat.ordeals import Ordeal
from resolvers.jad.combat.survival import make_death_save
from resolvers.jad.creature.abilities import proficiency_bonus
from resolvers.jad.creature.effects import add_effect, loosen_grapples
from resolvers.jad.creature.influences import has
from resolvers.jad.creature.injuries import WOUNDS, suffers, wounds
from resolvers.jad.creature.inspiration import Option, defy_for_the_turn
from resolvers.jad.creature.recovery import heal_injuries
from resolvers.jad.creature.vitality import is_dead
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
    ended = pass_boundary(request, True, play)
    loosen_grapples([creature, *request.others], play)
    fresh = {injury.kind for injury in creature.injuries if injury.fresh}
    awake = not is_dead(creature) and not has(creature, Condition.UNCONSCIOUS)
    due = {
        row.code: row.turn_save
        for row in wounds(creature)
        if row.turn_save and awake and row.code not in fresh
    }
    ordeal = Ordeal(request, due, True, play)
    dying = creature.status is Status.DYING and not is_dead(creature)
    death = make_death_save(creature, request.death_save or DeathSaveOptions(), play) if dying else None
    face = play.die(10, "confusion", creature.id) if ordeal.fails(InjuryKind.CONFUSION) else None

    def options() -> list[Option]:
        found = (death.options(play) if death else []) + ordeal.options()
        if wounds(creature) and creature.status is Status.CONSCIOUS:
            found.append(
                Option(
                    RollChoiceKind.DEFY_INJURIES,
                    creature.id,
                    creature,
                    lambda: defy_for_the_turn(creature, play),
                )
            )
        return found

    ordeal.decisions.settle(options)
    saves = ordeal.judge(ended)
    confused = face and ordeal.fails(InjuryKind.CONFUSION) and suffers(creature, InjuryKind.CONFUSION)
    confusion = _CONFUSION[face - 1] if face and confused else None
    _bear_injuries(creature, saves, confusion, play)
    death_save = death.apply(play) if death else None
    hazards = ordeal.endure()
    play.step("jad.turn-starts", creature.id)
    return TurnStartResult(
        **vars(readiness(creature)),
        ended=ended,
        saves=saves,
        hazards=hazards,
        death_save=death_save,
        confusion=confusion,
        creature=creature,
        others=request.others,
        choices=ordeal.decisions.still_open(),
    )


def _bear_injuries(
    creature: Creature, saves: list[TurnSave], confusion: ConfusedBehavior | None, play: Play
) -> None:
    for injury in creature.injuries:
        injury.fresh = False
    passed = {
        save.injury for save in saves if save.injury and save.success and WOUNDS[save.injury].ends_on_success
    }
    heal_injuries(creature, lambda injury: injury.kind in passed, play)
    sources = {injury.kind: injury.source_id for injury in creature.injuries}
    if confusion:
        play.step("jad.confusion", creature.id, behavior=confusion)
    for save in saves:
        if save.injury and not save.success and suffers(creature, save.injury):
            more = _CONFUSED_INTO[confusion] if confusion and save.injury is InjuryKind.CONFUSION else ()
            for code in WOUNDS[save.injury].on_failure + more:
                kind, condition = (
                    (code, None) if isinstance(code, EffectKind) else (EffectKind.CONDITION, code)
                )
                effect = Effect(kind=kind, condition=condition, until=Until.OWN_TURN_START, from_injury=True)
                effect.source_id = sources[save.injury]
                add_effect(creature, effect, play)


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
    blood = play.die(sides, "bleeding", creature.id) if ordeal.fails(InjuryKind.BLEEDING) else 0
    acid = play.die(sides, "acid", creature.id) if alive and suffers(creature, InjuryKind.CORROSION) else 0
    ordeal.decisions.settle(ordeal.options)

    ended: list[Effect] = []
    saves = ordeal.judge(ended)
    blood = blood if ordeal.fails(InjuryKind.BLEEDING) else 0
    if blood and counts_hit_points(creature):
        lose_hit_points(creature, blood, play, hit=ordeal.hit)
    burn = (
        hurt(creature, [Blow(acid, DamageType.ACID)], play, hit=ordeal.hit)
        if acid and not is_dead(creature)
        else None
    )
    ended += pass_boundary(request, False, play)
    hazards = ordeal.endure()
    loosen_grapples([creature, *request.others], play)
    order, following, ends_round = advance(request)
    play.step("jad.turn-ends", creature.id)
    if ends_round:
        play.step("jad.round-ends")
        ended += pass_round(creature, request.initiative_dice, play)
        for other in request.others:
            pass_round(other, request.initiative_dice, play)
    return TurnEndResult(
        ended=ended,
        saves=saves,
        hazards=hazards,
        damage_dealt=blood + (burn.damage_dealt if burn else 0),
        concentration_dc=burn.concentration_dc if burn else None,
        order=order,
        next_id=following,
        ends_round=ends_round,
        creature=creature,
        others=request.others,
        choices=ordeal.decisions.still_open(),
    )
