"""Moving in a turn: a move, standing up, dropping prone and dashing.

Each `require_...` makes the refusals of its rule and changes nothing.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.attacks.requirements import provokes
from resolvers.jad.combat.turns.action_budget import ActionBudget
from resolvers.jad.combat.turns.actions import take_action
from resolvers.jad.creature.actions import comes_from, sees
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import add_condition, effects_of, end_effects, remove_condition
from resolvers.jad.creature.injuries import InjuryRule
from resolvers.jad.movement.leg_injuries import (
    LONGEST_SAFE_MOVE,
    injury_on_dash,
    injury_on_move,
    roll_leg_save,
)
from resolvers.jad.movement.mobility import MovePrice, can_stand, larger_by, require_mobile, standing_cost
from schema.jad.checks.rolls import Outcome
from schema.jad.combat.turns.plans import PlannedMove, TurnSpending
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.movement.stretches import Gait
from schema.jad.terms import ActionKind, Condition
from schema.refusals import Refusal

SIZES_TO_PASS = 2
MAX_DASHES = 100


class MoveOutcome(NamedTuple):
    saves: Sequence[Outcome] = ()
    """Those that an injured leg demanded."""
    provoked_ids: Sequence[str] = ()
    """The foes who get an opportunity attack."""

    @property
    def stopped(self) -> bool:
        """Whether a save failed, so that the creature got nowhere."""
        return not all(save.success for save in self.saves)


def require_move(budget: ActionBudget, path: PlannedMove, foe_id: str | None = None) -> MovePrice:
    """Returns the price of a move that is allowed. `foe_id` is whom it approaches or passes through."""
    _require_way(budget.creature, path, foe_id)
    price = budget.mobility.price(path, crowded=path.through is not None, dragging=path.dragging)
    budget.require_movement(path.distance * price.per_sah, price.gait)
    return price


def move(
    budget: ActionBudget,
    path: PlannedMove,
    context: RuleContext,
    foe_id: str | None = None,
    lured_ids: Collection[str | None] = (),
) -> MoveOutcome:
    """Pays for a move and rolls any save that it takes. `lured_ids` get no opportunity attack."""
    creature, cost = budget.creature, path.distance * require_move(budget, path, foe_id).per_sah
    budget.spent.movement += cost
    context.step("jad.move-cost", creature.id, distance=path.distance, cost=cost)
    saves = _save_for_move(budget, path, context)
    if MoveOutcome(saves).stopped:
        budget.spent.limped = 0
        add_condition(creature, Condition.PRONE, context)
        return MoveOutcome(saves)
    foes = []
    if path.leaves_ids and not budget.spent.disengaged and sees(None, creature):
        foes = [foe for foe in path.leaves_ids if provokes(creature, foe) and foe not in lured_ids]
    if foes:
        context.step("jad.provokes", creature.id, foes=foes)
    return MoveOutcome(saves, foes)


def require_stand_up(budget: ActionBudget) -> int:
    """Returns the cost of standing up, if that is allowed."""
    walking_speed = budget.mobility.speed(Gait.WALK)
    if not can_stand(budget.creature, walking_speed):
        raise Refusal("jad.cannot-stand", budget.creature)
    budget.require_movement(cost := standing_cost(walking_speed))
    return cost


def pay_to_stand_up(budget: ActionBudget, context: RuleContext) -> None:
    """Spends the movement alone, for standing that a foe may yet prevent."""
    cost = require_stand_up(budget)
    budget.spent.movement += cost
    context.step("jad.standing-up", budget.creature.id, cost=cost)


def stand_up(budget: ActionBudget, context: RuleContext) -> None:
    pay_to_stand_up(budget, context)
    remove_condition(budget.creature, Condition.PRONE, context)


def require_drop_prone(budget: ActionBudget) -> None:
    if not budget.own_turn:
        budget.require(ActionKind.REACTION)
    elif has(budget.creature, EffectKind.SURPRISED):
        require_mobile(budget.creature)


def drop_prone(budget: ActionBudget, context: RuleContext) -> None:
    """Lays the creature down, which is free in its own turn and a reaction outside it."""
    require_drop_prone(budget)
    if not budget.own_turn:
        take_action(budget, context, ActionKind.REACTION)
    add_condition(budget.creature, Condition.PRONE, context)


def require_dash(budget: ActionBudget) -> None:
    if not effects_of(budget.creature, EffectKind.FREE_DASH):
        budget.require(ActionKind.ACTION)


def dash(budget: ActionBudget, context: RuleContext, using: ActionKind = ActionKind.ACTION) -> MoveOutcome:
    """Adds the creature's speed to its movement once more. A dash won by breaking away is free."""
    if not end_effects(budget.creature, lambda effect: effect.kind is EffectKind.FREE_DASH, context):
        take_action(budget, context, using)
    return start_running(budget, context)


def readied_dash(
    budget: ActionBudget, path: PlannedMove, context: RuleContext, foe_id: str | None = None
) -> MoveOutcome:
    """Makes one move as a reaction, whatever the creature's own turn has used or declared."""
    run = budget_for_one_move(budget)
    require_move(run, path, foe_id)
    take_action(budget, context, ActionKind.REACTION)
    if (started := start_running(run, context)).stopped:
        return started
    moved = move(run, path, context, foe_id)
    return MoveOutcome([*started.saves, *moved.saves], moved.provoked_ids)


def budget_for_one_move(budget: ActionBudget) -> ActionBudget:
    return ActionBudget(budget.creature, TurnSpending(), load=budget.load)


def start_running(budget: ActionBudget, context: RuleContext) -> MoveOutcome:
    """Counts a dash, unless an injured leg fails its save."""
    injury, spent = injury_on_dash(budget.creature), budget.spent
    outcome = MoveOutcome([_leg_save(budget.creature, injury, context)] if injury else [])
    if not outcome.stopped:
        spent.dashes, spent.limped = min(spent.dashes + 1, MAX_DASHES), 0
    return outcome


def _require_way(creature: Creature, path: PlannedMove, foe_id: str | None) -> None:
    """Refuses a move that fear or another creature bars."""
    if comes_from(creature, Condition.FRIGHTENED, foe_id):
        raise Refusal("jad.cannot-approach")
    if path.ends_on_creature:
        raise Refusal("jad.space-taken")
    if path.through and abs(larger_by(path.through, creature.size)) < SIZES_TO_PASS:
        # A lure leaves the same effect as slipping past, but opens no way through.
        lures = comes_from(creature, EffectKind.LURING, foe_id)
        if lures or not comes_from(creature, EffectKind.SLIPPED_PAST, foe_id):
            raise Refusal("jad.foe-in-the-way")


def _save_for_move(budget: ActionBudget, path: PlannedMove, context: RuleContext) -> list[Outcome]:
    """Rolls an injured leg's one save for a move, however it is split. A dash or a fall starts a new move."""
    spent, injury, dashing = budget.spent, injury_on_move(budget.creature), bool(budget.spent.dashes)
    if injury is None or (path.supported and not dashing) or spent.limped > LONGEST_SAFE_MOVE:
        return []
    spent.limped += path.distance
    return [_leg_save(budget.creature, injury, context, dashing)] if spent.limped > LONGEST_SAFE_MOVE else []


def _leg_save(
    creature: Creature, injury: InjuryRule, context: RuleContext, disadvantage: bool = False
) -> Outcome:
    """Rolls the save and settles it at once. A failure stops the plan, so a reroll moves no later die."""
    save = roll_leg_save(creature, injury, context, disadvantage)
    context.choices.settle()
    return save.judge(context)
