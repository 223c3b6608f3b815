"""Whether a planned turn is legal, step by step."""

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.maneuvers.table import ManeuverCost
from resolvers.jad.combat.turns import actions, attack_costs, moves
from resolvers.jad.combat.turns.action_budget import ActionBudget
from resolvers.jad.combat.turns.hindrances import explain_speed
from resolvers.jad.creature.actions import spend_reaction
from resolvers.jad.creature.effects import begin_concentration
from resolvers.jad.creature.inspiration import pay_to_defy
from resolvers.jad.creature.spell_slots import require_slot, spend_slot
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Outcome
from schema.jad.combat.turns.plans import (
    PlannedSpell,
    PlanStep,
    PlanStepKind,
    TurnRequest,
    TurnResult,
    Violation,
)
from schema.jad.movement.stretches import Gait
from schema.jad.terms import ActionKind, Maneuver
from schema.refusals import Refusal, needed

_WORK_PER_EFFECT = 50
"""For each step, which goes through the creature's effects several times."""
_STRIKE = ("target_id", "attack", "weapon", "maneuver")
_STEP_FIELDS = ("using", *_STRIKE, "move", "spell")
_FIELDS_READ: dict[PlanStepKind, tuple[str, ...]] = {
    PlanStepKind.MOVE: ("target_id", "move"),
    PlanStepKind.STAND_UP: (),
    PlanStepKind.DROP_PRONE: (),
    PlanStepKind.DASH: ("using",),
    PlanStepKind.ATTACK: ("using", *_STRIKE),
    PlanStepKind.SECOND_WEAPON: ("target_id", "attack", "weapon"),
    PlanStepKind.OPPORTUNITY_ATTACK: _STRIKE,
    PlanStepKind.MANEUVER: ("using", *_STRIKE),
    PlanStepKind.CAST: ("using", "spell", *_STRIKE),
    PlanStepKind.READY: ("spell",),
    PlanStepKind.RELEASE: ("move", "spell", *_STRIKE),
    PlanStepKind.INTERACT: ("using", *_STRIKE),
    PlanStepKind.OTHER: ("using", *_STRIKE),
}
_ALWAYS_USING = {
    PlanStepKind.SECOND_WEAPON: ActionKind.BONUS_ACTION,
    PlanStepKind.OPPORTUNITY_ATTACK: ActionKind.REACTION,
    PlanStepKind.RELEASE: ActionKind.REACTION,
    PlanStepKind.DROP_PRONE: ActionKind.REACTION,
}
_NEEDED_FIELDS = {PlanStepKind.MOVE: "move", PlanStepKind.MANEUVER: "maneuver"}


@operation(
    example={
        "creature": {"id": "Bořek", "conditions": ["PRONE"]},
        "attacksPerAction": 2,
        "plan": [
            {"kind": "STAND_UP"},
            {"kind": "ATTACK"},
            {"kind": "MOVE", "move": {"distance": 2, "leavesIds": ["ogre"]}},
        ],
    },
    followed_by=["turn-end"],
)
def turn(request: TurnRequest, context: RuleContext) -> TurnResult:
    """Checks a plan against what a round allows, and says what is left and who gets an opportunity attack."""
    creature = request.creature
    budget = ActionBudget(
        creature,
        request.spent,
        actions_per_turn=request.actions_per_turn,
        attacks_per_action=request.attacks_per_action,
        load=request.load,
        own_turn=request.own_turn,
        declaration=request.declaration,
    )
    require_alive(creature)
    for step in request.plan:
        if name := _NEEDED_FIELDS.get(step.kind):
            needed(getattr(step, name), step, name)
    context.budget.spend(len(request.plan) * len(creature.effects) * _WORK_PER_EFFECT, request, "plan")
    if request.defy_injuries:
        pay_to_defy(creature, context)
    if request.own_turn:
        explain_speed(creature, budget.mobility.speed(Gait.WALK), context, request.load)

    violations, saves, provoked_ids, stopped_at = list[Violation](), list[Outcome](), list[str](), None
    lured_ids: list[str | None] = []
    for place, step in enumerate(request.plan):
        _note_ignored_fields(step, place, creature.id, context)
        try:
            moved = _take_step(budget, step, lured_ids, context)
        except Refusal as refusal:
            # Its subclasses are faults of the request, such as too many dice, and not of the plan.
            if type(refusal) is not Refusal:
                raise
            text = context.text(refusal.rule, **refusal.details)
            violations.append(Violation(step=place, rule=refusal.rule, text=text))
            context.step("jad.step-forbidden", creature.id, step=step.kind, reason=text)
            continue
        saves += moved.saves
        provoked_ids += moved.provoked_ids
        if moved.stopped:
            stopped_at = place
            break
    left = budget.left()
    context.step("jad.turn-left", creature.id, actions=left.actions, movement=left.movement)
    return TurnResult(
        legal=not violations,
        violations=violations,
        left=left,
        provoked_ids=list(dict.fromkeys(provoked_ids)),
        saves=saves,
        stopped_at=stopped_at,
        spent=request.spent,
        creature=creature,
    )


