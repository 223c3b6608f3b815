"""Lists all that a combatant may do, by trying each move against its own checks."""

from collections.abc import Iterator

from resolvers.jad.combat.maneuvers.table import MANEUVERS, ManeuverCost
from resolvers.jad.encounters.actions.costs import declared_as, is_light, slots_for
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_able
from resolvers.jad.encounters.moves.checking import rule_for
from resolvers.jad.encounters.moves.use_action import AimedUse
from schema.jad.actions import ActionCost
from schema.jad.combat.turns.initiative import Declaration, DeclaredAction
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.moves import Move, MoveKind, MoveOption
from schema.jad.terms import Maneuver
from schema.refusals import Refusal, allowed

_PLAIN_MOVES = (
    MoveKind.MOVE,
    MoveKind.DASH,
    MoveKind.STAND_UP,
    MoveKind.DROP_PRONE,
    MoveKind.FIRST_AID,
    MoveKind.MOUNT,
    MoveKind.DISMOUNT,
    MoveKind.RELEASE,
    MoveKind.INTERACT,
    MoveKind.OTHER_ACTION,
    MoveKind.END_CONCENTRATION,
    MoveKind.DELAY,
)
_ATTACK_MANEUVERS = [row.code for row in MANEUVERS.rows if row.cost is ManeuverCost.ONE_ATTACK]


def turn_options(fight: Fight, actor: EncounterCombatant) -> list[MoveOption]:
    """The actor's own actions first, then the moves that anyone has, its mount's, and the end of the turn."""
    movers = [actor, *filter(None, [fight.controlled_mount(actor)])]
    moves = [(mover, move) for mover in movers for move in _moves_of(fight, mover)]
    moves += [(actor, Move(kind=MoveKind.END_TURN)), (actor, Move(kind=MoveKind.AUTO))]
    return [option for mover, move in moves if (option := option_for(fight, mover, move, mover is not actor))]


def declaration_options(fight: Fight, actor: EncounterCombatant) -> list[MoveOption]:
    """A plan for each kind of action, with and without movement and each kind of its bonus actions."""
    actions = fight.actions_of(actor).usable
    bonus = [
        declared_as(action)[0]
        for action in actions
        if action.cost is ActionCost.BONUS_ACTION or is_light(action)
    ]
    bonus += [DeclaredAction.MELEE_ATTACK] * fight.rules.maneuvers_with_attacks
    times = 2 if any(action.extra_actions for action in actions) else 1
    plans = [
        Declaration(actions=[kind] * times, bonus_action=bonus_action, moves=moves)
        for kind in DeclaredAction
        for bonus_action in dict.fromkeys([None, *bonus])
        for moves in (True, False)
    ]
    options = [option_for(fight, actor, Move(kind=MoveKind.DECLARE, declaration=plan)) for plan in plans]
    return [*filter(None, options), auto_option(fight, actor)]


def auto_option(fight: Fight, actor: EncounterCombatant) -> MoveOption:
    return MoveOption(
        name=fight.context.name(MoveKind.AUTO), move=Move(kind=MoveKind.AUTO, actor_id=id_of(actor))
    )


def option_for(
    fight: Fight, actor: EncounterCombatant, move: Move, is_mount: bool = False
) -> MoveOption | None:
    """The move as an option, with the targets that it could take; None if it cannot be made."""
    move.actor_id = id_of(actor)
    try:
        rule = rule_for(fight, actor, move)
    except Refusal as refusal:
        if type(refusal) is not Refusal:
            raise
        return None
    candidates = rule.candidates() if rule.max_targets else ()
    targets = [id_of(one) for one in candidates if allowed(rule.require_target, one)]
    if len(targets) < rule.min_targets:
        return None
    name = rule.name()
    option = MoveOption(
        name=f"{actor.creature.name or actor.creature.id}: {name}" if is_mount else name,
        move=move,
        target_ids=targets,
        min_targets=rule.min_targets,
        max_targets=rule.max_targets if rule.repeats_targets else min(rule.max_targets, len(targets)),
        repeats_targets=rule.repeats_targets,
    )
    if isinstance(rule, AimedUse):
        rule.use.add_figures(option)
    return option


def _moves_of(fight: Fight, actor: EncounterCombatant) -> Iterator[Move]:
    """Every move that the combatant might have, legal or not."""
    index = fight.actions_of(actor)
    uses = [(action.id, slot) for action in index.usable for slot in slots_for(actor.creature, action)]
    yield from (Move(kind=MoveKind.USE, action_id=id, slot_level=slot) for id, slot in uses)
    for action in filter(is_light, index.weapon_attacks):
        yield Move(kind=MoveKind.USE, action_id=action.id, second_weapon=True)
    for action in index.melee_attacks if fight.rules.maneuvers_with_attacks else ():
        yield from (Move(kind=MoveKind.USE, action_id=action.id, maneuver=kind) for kind in _ATTACK_MANEUVERS)
    yield Move(kind=MoveKind.UNARMED_STRIKE)
    yield from (Move(kind=MoveKind.MANEUVER, maneuver=kind) for kind in Maneuver)
    if ally := _next_ally(fight, actor):
        yield Move(kind=MoveKind.MANEUVER, maneuver=Maneuver.HELP, other_ids=[id_of(ally)])
    yield from (Move(kind=kind) for kind in _PLAIN_MOVES)
    yield from (
        Move(kind=MoveKind.READY, action_id=id, slot_level=slot) for id, slot in [*uses, (None, None)]
    )


def _next_ally(fight: Fight, actor: EncounterCombatant) -> EncounterCombatant | None:
    """The able ally whose turn comes next, who is the likeliest to be helped in an attack."""
    order = fight.state.order
    place = order.index(id_of(actor))
    later = (fight.by_id[id] for id in (*order[place + 1 :], *order[:place]))
    return next((one for one in later if one.side == actor.side and is_able(one.creature)), None)
