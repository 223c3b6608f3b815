"""What an action takes: its part of the round, a resource, and a spell slot."""

from collections.abc import Sequence
from dataclasses import replace

from resolvers.jad.combat.maneuvers.table import ManeuverCost
from resolvers.jad.combat.turns.action_budget import OTHER_ACTION, ActionBudget
from resolvers.jad.combat.turns.actions import count_spell, require_bonus_spell_rule, require_cast
from resolvers.jad.combat.turns.attack_costs import (
    PlannedAttack,
    require_attack,
    require_second_weapon,
    spend_attack,
)
from resolvers.jad.creature.actions import is_alert, require_able, spend_reaction
from resolvers.jad.creature.limited_uses import require_uses, resource_named, spend_resource
from resolvers.jad.creature.spell_slots import require_slot, slot_levels, spend_slot
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.encounters.actions.uses import Use
from resolvers.jad.encounters.fight.action_index import is_aura, is_harmful, is_weapon_attack
from resolvers.jad.encounters.fight.fight import Fight, id_of
from schema.jad.actions import BETWEEN_TURNS, MAX_ATTACKS, Action, ActionCost, Trigger
from schema.jad.combat.turns.initiative import DeclaredAction
from schema.jad.creature import Creature
from schema.jad.encounters.combatants import MAX_ACTION_USES, MAX_EXTRA_ACTIONS, ActionUse, EncounterCombatant
from schema.jad.encounters.moves import Move
from schema.jad.terms import ActionKind, Maneuver
from schema.jad.weapons import AttackKind, WeaponProperty
from schema.refusals import Refusal, allowed


def _lowest_slot(action: Action) -> int:
    """The level of slot that it needs. It is 0 for a cantrip, and for a spell that a resource pays for."""
    return action.spell.level if action.spell and action.resource_id is None else 0


def slots_for(creature: Creature, action: Action) -> Sequence[int | None]:
    """The slots that the action could be used with; `[None]` if it takes none."""
    lowest = _lowest_slot(action)
    return slot_levels(creature, lowest) if lowest else [None]


def use_at_slot(
    fight: Fight, actor: EncounterCombatant, action: Action, move: Move, asked: int | None
) -> Use:
    """The use of an action at the slot that is asked for, or else at the lowest that is left."""
    slot = None
    if lowest := _lowest_slot(action):
        slot = asked or next(iter(slot_levels(actor.creature, lowest)), lowest)
        if slot < lowest:
            raise Refusal("jad.slot-too-low", level=lowest)
    return Use(fight, actor, action, move, slot)


def declared_as(action: Action) -> tuple[DeclaredAction, ...]:
    """The declarations that allow it under initiative dice."""
    if action.spell:
        return (DeclaredAction.SPELL,)
    planned = planned_attack(action)
    strikes = action.attack or (action.maneuver and planned.cost is ManeuverCost.ONE_ATTACK)
    return planned.declared_as if strikes else OTHER_ACTION


def require_resources(use: Use) -> None:
    """Refuses an action whose resource or slot is spent, or that this turn does not allow or allow again."""
    action, creature = use.action, use.actor.creature
    if action.resource_id:
        require_uses(resource_named(creature, action.resource_id), action.resource_cost)
    if use.slot_level:
        require_slot(creature, use.slot_level)
    if _is_once_a_turn(action) and use.key in use.fight.state.used_this_turn:
        raise Refusal("jad.once-per-turn", action=use.name)
    if action.after_action_id:
        earlier = use.fight.actions_of(use.actor).by_id[action.after_action_id]
        if ActionUse(actor_id=id_of(use.actor), action_id=earlier.id) not in use.fight.state.used_this_turn:
            raise Refusal("jad.only-after-action", action=use.name, earlier=earlier.name)
    if use.actor.extra_actions + action.extra_actions > MAX_EXTRA_ACTIONS:
        raise Refusal("jad.too-many-actions", limit=MAX_EXTRA_ACTIONS)


def spend_resources(use: Use) -> None:
    """Spends the action's resource and slot, and notes its use if the rest of the turn depends on that."""
    action, creature, fight = use.action, use.actor.creature, use.fight
    if action.resource_id:
        spend_resource(
            creature, resource_named(creature, action.resource_id), action.resource_cost, fight.context
        )
    if use.slot_level:
        spend_slot(creature, use.slot_level, fight.context)
    if _is_once_a_turn(action) or action.id in fight.actions_of(use.actor).followed_ids:
        if len(fight.state.used_this_turn) >= MAX_ACTION_USES:
            raise Refusal("jad.list-full", fight.state, "used_this_turn", limit=MAX_ACTION_USES)
        fight.state.used_this_turn.append(use.key)


def _is_once_a_turn(action: Action) -> bool:
    return action.once_per_turn or (action.cost is ActionCost.FREE and not action.trigger)


