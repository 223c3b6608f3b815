"""The parts of a round that need no move: a turn's start and end, and what comes between two turns.

Each sets the next phase before it does anything, so that a pause which has to be dropped is not met again.
"""

from dataclasses import replace
from itertools import takewhile

from resolvers.jad.combat.turns.order import NextTurn, acting_last, pass_to_next_turn
from resolvers.jad.combat.turns.turn_end import end_turn
from resolvers.jad.combat.turns.turn_start import start_turn
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.encounters.actions.reactions import triggered_reactions
from resolvers.jad.encounters.actions.resolution import react
from resolvers.jad.encounters.fight.action_index import targeting_of
from resolvers.jad.encounters.fight.consequences import (
    drop_concentration,
    end_spent_concentration,
    leave_saddle,
    settle_consequences,
)
from resolvers.jad.encounters.fight.decisions import Question
from resolvers.jad.encounters.fight.fight import Fight, id_of
from resolvers.jad.encounters.initiative import alternate_sides, begin_round
from resolvers.jad.encounters.moves.checking import check_move
from resolvers.jad.encounters.moves.options import option_for
from resolvers.jad.movement.riding import regain_seat
from schema.jad.actions import Action, Targeting, Trigger
from schema.jad.combat.turns.initiative import InitiativeSystem
from schema.jad.combat.turns.plans import TurnSpending
from schema.jad.creature import Creature
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.encounter import Phase
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import Decision, DecisionKind, Move, MoveKind

LAIR_INITIATIVE = 20
_WORK_PER_TURN = 200


def begin_turn(fight: Fight) -> None:
    """Starts the turn of whoever is next, and has a rider who hangs on try to get back into the saddle."""
    state, actor = fight.state, fight.actor
    state.phase, state.used_this_turn = Phase.MOVES, []
    if actor is None or actor.delayed:
        return
    _start_own_turn(fight, actor)
    if actor.hanging_on and not is_dead(actor.creature):
        if not regain_seat(actor.creature, fight.context).mounted:
            leave_saddle(fight, actor)
        settle_consequences(fight)


def start_mount_turn(fight: Fight, rider: EncounterCombatant) -> None:
    """Starts the turn of a trained mount with its rider's, unless it has had one in this round."""
    mount, state = fight.controlled_mount(rider), fight.state
    if mount and mount.last_round < state.round and state.mount_turn_id is None:
        state.mount_turn_id = id_of(mount)
        _start_own_turn(fight, mount)


def _start_own_turn(fight: Fight, combatant: EncounterCombatant) -> None:
    """Renews what a combatant may spend, rolls what the turn's start calls for, and offers others' auras."""
    fight.spend(_WORK_PER_TURN)
    fight.turns_played += 1
    combatant.last_round, combatant.readied = fight.state.round, None
    _reset_spending(combatant, reaction=False)
    if fight.log.enabled:
        fight.log.add(EncounterEvent(kind=EncounterEventKind.TURN_STARTED, actor_id=id_of(combatant)))
    fight.log.source_id = id_of(combatant)
    start_turn(combatant.creature, _others(fight, combatant), fight.context, fight.setting)
    settle_consequences(fight)
    for owner in fight.with_trigger(Trigger.OTHER_TURN_START):
        if owner is not combatant:
            _offer_auras(fight, owner, combatant)


def _offer_auras(fight: Fight, owner: EncounterCombatant, starting: EncounterCombatant) -> None:
    """With no map, everyone is in an aura. One that is meant for foes spares allies, and the reverse."""
    spared = Targeting.FOES if owner.side == starting.side else Targeting.ALLIES

    def fits(action: Action) -> bool:
        return targeting_of(action) is not spared

    for reaction in triggered_reactions(fight, owner, Trigger.OTHER_TURN_START, starting, fits=fits):
        react(*reaction)


def resolve_death_actions(fight: Fight) -> None:
    """Resolves what those who have just died set off, and what any whom that kills do in their turn."""
    while fight.newly_dead:
        for use, targets in triggered_reactions(fight, fight.newly_dead.pop(0), Trigger.DIES):
            if targets:
                react(use, targets)


def finish_turn(fight: Fight) -> None:
    """Ends the turn under way, and that of a mount which ran with it."""
    state = fight.state
    ending = [fight.by_id[id] for id in (state.turn_id, state.mount_turn_id) if id]
    state.phase, state.mount_turn_id, state.auto_turn = Phase.BETWEEN_TURNS, None, False
    for combatant in ending:
        combatant.delayed = False
        _reset_spending(combatant, combatant.spent.reaction)
        if combatant.casting and combatant.casting.round < state.round:
            fight.context.step("jad.casting-fails", id_of(combatant))
            drop_concentration(fight, combatant)
        end_turn(combatant.creature, _others(fight, combatant), fight.context, fight.setting)
        settle_consequences(fight)
        end_spent_concentration(fight, combatant)


