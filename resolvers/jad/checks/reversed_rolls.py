"""The variant in which the other side rolls: a defender against an attack, or an attacker against a save."""

from dataclasses import replace

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.checks.roll_sources import describe_sources
from resolvers.jad.creature.condition_rules import without_injuries
from resolvers.jad.creature.roll_modifiers import RollEffect
from schema.jad.checks.rolls import InspirationUse, RollOptions
from schema.jad.creature import Creature
from schema.jad.terms import RollKind

# The roller's bonus becomes a DC, and the DC a bonus, with the same odds.
BONUS_TO_DC = 12
DC_TO_BONUS = -10
_OPPOSITE = {RollEffect.ADVANTAGE: RollEffect.DISADVANTAGE, RollEffect.DISADVANTAGE: RollEffect.ADVANTAGE}


def reverse_roll(
    test: d20.D20Test,
    dc: int,
    roller: Creature | None,
    uses: list[InspirationUse],
    purpose: str,
    context: RuleContext,
) -> PendingRoll | None:
    """Has the other side roll in place of a test, with the same odds. None if the test fails by itself."""
    defiant = without_injuries(roller) if roller and InspirationUse.ADVANTAGE in uses else None
    sources = d20.roll_effects_on(replace(test, opponent=defiant) if defiant else test)
    if RollEffect.FAILURE in sources:
        return None
    d20.note_critical(test, sources, context)
    options = RollOptions(modifier=dc + DC_TO_BONUS, inspiration=uses)
    reverse = d20.D20Test(RollKind.CHECK, purpose, options, actor=roller.id if roller else None, payer=roller)
    reverse.roll_effects = [
        (_OPPOSITE[effect], source)
        for effect in _OPPOSITE
        for source in describe_sources(sources.get(effect, []), context, reverse=True)
    ]
    roll, theirs = PendingRoll.make(reverse, context), d20.bonus_of(test, context, rolled=True)
    roll.dc = theirs + BONUS_TO_DC
    context.step(
        "jad.turned-round", reverse.actor, dc=dc, bonus=options.modifier, theirs=theirs, needed=roll.dc
    )
    return roll
