"""Holding one's breath, and running out of it."""

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.damage.dying import go_down
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.effects import effects_of, end_effects, upsert_effect
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.hardship.suffocation import Breath, BreathRule, SuffocationRequest, SuffocationResult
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
    _note_ignored_fields(request, already_out, context)
    if already_out:
        breath = Breath(held_rounds=0, choking_rounds=0)
    else:
        rule = None if request.without_warning else request.rule
        breath = request.breath or _take_breath(creature, rule, request.multiplier, context)
    breath.held_rounds = max(breath.held_rounds - request.exertions, 0)
    # It drops only as the next round starts, so air that comes in its very last round is in time.
    in_time = request.breathes and request.rounds <= breath.held_rounds + breath.choking_rounds
    left = _pass_rounds(breath, request.rounds)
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
    if already_out or request.breath or request.rounds or request.exertions:
        context.step("jad.air-left", creature.id, air=_describe(breath, context))
    return SuffocationResult(rounds_left=left, dropped=dropped, breath=breath, creature=creature)


def _take_breath(
    creature: Creature, rule: BreathRule | None, multiplier: int, context: RuleContext
) -> Breath:
    """Works out how long a creature lasts without air. With no rule, it had no chance to breathe in."""
    modifier, held = ability_modifier(creature, Ability.CONSTITUTION), 0
    if rule is BreathRule.MINUTES:
        held = max((1 + modifier) * ROUNDS_IN_MINUTE, SHORTEST_BREATH)
    elif rule is BreathRule.ROLLED:
        held = max((context.die(6, "breath", creature.id) + modifier) * multiplier, SHORTEST_BREATH)
    breath = Breath(held_rounds=held, choking_rounds=max(modifier, 1))
    context.step("jad.last-breath", creature.id, air=_describe(breath, context))
    return breath


def _pass_rounds(breath: Breath, rounds: int) -> int:
    """Uses up the held breath and then the rounds of choking, and returns how many are left in all."""
    held = min(breath.held_rounds, rounds)
    breath.held_rounds -= held
    breath.choking_rounds = max(breath.choking_rounds - (rounds - held), 0)
    return breath.held_rounds + breath.choking_rounds


def _describe(breath: Breath, context: RuleContext) -> str:
    held, choking = breath.held_rounds, breath.choking_rounds
    rule = "jad.breath-held" if held else "jad.breath-choking" if choking else "jad.breath-gone"
    return context.text(rule, held=held, choking=choking)


def _note_ignored_fields(request: SuffocationRequest, already_out: bool, context: RuleContext) -> None:
    if already_out or request.breath:
        unused = ["without_warning", "rule", "multiplier"]
        note_ignored(request, unused, "jad.ignored-because-no-new-breath", context)
    elif request.without_warning:
        note_ignored(
            request, ["rule", "multiplier", "exertions"], "jad.ignored-because-no-new-breath", context
        )
    elif request.rule is BreathRule.MINUTES:
        note_ignored(request, ["multiplier"], "jad.ignored-because-breath-in-minutes", context)
