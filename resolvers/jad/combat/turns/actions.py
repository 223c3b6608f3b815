"""Casting, readying, using an object and any other action, as far as the turn cares.

Each `require_...` makes the refusals of its rule and changes nothing. A rule without a `context` changes only
the budget, so its caller puts a spent reaction on the creature.
"""

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.turns.action_budget import ANY_ACTION, ActionBudget
from resolvers.jad.creature.actions import spend_reaction
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import add_effect, begin_concentration, end_effects
from schema.jad.combat.turns.initiative import DeclaredAction
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import ActionKind
from schema.refusals import Refusal

ACTION, BONUS_ACTION, REACTION = ActionKind
_READIED = (EffectKind.READIED_ACTION, EffectKind.READIED_SPELL)


def take_action(budget: ActionBudget, context: RuleContext, using: ActionKind = ACTION) -> None:
    """Pays for an action that has no rule of its own here. `ActionBudget.require` makes its refusals."""
    budget.pay(using)
    if using is REACTION:
        spend_reaction(budget.creature, context)


def require_interact(budget: ActionBudget, using: ActionKind = ACTION) -> None:
    if not budget.interaction_left:
        budget.require(using)


def interact(budget: ActionBudget, using: ActionKind = ACTION) -> None:
    """Uses an object. The first in a turn is free, and any other takes an action."""
    if not budget.interaction_left:
        budget.pay(using)
    budget.spent.interacted = True


def require_bonus_spell_rule(budget: ActionBudget, level: int, using: ActionKind) -> None:
    """Refuses what a spell as a bonus action excludes in its turn: a reaction's spell, and a levelled one."""
    spent = budget.spent
    if (spent.bonus_spell and budget.own_turn and _bars_bonus_spell(level, using)) or (
        spent.bars_bonus_spell and using is BONUS_ACTION
    ):
        raise Refusal("jad.bonus-spell")


def _bars_bonus_spell(level: int, using: ActionKind) -> bool:
    return using is REACTION or (using is ACTION and level > 0)


def require_cast(budget: ActionBudget, level: int, using: ActionKind = ACTION) -> None:
    require_bonus_spell_rule(budget, level, using)
    budget.require(using, [DeclaredAction.SPELL])


def cast(budget: ActionBudget, level: int, using: ActionKind = ACTION) -> None:
    """Pays the action for a spell of this level, which is 0 for a cantrip. `spend_slot` takes the slot."""
    require_cast(budget, level, using)
    budget.spend(using)
    count_spell(budget, level, using)


def count_spell(budget: ActionBudget, level: int, using: ActionKind) -> None:
    """Notes a spell that has been paid for, for the rule of spells as bonus actions."""
    budget.spent.bars_bonus_spell |= _bars_bonus_spell(level, using)
    budget.spent.bonus_spell |= using is BONUS_ACTION


def require_ready(budget: ActionBudget, spell_level: int | None = None) -> None:
    if spell_level is None:
        budget.require(ACTION, ANY_ACTION)
    else:
        require_cast(budget, spell_level)


def ready(
    budget: ActionBudget, context: RuleContext, spell_level: int | None = None, spell: str | None = None
) -> None:
    """Spends the action on something to release later. A spell is cast now, and held by concentration."""
    if spell_level is None:
        budget.pay(ACTION, ANY_ACTION)
    else:
        cast(budget, spell_level)
        begin_concentration(budget.creature, spell, context)
    kind = EffectKind.READIED_ACTION if spell_level is None else EffectKind.READIED_SPELL
    add_effect(budget.creature, Effect(kind=kind, until=Until.OWN_TURN_START), context)


def holds_spell(creature: Creature) -> bool:
    """Whether what it has readied is a spell, and it has kept its concentration."""
    return creature.concentrating and has(creature, EffectKind.READIED_SPELL)


def require_readied(creature: Creature) -> None:
    if not (holds_spell(creature) or has(creature, EffectKind.READIED_ACTION)):
        raise Refusal("jad.nothing-readied")


def require_release(budget: ActionBudget) -> None:
    require_readied(budget.creature)
    budget.require(REACTION)


def release(
    budget: ActionBudget, context: RuleContext, *, concentration: bool = False, rolled_apart: bool = False
) -> None:
    """Spends the reaction on what was readied. With `concentration`, a spell goes on needing it.

    `rolled_apart` leaves the creature its reaction for the attack or maneuver that follows, which needs it.
    """
    require_release(budget)
    creature, was_spell = budget.creature, holds_spell(budget.creature)
    spell = creature.concentrating_on
    budget.spend(REACTION)
    if not rolled_apart:
        spend_reaction(creature, context)
    end_effects(creature, lambda effect: effect.kind in _READIED, context)
    if was_spell and concentration:
        begin_concentration(creature, spell, context)