def between_turns(fight: Fight) -> None:
    """Offers everyone else a readied action and one legendary action."""
    fight.state.phase, ended = Phase.NEXT_TURN, fight.actor
    legendary = fight.with_trigger(Trigger.OTHER_TURN_END)
    for one in fight.combatants:
        if ended is None or one is ended or not (legendary or one.readied):
            continue
        if one.readied and not fight.is_over():
            _offer_release(fight, one, ended)
        if Trigger.OTHER_TURN_END in fight.actions_of(one).by_trigger and not fight.is_over():
            _offer_one(fight, one, Trigger.OTHER_TURN_END)


def go_to_next_turn(fight: Fight) -> None:
    """Passes the places of the dead, gives lairs their action, and ends the round when all have acted."""
    state, by_dice = fight.state, fight.setting.initiative_dice
    fight.pay_for_pass()
    if fight.rules.initiative is InitiativeSystem.ALTERNATING and fight.actor:
        alternate_sides(fight, after=fight.actor.side)
    if not by_dice and (last := acting_last(fight.creatures)):
        state.order = sorted(state.order, key=last.__contains__)
    upcoming = fight.yet_to_act(with_dead=True)
    dead = list(takewhile(lambda one: is_dead(one.creature), upcoming))
    following = upcoming[len(dead)] if len(dead) < len(upcoming) else None
    if state.lair_round < state.round and _is_past_lair(following, by_dice):
        state.lair_round = state.round
        if lairs := fight.with_trigger(Trigger.LAIR):
            for one in lairs:
                if not fight.is_over():
                    _offer_one(fight, one, Trigger.LAIR)
            return
    for one in dead:
        one.last_round, one.delayed = state.round, False
    if dead or following is None:
        next_turn = NextTurn(ends_round=following is None, skipped_ids=list(map(id_of, dead)))
        pass_to_next_turn(next_turn, fight.creatures, fight.context, by_dice)
    if following:
        state.turn_id, state.phase = id_of(following), Phase.TURN_START
    else:
        _end_round(fight)


def _end_round(fight: Fight) -> None:
    """Begins the next round. After one in which no client was asked, the fight halts at its first turn."""
    state = fight.state
    state.halted, state.asked_this_round = not state.asked_this_round, False
    state.round, state.turn_id = state.round + 1, None
    if state.round > fight.rules.max_rounds:
        return
    if fight.setting.initiative_dice:
        state.phase = Phase.DECLARATIONS
        for one in fight.combatants:
            one.declaration, one.initiative = None, None
    else:
        begin_round(fight)


def _is_past_lair(following: EncounterCombatant | None, by_dice: bool) -> bool:
    """A lair acts at initiative 20, and loses ties. Under initiative dice, low numbers come first."""
    if following is None or following.initiative is None:
        return True
    return following.initiative > LAIR_INITIATIVE if by_dice else following.initiative < LAIR_INITIATIVE


def _offer_one(fight: Fight, owner: EncounterCombatant, trigger: Trigger) -> None:
    """Resolves what the owner does by itself at this moment, and at most one action of its choice."""
    for use, targets in triggered_reactions(fight, owner, trigger):
        react(use, targets)
        if not use.action.automatic:
            break


def _offer_release(fight: Fight, owner: EncounterCombatant, ended: EncounterCombatant) -> None:
    """The service cannot see the event that an action was readied for, so it asks after every turn."""
    option = option_for(fight, owner, Move(kind=MoveKind.RELEASE))
    if option is None:
        return
    decision = Decision(kind=DecisionKind.READIED_ACTION, actor_id=id_of(owner), other_id=id_of(ended))
    by_tactics = replace(option.move, target_ids=option.target_ids[: option.min_targets])
    if move := fight.decisions.ask(owner, Question(decision, lambda: [option], lambda: by_tactics)):
        check_move(fight, owner, replace(move, always=False)).play()


def _reset_spending(combatant: EncounterCombatant, reaction: bool) -> None:
    combatant.spent, combatant.extra_actions, combatant.attacks_made = TurnSpending(reaction=reaction), 0, []


def _others(fight: Fight, combatant: EncounterCombatant) -> list[Creature]:
    """The other creatures that a turn may concern: those with effects."""
    return [one for one in fight.creatures if one.effects and one is not combatant.creature]
