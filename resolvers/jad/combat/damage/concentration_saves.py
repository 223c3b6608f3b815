"""The save that keeps a spell up. `creature/lapsed_effects.py` ends what the spell did to others."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.combat.damage.hit_points import concentration_dc
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import end_concentration
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.combat.damage.concentration_saves import ConcentrationRequest, ConcentrationResult
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Circumstance, Condition


@operation(
    example={
        "creature": {"id": "Cyril", "abilities": {"constitution": 14}, "concentrating": True},
        "damage": 25,
        "seed": "drak",
    }
)
def concentration(request: ConcentrationRequest, context: RuleContext) -> ConcentrationResult:
    """Rolls the Constitution save that keeps a spell up: at half the damage taken, and at least DC 10."""
    dc = concentration_dc(request.damage or 0) if request.dc is None else request.dc
    if request.creature is None:
        note_ignored(request, ["circumstances"], "jad.ignored-because-no-creature", context)
    if request.dc is not None and not (
        request.creature and (request.creature.injuries or request.creature.effects)
    ):
        note_ignored(request, ["damage"], "jad.ignored-because-dc-replaces-damage", context)
    outcome = keep_concentration(request.creature, dc, context, request, after_damage=bool(request.damage))
    return ConcentrationResult(**outcome.outcome_fields(), creature=request.creature)


def keep_concentration(
    creature: Creature | None,
    dc: int,
    context: RuleContext,
    options: RollOptions | None = None,
    *,
    after_damage: bool,
) -> Outcome:
    """Rolls the save, and ends the concentration if it fails."""
    test = d20.save_test(creature, Ability.CONSTITUTION, "concentration", options)
    test.circumstances.add(Circumstance.CONCENTRATION)
    if after_damage:
        test.circumstances.add(Circumstance.HIT_WHILE_CONCENTRATING)
    if creature and has(creature, Condition.INCAPACITATED):
        test.roll_effects.append((RollEffect.FAILURE, Condition.INCAPACITATED))
    outcome = roll_with_choices(test, dc, context)
    if creature and not outcome.success:
        end_concentration(creature, context)
    return outcome