def require_turn_cost(use: Use) -> None:
    """Refuses an action that the round has no room for."""
    action, using, budget = use.action, use.paid_with, use.budget
    if using is None:
        _require_free_action(use, budget)
    elif use.move.second_weapon:
        if not (is_light(action) and is_weapon_attack(action)):
            raise Refusal("jad.second-weapon-not-light", use.move, "second_weapon")
        require_second_weapon(budget, planned_attack(action))
    elif using is ActionKind.ACTION and _counts_as_attack(use, budget):
        require_attack(budget_for_attack(budget, use.fight, use.actor, action.id), planned_attack(action))
        if action.spell:
            require_bonus_spell_rule(budget, action.spell.level, using)
    elif action.spell:
        require_cast(budget, action.spell.level, using)
    else:
        budget.require(using, declared_as(action))


def spend_turn_cost(use: Use) -> None:
    """Spends the part of the round that `require_turn_cost` has found room for."""
    action, using, actor, fight = use.action, use.paid_with, use.actor, use.fight
    if using is None:
        return
    budget = use.budget
    if using is ActionKind.ACTION and _counts_as_attack(use, budget):
        spend_one_attack(budget, fight, actor, action)
    else:
        budget.spend(using)
    if using is ActionKind.REACTION:
        spend_reaction(actor.creature, fight.context)
    if action.spell:
        count_spell(budget, action.spell.level, using)


def _require_free_action(use: Use, budget: ActionBudget) -> None:
    """What takes no action still takes a creature that could act, unless it sets itself off."""
    if use.action.trigger is Trigger.DIES or _harms_on_contact(use.action):
        return
    creature, between_turns = use.actor.creature, use.action.trigger in BETWEEN_TURNS
    require_alive(creature)
    if not (use.action.trigger or budget.own_turn):
        raise Refusal("jad.not-own-turn")
    passive = (use.action.automatic and not between_turns) or is_aura(use.action)
    if not passive and not is_alert(creature):
        require_able(creature, ActionKind.ACTION)


def _harms_on_contact(action: Action) -> bool:
    """Whether it harms whoever deals its owner a blow, even the last one, as a burning body does."""
    return action.trigger is Trigger.DAMAGED and action.automatic and is_harmful(action) and not action.attack


def _counts_as_attack(use: Use, budget: ActionBudget) -> bool:
    """Whether it is paid for as one of an action's attacks. Only a weapon's is if no attack was declared."""
    action = use.action
    return is_weapon_attack(action) or (
        use.fight.actions_of(use.actor).room_after([action.id]) is not None
        and allowed(budget.require_declared, ActionKind.ACTION, planned_attack(action).declared_as)
    )


def planned_attack(action: Action) -> PlannedAttack:
    """The action as the budget of a turn sees it."""
    if maneuver := action.maneuver:
        return PlannedAttack(None if maneuver is Maneuver.DISARM else AttackKind.UNARMED, maneuver=maneuver)
    return PlannedAttack(action.attack.kind, action.attack.weapon) if action.attack else PlannedAttack()


def is_light(action: Action) -> bool:
    """Whether it is an attack that counts for fighting with two weapons."""
    weapon = action.attack.weapon if action.attack else None
    return (
        weapon is not None and WeaponProperty.LIGHT in weapon.properties and planned_attack(action).is_light
    )


def continues_action(fight: Fight, actor: EncounterCombatant, action_id: str) -> bool:
    """Whether a multiattack holds this attack together with those of the action under way."""
    made = actor.attacks_made
    if not actor.spent.attacks_left or len(made) >= MAX_ATTACKS:
        return False
    return fight.actions_of(actor).room_after([*made, action_id]) is not None


def budget_for_attack(
    budget: ActionBudget, fight: Fight, actor: EncounterCombatant, action_id: str
) -> ActionBudget:
    """The actor's budget for a check alone: it has no attacks left unless this one is among them."""
    if actor.spent.attacks_left and not continues_action(fight, actor, action_id):
        return replace(budget, spent=replace(actor.spent, attacks_left=0))
    return budget


def spend_one_attack(budget: ActionBudget, fight: Fight, actor: EncounterCombatant, action: Action) -> None:
    """Spends one attack, and keeps count of what the creature's multiattacks have room for."""
    spent = actor.spent
    if not continues_action(fight, actor, action.id):
        spent.attacks_left = 0
    actions, had_light = spent.actions, spent.light_weapon
    spend_attack(budget, planned_attack(action))
    actor.attacks_made = [action.id] if spent.actions > actions else [*actor.attacks_made, action.id]
    spent.attacks_left = fight.actions_of(actor).room_after(actor.attacks_made) or 0
    spent.light_weapon = had_light or is_light(action)