def _note_ignored_fields(step: PlanStep, place: int, actor: str | None, context: RuleContext) -> None:
    """Adds a step for each field that was given, but that a step of this kind does not read."""
    read = _FIELDS_READ[step.kind] + (("using",) if _ALWAYS_USING.get(step.kind) is step.using else ())
    unused = [name for name in _STEP_FIELDS if name not in read]
    note_ignored(step, unused, "jad.ignored-because-not-in-step", context, actor, f"plan[{place}].")


def _take_step(
    budget: ActionBudget, step: PlanStep, lured_ids: list[str | None], context: RuleContext
) -> moves.MoveOutcome:
    """Hands a step to its rule. A lure adds its target to `lured_ids`, for the moves after it."""
    match step.kind:
        case PlanStepKind.MOVE:
            return moves.move(budget, needed(step.move, step, "move"), context, step.target_id, lured_ids)
        case PlanStepKind.DASH:
            return moves.dash(budget, context, step.using)
        case PlanStepKind.RELEASE if step.move and not actions.holds_spell(budget.creature):
            actions.require_readied(budget.creature)
            return moves.readied_dash(budget, step.move, context, step.target_id)
        case PlanStepKind.STAND_UP:
            moves.stand_up(budget, context)
        case PlanStepKind.DROP_PRONE:
            moves.drop_prone(budget, context)
        case PlanStepKind.CAST | PlanStepKind.READY:
            _cast_or_ready(budget, step, context)
        case _:
            _pay_for_action(budget, step, context)
            if step.kind is PlanStepKind.MANEUVER and step.maneuver is Maneuver.LURE:
                lured_ids.append(step.target_id)
    return moves.MoveOutcome()


def _pay_for_action(budget: ActionBudget, step: PlanStep, context: RuleContext) -> None:
    attack, using = _attack_of(step), step.using
    match step.kind:
        case PlanStepKind.ATTACK:
            attack_costs.require_attack(budget, attack, using)
            attack_costs.spend_attack(budget, attack, using)
        case PlanStepKind.SECOND_WEAPON:
            attack_costs.require_second_weapon(budget, attack)
            budget.spend(ActionKind.BONUS_ACTION)
        case PlanStepKind.OPPORTUNITY_ATTACK:
            attack_costs.pay_for_opportunity_attack(budget, attack)
        case PlanStepKind.MANEUVER:
            attack_costs.require_maneuver(budget, attack, using)
            attack_costs.spend_maneuver(budget, attack, context, using)
        case PlanStepKind.RELEASE:
            concentration = step.spell is not None and step.spell.concentration
            actions.require_release(budget)
            rolled_apart = _require_strike(budget, step)
            actions.release(budget, context, concentration=concentration, rolled_apart=rolled_apart)
        case _:
            _pay_for_other_action(budget, step, context)


def _pay_for_other_action(budget: ActionBudget, step: PlanStep, context: RuleContext) -> None:
    """Pays for a spell, the use of an object or any other action, which may hold an attack or a maneuver."""
    rolled_apart, had_reaction = _require_strike(budget, step), not budget.spent.reaction
    if step.kind is PlanStepKind.CAST:
        actions.cast(budget, step.spell.level if step.spell else 0, step.using)
    elif step.kind is PlanStepKind.INTERACT:
        actions.interact(budget, step.using)
    else:
        budget.pay(step.using)
    if had_reaction and budget.spent.reaction and not rolled_apart:
        spend_reaction(budget.creature, context)


def _cast_or_ready(budget: ActionBudget, step: PlanStep, context: RuleContext) -> None:
    """Checks the slot before the action is paid, so that a spell that cannot be cast costs nothing."""
    creature, spell, readies = budget.creature, step.spell or PlannedSpell(), step.kind is PlanStepKind.READY
    actions.require_bonus_spell_rule(budget, spell.level, ActionKind.ACTION if readies else step.using)
    takes_slot = spell.level and (creature.spell_slots or creature.spell_points)
    if takes_slot:
        require_slot(creature, spell.level)
    if readies:
        actions.ready(budget, context, spell.level if step.spell else None)
    else:
        _pay_for_other_action(budget, step, context)
    if takes_slot:
        spend_slot(creature, spell.level, context)
    if spell.concentration and not readies:
        begin_concentration(creature, None, context)


def _attack_of(step: PlanStep) -> attack_costs.PlannedAttack:
    return attack_costs.PlannedAttack(step.attack, step.weapon, step.target_id, step.maneuver)


def _require_strike(budget: ActionBudget, step: PlanStep) -> bool:
    """Checks an attack that is part of another action. Returns whether it holds one, or a maneuver."""
    attack = _attack_of(step)
    if step.attack or (step.maneuver and attack.cost is ManeuverCost.ONE_ATTACK):
        attack_costs.require_able_to_strike(budget.creature, attack)
    return bool(step.attack or step.maneuver)
