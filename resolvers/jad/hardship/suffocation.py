"""Holding one's breath, and running out of it."""

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.dying import go_down
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.effects import effects_of, end_effects, upsert_effect
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.operation import operation
from schema.jad.effects import Effect, EffectKind
from schema.jad.hardship.perils import Breath, BreathRule, SuffocationRequest, SuffocationResult
from schema.jad.terms import Ability, Status

ROUNDS_IN_MINUTE = 10
SHORTEST_BREATH = 5


@operation(
    example={
        "creature": {"id": "Bořek", "abilities": {"constitution": 14}, "maxHitPoints": 31},
        "rounds": 3,
        "seed": "drak",
    },
    followed_by=["suffocation", "death-save"],
)
def suffocation(request: SuffocationRequest, context: RuleContext) -> SuffocationResult:
    """Counts the rounds that a creature lasts without air, and drops it when they run out."""
    creature = request.creature
    require_alive(creature)
    already_out = bool(effects_of(creature, EffectKind.SUFFOCATING))
    if already_out:
        breath = Breath(held_rounds=0, choking_rounds=0)
    else:
        breath = request.breath or _last_breath(request, context)

    held = max(breath.held_rounds - request.exertions, 0)
    # It drops only as the next round starts, so air that comes in its very last round is in time.
    in_time = request.breathes and request.rounds <= held + breath.choking_rounds
    breath.held_rounds = max(held - request.rounds, 0)
    breath.choking_rounds = max(breath.choking_rounds - max(request.rounds - held, 0), 0)
    left = breath.held_rounds + breath.choking_rounds
    dropped = already_out or not (left or in_time)
    if dropped and not already_out:
        context.step("jad.out-of-air", creature.id)
        upsert_effect(creature, Effect(kind=EffectKind.SUFFOCATING))
        if creature.status is not Status.DYING:
            go_down(creature, context)
    if request.breathes:
        context.step("jad.breathes-again", creature.id)
        end_effects(creature, lambda effect: effect.kind is EffectKind.SUFFOCATING, context)
        return SuffocationResult(rounds_left=None, dropped=dropped, breath=None, creature=creature)
    context.step("jad.air-left", creature.id, held=breath.held_rounds, choking=breath.choking_rounds)
    return SuffocationResult(rounds_left=left, dropped=dropped, breath=breath, creature=creature)


def _last_breath(request: SuffocationRequest, context: RuleContext) -> Breath:
    creature = request.creature
    modifier = ability_modifier(creature, Ability.CONSTITUTION)
    if request.without_warning:
        held = 0
    elif request.rule is BreathRule.MINUTES:
        held = max((1 + modifier) * ROUNDS_IN_MINUTE, SHORTEST_BREATH)
    else:
        held = max((context.die(6, "breath", creature.id) + modifier) * request.multiplier, SHORTEST_BREATH)
    breath = Breath(held_rounds=held, choking_rounds=max(modifier, 1))
    context.step("jad.last-breath", creature.id, held=breath.held_rounds, choking=breath.choking_rounds)
    return breath
