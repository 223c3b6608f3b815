"""Finds the rule of a move, and makes all its refusals before anything is played."""

from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.encounters.fight.fight import Fight
from resolvers.jad.encounters.moves import maneuvers, movement, other, turn_control, use_action
from resolvers.jad.encounters.moves.base import MoveRule
from schema.engine.scalars import distinct
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.encounter import Phase
from schema.jad.encounters.moves import Move, MoveKind
from schema.refusals import Refusal

_RULES: dict[MoveKind, type[MoveRule]] = {
    MoveKind.USE: use_action.UseAction,
    MoveKind.UNARMED_STRIKE: use_action.UseAction,
    MoveKind.READY: use_action.Ready,
    MoveKind.RELEASE: use_action.ReleaseAction,
    MoveKind.MANEUVER: maneuvers.MakeManeuver,
    MoveKind.MOVE: movement.Walk,
    MoveKind.DASH: movement.Dash,
    MoveKind.STAND_UP: movement.StandUp,
    MoveKind.DROP_PRONE: movement.DropProne,
    MoveKind.MOUNT: movement.Mount,
    MoveKind.DISMOUNT: movement.Dismount,
    MoveKind.FIRST_AID: other.FirstAid,
    MoveKind.INTERACT: other.Interact,
    MoveKind.OTHER_ACTION: other.OtherAction,
    MoveKind.END_CONCENTRATION: other.EndConcentration,
    MoveKind.END_TURN: turn_control.EndTurn,
    MoveKind.AUTO: turn_control.PlayAutomatically,
    MoveKind.DECLARE: turn_control.Declare,
    MoveKind.DELAY: turn_control.Delay,
}
_OPEN_TO_TRAINED_MOUNTS = (
    MoveKind.MOVE,
    MoveKind.DASH,
    MoveKind.STAND_UP,
    MoveKind.END_TURN,
    MoveKind.AUTO,
    MoveKind.DECLARE,
)
_WORK_PER_MOVE = 100


def rule_for(fight: Fight, actor: EncounterCombatant, move: Move) -> MoveRule:
    """The move's rule, once the actor is found able to make it. Its targets are not yet looked at."""
    fight.spend(_WORK_PER_MOVE)
    if move.kind not in _RULES:
        raise Refusal("jad.no-decision-awaited", move, "kind")
    if fight.state.phase is Phase.DECLARATIONS and move.kind is not MoveKind.DECLARE:
        raise Refusal("jad.declarations-first", move, "kind")
    require_alive(actor.creature)
    rule_type = _RULES[move.kind]
    action = fight.actions_of(actor).by_id.get(move.action_id or "")
    if move.kind is MoveKind.USE and action and action.maneuver:
        rule_type = maneuvers.MakeManeuver
    elif move.kind is MoveKind.RELEASE and actor.readied and not actor.readied.action_id:
        rule_type = movement.ReleaseDash
    rule = rule_type(fight, actor, move)
    if fight.is_limited_by_rider(actor):
        evades = isinstance(rule, maneuvers.MakeManeuver) and rule.kind in maneuvers.WITHOUT_TARGET
        if not evades and move.kind not in _OPEN_TO_TRAINED_MOUNTS:
            raise Refusal("jad.beyond-mount-training", move, "kind")
    return rule


def check_move(fight: Fight, actor: EncounterCombatant, move: Move) -> MoveRule:
    """Makes every refusal of a move that needs no die, and changes nothing."""
    rule = rule_for(fight, actor, move)
    targets = [fight.combatant(id, move, "target_ids") for id in move.target_ids]
    if not rule.max_targets and len(targets) == 1 and targets[0] is actor:
        targets = []
    if not rule.min_targets <= len(targets) <= rule.max_targets:
        raise Refusal(
            "jad.wrong-target-count", move, "target_ids", least=rule.min_targets, most=rule.max_targets
        )
    if len(targets) > 1 and not rule.repeats_targets:
        distinct(move.target_ids, move, "target_ids")
    for id in (*move.covered_ids, *(move.beside_ids or ())):
        fight.combatant(id, move, "covered_ids" if id in move.covered_ids else "beside_ids")
    for target in targets:
        rule.require_target(target)
    rule.targets = targets
    return rule
