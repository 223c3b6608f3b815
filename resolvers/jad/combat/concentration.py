"""Keeping up a spell."""

from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import attempt
from resolvers.jad.combat.damage import concentration_dc
from resolvers.jad.creature.effects import end_concentration
from resolvers.jad.creature.influences import has
from resolvers.jad.creature.inspiration import Decisions
from resolvers.jad.creature.sways import Sway
from resolvers.play import Play
from schema.jad.checks.rolls import Circumstance
from schema.jad.combat.concentration import ConcentrationRequest, ConcentrationResult
from schema.jad.terms import Ability, Condition


@operation(
    example={
        "creature": {"id": "Cyril", "abilities": {"constitution": 14}, "concentrating": True},
        "damage": 25,
        "seed": "drak",
    }
)
def concentration(request: ConcentrationRequest, play: Play) -> ConcentrationResult:
    """Rolls the Constitution save that keeps a spell up: at half the damage taken, and at least DC 10."""
    creature = request.creature
    test = d20.save_test(creature, Ability.CONSTITUTION, "concentration", request)
    test.circumstances.add(Circumstance.CONCENTRATION)
    if request.damage:
        test.circumstances.add(Circumstance.HIT_WHILE_CONCENTRATING)
    if creature and has(creature, Condition.INCAPACITATED):
        test.sways.append((Sway.FAILURE, Condition.INCAPACITATED))
    decisions = Decisions(request.choices, play)
    dc = concentration_dc(request.damage or 0) if request.dc is None else request.dc
    outcome = attempt(test, dc, play, decisions)
    if creature and not outcome.success:
        end_concentration(creature, play)
    return ConcentrationResult(**vars(outcome), creature=creature, choices=decisions.still_open())
