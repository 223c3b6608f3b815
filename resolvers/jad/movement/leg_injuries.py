"""The Constitution save that an injured leg demands for moving or dashing."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, roll_and_offer
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.injuries import INJURY_DC, InjuryRule, injury_rules
from schema.jad.checks.rolls import RollOptions
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Condition

LONGEST_SAFE_MOVE = 1


def injury_on_move(creature: Creature) -> InjuryRule | None:
    """Returns the injury that makes a longer move a risk of falling, unless the creature lies already."""
    injury = next((row for row in injury_rules(creature) if row.move_save), None)
    return None if injury is None or has(creature, Condition.PRONE) else injury


def injury_on_dash(creature: Creature) -> InjuryRule | None:
    """Returns the injury that makes a dash depend on a save."""
    return next((row for row in injury_rules(creature) if row.dash_save), None)


def explain_leg_save(creature: Creature, injury: InjuryRule, context: RuleContext) -> None:
    context.step("jad.move-needs-save", creature.id, injury=injury.code, dc=INJURY_DC)


def roll_leg_save(
    creature: Creature, injury: InjuryRule, context: RuleContext, disadvantage: bool = False
) -> PendingRoll:
    """Rolls the save and offers its choices, which the caller settles."""
    explain_leg_save(creature, injury, context)
    test = d20.save_test(creature, Ability.CONSTITUTION, options=RollOptions(disadvantage=disadvantage))
    return roll_and_offer(test, INJURY_DC, context)
