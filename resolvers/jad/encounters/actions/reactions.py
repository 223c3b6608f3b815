"""Asking a combatant whether it answers a trigger with one of its actions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from resolvers.jad.checks.d20 import D20Test
from resolvers.jad.encounters.actions.costs import require_resources, require_turn_cost, slots_for
from resolvers.jad.encounters.actions.estimates import best_reaction
from resolvers.jad.encounters.actions.targets import require_target
from resolvers.jad.encounters.actions.uses import TargetedUse, Use
from resolvers.jad.encounters.fight.action_index import UNARMED_STRIKE, targeting_of
from resolvers.jad.encounters.fight.decisions import Question
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_standing
from schema.jad.actions import Action, Targeting, Trigger
from schema.jad.effects import RollFilter
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.moves import Decision, DecisionKind, Move, MoveKind, MoveOption
from schema.refusals import allowed

_WORK_PER_REACTION = 60


def triggered_reactions(
    fight: Fight,
    owner: EncounterCombatant,
    trigger: Trigger,
    other: EncounterCombatant | None = None,
    attack: D20Test | None = None,
    roll: tuple[int | None, int | None] = (None, None),
    fits: Callable[[Action], bool] = bool,
) -> Iterator[TargetedUse]:
    """Yields each of the owner's actions that it uses on this trigger, for the caller to pay for and resolve.

    The automatic ones come first. The owner is then asked about the rest until it declines.
    """
    waiting = fight.actions_of(owner).by_trigger.get(trigger)
    actions = waiting and [action for action in waiting if fits(action) and _is_set_off_by(action, attack)]
    if not actions:
        return
    decision = Decision(
        kind=DecisionKind(trigger), actor_id=id_of(owner), other_id=id_of(other) if other else None
    )
    decision.total, decision.against = roll
    decision.roller_id = attack.actor if attack and decision.total is not None else None
    only = [other] if other else None
    for action in [one for one in actions if one.automatic]:
        for use, targets in offers_for(fight, owner, [action], only)[:1]:
            yield use, _automatic_targets(use, targets)
    actions = [action for action in actions if not action.automatic]
    while actions and (
        chosen := choose_reaction(fight, owner, decision, offers_for(fight, owner, actions, only))
    ):
        use, targets = chosen
        actions.remove(use.action)
        yield use, targets


def _automatic_targets(use: Use, candidates: list[EncounterCombatant]) -> list[EncounterCombatant]:
    """Whom an action takes if nobody is asked. An area takes its usual number, from whose turn it is."""
    area, fight = use.action.area, use.fight
    if not area or targeting_of(use.action) is not Targeting.FOES:
        return candidates[: use.max_targets]
    foes = [one for one in candidates if one.side != use.actor.side]
    foes.sort(key=lambda foe: (foe is not fight.actor, not is_standing(foe.creature)))
    return foes[: area.expected_targets]


def _is_set_off_by(action: Action, attack: D20Test | None) -> bool:
    """Whether the attack, if there was one, is of the kind that the action waits for."""
    return attack.passes(RollFilter(when=action.when, unless=action.unless)) if attack else not action.when


def offers_for(
    fight: Fight,
    owner: EncounterCombatant,
    actions: Sequence[Action],
    only: list[EncounterCombatant] | None,
    opportunity: bool = False,
) -> list[TargetedUse]:
    """The uses of these actions that the owner can pay for. `only` narrows the foes that they may take."""
    found = []
    for action in actions:
        for slot in slots_for(owner.creature, action):
            fight.spend(_WORK_PER_REACTION)
            move = Move(kind=MoveKind.USE, actor_id=id_of(owner), action_id=action.id, slot_level=slot)
            if action is UNARMED_STRIKE:
                move.kind, move.action_id = MoveKind.UNARMED_STRIKE, None
            use = Use(fight, owner, action, move, slot, as_reaction=opportunity, opportunity=opportunity)
            if not (allowed(require_resources, use) and allowed(require_turn_cost, use)):
                continue
            at_one_foe = targeting_of(action) is Targeting.FOES and not action.area
            narrowed = at_one_foe or action.trigger is Trigger.OTHER_TURN_START
            candidates = only if only and narrowed else use.candidates()
            targets = [one for one in candidates if allowed(require_target, use, one)]
            if targets or not use.max_targets:
                found.append((use, targets))
    return found


def choose_reaction(
    fight: Fight, owner: EncounterCombatant, decision: Decision, offers: list[TargetedUse]
) -> TargetedUse | None:
    """Asks the owner to pick one of the offers and its targets. None if it declines, or there is none."""
    if not offers:
        return None

    def by_tactics() -> Move | None:
        best = best_reaction(decision, offers)
        return replace(best[0].move, target_ids=list(map(id_of, best[1]))) if best else None

    question = Question(decision, lambda: [_option_for(*offer) for offer in offers], by_tactics)
    if (move := fight.decisions.ask(owner, question)) is None:
        return None
    picked = move.action_id, move.slot_level
    use = next(use for use, _ in offers if (use.move.action_id, use.slot_level) == picked)
    use.move = move
    target_ids = move.target_ids if use.count > 1 else dict.fromkeys(move.target_ids)
    targets = [fight.by_id[id] for id in target_ids]
    for target in targets:
        require_target(use, target)
    return use, targets


def _option_for(use: Use, targets: Sequence[EncounterCombatant]) -> MoveOption:
    most = use.max_targets if use.count > 1 else min(use.max_targets, len(targets))
    option = MoveOption(
        name=use.label,
        move=use.move,
        target_ids=list(map(id_of, targets)),
        min_targets=min(most, 1),
        max_targets=most,
        repeats_targets=use.count > 1,
    )
    use.add_figures(option)
    return option
