"""The steps of a plan that move a creature, and the saves that a hurt leg demands for them."""

from dataclasses import replace

from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.requirements import provokes
from resolvers.jad.combat.turns.action_budget import ActionBudget, require_mobile
from resolvers.jad.creature.actions import comes_from, sees, spend_reaction
from resolvers.jad.creature.effects import add_condition, end_effects, remove_condition
from resolvers.jad.creature.injuries import INJURY_DC, InjuryRule, injury_rules
from resolvers.jad.creature.status_rules import has
from schema.jad.checks.rolls import RollOptions
from schema.jad.combat.plans import PlannedMove, PlanStep, TurnSpending
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.terms import Ability, ActionKind, Condition, Size, Status
from schema.refusals import Refusal, needed

SIZES_TO_PASS = 2
MAX_DASHES = 100
LONGEST_SAFE_LIMP = 1


def larger_by(size: Size, creature: Creature) -> int:
    return list(Size).index(size) - list(Size).index(creature.size)


def limp_of(creature: Creature) -> InjuryRule | None:
    """The injury that makes a longer move a risk of falling, unless it lies already."""
    wound = next((row for row in injury_rules(creature) if row.move_save), None)
    return None if has(creature, Condition.PRONE) else wound


def move(economy: ActionBudget, step: PlanStep) -> None:
    creature, path = economy.creature, needed(step.move, step, "move")
    _require_way(creature, path, step.target_id)
    cost = _cost(creature, path)
    economy.use_movement(cost)
    economy.context.step("jad.move-cost", creature.id, distance=path.distance, cost=cost)
    if _stumbles(economy, path):
        add_condition(creature, Condition.PRONE, economy.context)
    elif foes := _provoked(economy, path):
        economy.provoked += foes
        economy.context.step("jad.provokes", creature.id, foes=foes)


def require_able_to_stand(creature: Creature, speed: int) -> None:
    """A failed death save keeps down one that fights on with its last strength."""
    kept_down = creature.status is Status.DYING and creature.death_save_failures
    if not has(creature, Condition.PRONE) or not speed or kept_down:
        raise Refusal("jad.cannot-stand", creature)


def rise(economy: ActionBudget, step: PlanStep) -> None:
    """Pays for standing up, which a foe may yet prevent."""
    require_able_to_stand(economy.creature, economy.speed)
    economy.use_movement(economy.speed // 2)
    economy.context.step("jad.standing-up", economy.creature.id, cost=economy.speed // 2)


def stand_up(economy: ActionBudget, step: PlanStep) -> None:
    rise(economy, step)
    remove_condition(economy.creature, Condition.PRONE, economy.context)


def drop_prone(economy: ActionBudget, step: PlanStep) -> None:
    creature = economy.creature
    if not economy.request.own_turn:
        economy.pay(ActionKind.REACTION)
        spend_reaction(creature, economy.context)
    elif has(creature, EffectKind.SURPRISED):
        require_mobile(creature)
    add_condition(creature, Condition.PRONE, economy.context)


def dash(economy: ActionBudget, step: PlanStep) -> None:
    creature, spent = economy.creature, economy.spent
    if not end_effects(creature, lambda effect: effect.kind is EffectKind.FREE_DASH, economy.context):
        economy.pay(step.using)
        if step.using is ActionKind.REACTION:
            spend_reaction(creature, economy.context)
    wound = next((row for row in injury_rules(creature) if row.dash_save), None)
    if wound is None or _withstands(economy, wound, disadvantage=False):
        spent.dashes, spent.limped = min(spent.dashes + 1, MAX_DASHES), 0


def readied_dash(economy: ActionBudget, step: PlanStep, path: PlannedMove) -> None:
    """One move at its speed, whatever its own turn has used or declared."""
    _require_way(economy.creature, path, step.target_id)
    require_mobile(economy.creature)
    if (cost := _cost(economy.creature, path)) > economy.speed:
        raise Refusal("jad.too-little-movement", cost=cost, left=economy.speed)
    spent = TurnSpending(movement=economy.speed, reaction=economy.spent.reaction)
    apart = replace(economy, request=replace(economy.request, own_turn=True, declaration=None, spent=spent))
    dash(apart, step)
    if not apart.stopped:
        move(apart, step)
    economy.spent.reaction, economy.stopped = spent.reaction, apart.stopped


def _cost(creature: Creature, path: PlannedMove) -> int:
    difficult = path.difficult or path.through is not None or has(creature, EffectKind.CLINGING)
    rate = 1 + difficult + has(creature, Condition.PRONE)
    if path.dragging and larger_by(path.dragging, creature) > -SIZES_TO_PASS:
        rate *= 2
    return path.distance * rate


def _require_way(creature: Creature, path: PlannedMove, foe: str | None) -> None:
    if comes_from(creature, Condition.FRIGHTENED, foe):
        raise Refusal("jad.cannot-approach")
    if path.ends_on_creature:
        raise Refusal("jad.space-taken")
    # A lure spares its retreat the opportunity attack too, but opens no way through.
    forced = comes_from(creature, EffectKind.SLIPPED_PAST, foe) and not comes_from(
        creature, EffectKind.LURING, foe
    )
    if path.through and abs(larger_by(path.through, creature)) < SIZES_TO_PASS and not forced:
        raise Refusal("jad.foe-in-the-way")


def _provoked(economy: ActionBudget, path: PlannedMove) -> list[str]:
    if economy.spent.disengaged or not sees(None, economy.creature):
        return []
    return [foe for foe in path.leaves_ids if provokes(economy.creature, foe) and foe not in economy.lured]


def _stumbles(economy: ActionBudget, path: PlannedMove) -> bool:
    """One save for a move, however it is split into steps. A dash or a fall starts a new one."""
    spent, wound, dashing = economy.spent, limp_of(economy.creature), bool(economy.spent.dashes)
    if wound is None or (path.supported and not dashing) or spent.limped > LONGEST_SAFE_LIMP:
        return False
    spent.limped += path.distance
    if spent.limped <= LONGEST_SAFE_LIMP or _withstands(economy, wound, disadvantage=dashing):
        return False
    spent.limped = 0
    return True


def _withstands(economy: ActionBudget, wound: InjuryRule, disadvantage: bool) -> bool:
    """A failure stops the plan, so a reroll of it moves no later die."""
    creature, context = economy.creature, economy.context
    context.step("jad.move-needs-save", creature.id, injury=wound.code, dc=INJURY_DC)
    test = d20.save_test(creature, Ability.CONSTITUTION, options=RollOptions(disadvantage=disadvantage))
    save = PendingRoll.make(test, context)
    context.choices.settle(lambda: [] if save.reaches(INJURY_DC) else save.options(True, context))
    economy.saves.append(d20.judge(test, save.rolled, INJURY_DC, context))
    economy.stopped = not economy.saves[-1].success
    return not economy.stopped
