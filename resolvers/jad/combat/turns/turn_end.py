"""What happens as a turn ends. All its dice are thrown before any choice or consequence."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.hit_points import apply_damage, counts_hit_points, lose_hit_points
from resolvers.jad.combat.damage.recurring_damage import apply_turn_effects
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.combat.damage.setting import PLAIN_SETTING, FightSetting
from resolvers.jad.combat.turns.durations import count_down_at_turn
from resolvers.jad.combat.turns.order import NextTurn, find_next_turn, pass_to_next_turn
from resolvers.jad.combat.turns.saves import MERCILESS, TurnSaves, may_owe_saves
from resolvers.jad.creature.abilities import proficiency_bonus
from resolvers.jad.creature.injuries import suffers
from resolvers.jad.creature.lapsed_effects import after_action
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.combat.damage.area import Peril, PerilOutcome
from schema.jad.combat.damage.hit_points import Harm
from schema.jad.combat.turns.boundaries import TurnEndRequest, TurnEndResult, TurnSave
from schema.jad.creature import Creature
from schema.jad.effects import Effect
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, DamageType, Status
from schema.refusals import Refusal


@dataclass(slots=True)
class EndedTurn:
    """What the end of a turn brought, as in `TurnEndResult`."""

    ended: list[Effect] = field(default_factory=list)
    saves: list[TurnSave] = field(default_factory=list)
    hazards: list[PerilOutcome] = field(default_factory=list)
    damage_dealt: int = 0
    concentration_dc: int | None = None

    def add_harm(self, harm: Harm) -> None:
        self.damage_dealt += harm.damage_dealt
        self.concentration_dc = max(self.concentration_dc or 0, harm.concentration_dc or 0) or None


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
    turn = end_turn(creature, others, context, FightSetting(initiative_dice=by_dice), request.hazards)
    if request.order and creature.id:
        note_ignored(request, ["ends_round"], "jad.ignored-because-order-is-given", context)
        next_turn = find_next_turn(request.order, creature.id, [creature, *others], by_dice)
    else:
        next_turn = NextTurn(request.ends_round)
    ended_since = pass_to_next_turn(next_turn, [creature, *others], context, by_dice)
    return TurnEndResult(
        ended=turn.ended + ended_since[0],
        saves=turn.saves,
        hazards=turn.hazards,
        damage_dealt=turn.damage_dealt,
        concentration_dc=turn.concentration_dc,
        order=list(next_turn.order),
        next_actor_id=next_turn.actor_id,
        ends_round=next_turn.ends_round,
        creature=creature,
        others=others,
    )


def end_turn(
    creature: Creature,
    others: Sequence[Creature],
    context: RuleContext,
    setting: FightSetting = PLAIN_SETTING,
    hazards: Sequence[Peril] = (),
) -> EndedTurn:
    """Rolls the saves that the creature owes as its turn ends, and ends what lasted until then.

    `others` is as for `start_turn`. `find_next_turn` and `pass_to_next_turn` lead on to the next turn.
    """
    turn = EndedTurn()
    rolls = _roll_at_end(turn, creature, hazards, context) if hazards or may_owe_saves(creature) else None
    for harm in apply_turn_effects(creature, True, setting, context) if creature.effects else ():
        turn.add_harm(harm)
    turn.ended += count_down_at_turn(creature, others, context, setting.initiative_dice, start=False)
    if rolls:
        turn.hazards = rolls.apply_hazards()
    after_action([creature, *others], context)
    context.step("jad.turn-ends", creature.id)
    return turn


def _roll_at_end(
    turn: EndedTurn, creature: Creature, hazards: Sequence[Peril], context: RuleContext
) -> TurnSaves:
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

    turn.saves, turn.ended = rolls.judge()
    if rolls.fails(InjuryKind.BLEEDING):
        turn.damage_dealt = damage = bleeding_die.value
        context.step("jad.injury-die", creature.id, injury=InjuryKind.BLEEDING, sides=sides, face=damage)
        if counts_hit_points(creature):
            lose_hit_points(creature, damage, context, MERCILESS, DamageType.SLASHING)
    else:
        bleeding_die.discard()
    if acid and not is_dead(creature):
        context.step("jad.injury-die", creature.id, injury=InjuryKind.CORROSION, sides=sides, face=acid)
        turn.add_harm(apply_damage(creature, [RolledDamage(acid, DamageType.ACID)], context, hit=MERCILESS))
    return rolls
