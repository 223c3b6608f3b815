"""Plays a fight for one request: the client's moves, and after each all that needs no decision."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.actions import is_alert
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.encounters import turns
from resolvers.jad.encounters.changes import change_creatures
from resolvers.jad.encounters.fight.decisions import Paused
from resolvers.jad.encounters.fight.fight import Fight, id_of
from resolvers.jad.encounters.fight.pauses import Checkpoint, Replay, ReplayFailed, state_before
from resolvers.jad.encounters.fight.roster import require_consistent
from resolvers.jad.encounters.initiative import begin_fight, next_to_declare, roll_order
from resolvers.jad.encounters.moves.base import MoveRule
from resolvers.jad.encounters.moves.checking import check_move
from resolvers.jad.encounters.moves.options import auto_option, declaration_options, turn_options
from resolvers.jad.encounters.tactics import declaration_for, next_move
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.encounter import CombatantChange, Encounter, Pause, Phase
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import Move, MoveKind, MoveOption
from schema.refusals import Refusal

_WITHOUT_MOVES: dict[Phase, Callable[[Fight], None]] = {
    Phase.INITIATIVE: begin_fight,
    Phase.TURN_START: turns.begin_turn,
    Phase.TURN_END: turns.finish_turn,
    Phase.BETWEEN_TURNS: turns.between_turns,
    Phase.NEXT_TURN: turns.go_to_next_turn,
}
_HAND_OVER = (MoveKind.END_TURN, MoveKind.AUTO, MoveKind.DELAY, MoveKind.DECLARE)


class Runner:
    """Runs a fight until it is over or a client has to move or decide."""

    def __init__(self, state: Encounter, context: RuleContext, logged: bool = True) -> None:
        self.fight = Fight(state, context, logged)
        self.moves_played = 0
        self.waiting_for: EncounterCombatant | None = None
        self._paused_options: list[MoveOption] = []
        self._checkpoint: Checkpoint | None = None
        self._replay: Replay | None = None

    def act(self, moves: Sequence[Move]) -> None:
        """Plays the moves in order. The first answers the decision that the fight waits for, if any."""
        try:
            if pause := self.fight.state.pause:
                self.moves_played = min(len(moves), 1)
                if not self._resume(pause, moves[0] if moves else None):
                    self.moves_played, moves = 0, ()
                moves = moves[1:]
            self.proceed()
            expected = self.waiting_for
            for move in moves:
                if not self._play_if_legal(move, expected):
                    break
                expected = self.waiting_for if move.kind in _HAND_OVER else expected
        except Paused as paused:
            self._pause(paused)

    def change(self, changes: Sequence[CombatantChange]) -> None:
        """Applies the part of the game master's changes that may call for dice, and plays on."""
        try:
            self._set_checkpoint(changes=changes)
            change_creatures(self.fight, changes)
            self.proceed()
        except Paused as paused:
            self._pause(paused)

    def decline_decision(self) -> None:
        """Declines the decision that the fight waits for, and any other until that move is over."""
        if pause := self.fight.state.pause:
            self._resume(pause, None, decline=True)
            self._checkpoint = None

    def proceed(self, until: Callable[[], bool] = bool) -> None:
        """Plays all that takes no client: the phases of a round, and the moves of the built-in tactics."""
        fight, state = self.fight, self.fight.state
        self.waiting_for = None
        turns.resolve_death_actions(fight)
        while not (self.waiting_for or until() or (state.phase is not Phase.INITIATIVE and fight.is_over())):
            if fight.has_clients and (self._checkpoint is None or _begins_turn_or_round(state)):
                self._set_checkpoint()
            if state.phase is Phase.MOVES:
                self._take_turn()
            elif state.phase is Phase.DECLARATIONS:
                self._collect_declarations()
            else:
                _WITHOUT_MOVES[state.phase](fight)
            if fight.newly_dead:
                self.waiting_for = None
                turns.resolve_death_actions(fight)

    def play_to_the_end(self) -> None:
        """Leaves everyone to the built-in tactics, and never stops between rounds."""
        for combatant in self.fight.combatants:
            combatant.auto = True
        self.fight.has_clients = False
        self.proceed()
        while self.waiting_for:
            self.fight.state.halted = False
            self.proceed()

    def options(self) -> list[MoveOption]:
        """What the combatant that the fight waits for may do."""
        fight, actor = self.fight, self.waiting_for
        if actor is None or fight.state.pause:
            return self._paused_options
        if fight.state.phase is Phase.DECLARATIONS:
            return declaration_options(fight, actor)
        return [auto_option(fight, actor)] if fight.state.halted else turn_options(fight, actor)

    def _take_turn(self) -> None:
        """Makes one move of the tactics, skips one who cannot act, or waits for the client."""
        fight, state, actor = self.fight, self.fight.state, self.fight.actor
        if actor is None or is_dead(actor.creature):
            state.phase = Phase.TURN_END
            return
        if actor.mount_id:
            turns.start_mount_turn(fight, actor)
        able = is_alert(actor.creature)
        if able and not (actor.auto or state.auto_turn):
            fight.decisions.note_client_asked()
            self.waiting_for = actor
        elif state.halted:
            self.waiting_for = actor
        elif not able:
            fight.log.add(EncounterEvent(kind=EncounterEventKind.TURN_SKIPPED, actor_id=id_of(actor)))
            state.phase = Phase.TURN_END
        elif move := next_move(fight, actor):
            move.play()
        else:
            state.phase = Phase.TURN_END

    def _collect_declarations(self) -> None:
        self.waiting_for = next_to_declare(self.fight)
        if self.waiting_for:
            self.fight.decisions.note_client_asked()
        else:
            roll_order(self.fight)

    def _play_if_legal(self, move: Move, expected: EncounterCombatant | None) -> bool:
        """Refuses an illegal first move. Before a later one, which the dice may have spoiled, play stops."""
        try:
            if self.waiting_for is not expected and self.waiting_for and not move.actor_id:
                raise Refusal("jad.not-own-turn", move)
            rule = self._checked(move)
        except Refusal as refusal:
            if not self.moves_played or type(refusal) is not Refusal:
                refusal.record = refusal.record or move
                raise
            details = {"field": refusal.field, "hint": "", **refusal.details}
            reason = self.fight.context.text(refusal.rule, **details)
            self.fight.context.step("jad.move-not-played", number=self.moves_played + 1, reason=reason)
            return False
        self.moves_played += 1
        self._set_checkpoint(move)
        self._play(rule)
        self.proceed()
        return True

    def _checked(self, move: Move) -> MoveRule:
        """Checks a client's move, and returns its rule."""
        fight, state = self.fight, self.fight.state
        if self.waiting_for is None:
            raise Refusal("jad.fight-is-over")
        actor = fight.combatant(move.actor_id, move, "actor_id") if move.actor_id else self.waiting_for
        if move.kind is MoveKind.AUTO and state.phase is Phase.DECLARATIONS:
            move = Move(kind=MoveKind.DECLARE, declaration=declaration_for(fight, actor))
        return check_move(fight, actor, move)

    def _play(self, rule: MoveRule) -> None:
        self.fight.state.halted = False
        rule.play()

    def _set_checkpoint(self, move: Move | None = None, changes: Sequence[CombatantChange] = ()) -> None:
        """Sets the checkpoint that a pause goes back to. A fight that nobody is asked in needs none."""
        if not (self._replay and not self._replay.caught_up) and self.fight.has_clients:
            self._checkpoint = Checkpoint(self.fight, move, changes)

    def _pause(self, paused: Paused) -> None:
        assert self._checkpoint is not None
        self.fight.state.pause = self._checkpoint.pause(paused.decision)
        self.waiting_for, self._paused_options = self.fight.by_id[paused.decision.actor_id], paused.options

    def _resume(self, pause: Pause, answer: Move | None, decline: bool = False) -> bool:
        """Replays the paused stretch and answers its question. False if the pause had to be dropped."""
        shown, context = self.fight.state, self.fight.context
        with suppress(ReplayFailed):
            try:
                self._replay_to_decision(shown, pause, answer, decline)
                return True
            except Refusal as refusal:
                if type(refusal) is not Refusal or (self._replay and self._replay.caught_up):
                    raise
            finally:
                if self._replay:
                    self._replay.stop()
        shown.pause = self._replay = self._checkpoint = None
        self.fight = Fight(shown, context, self.fight.log.enabled)
        context.step("jad.pause-dropped", pause.decision.actor_id, decision=pause.decision.kind)
        return False

    def _replay_to_decision(self, shown: Encounter, pause: Pause, answer: Move | None, decline: bool) -> None:
        """Plays from the pause's checkpoint through its question, or raises `ReplayFailed`."""
        before = state_before(shown, pause)
        require_consistent(before)
        fight = self.fight = Fight(before, self.fight.context, self.fight.log.enabled)
        self._checkpoint = Checkpoint(fight, pause.move, pause.changes)
        self._checkpoint.replayed_faces = list(pause.faces)
        replay = self._replay = Replay(fight, shown, pause, answer)
        with fight.decisions.declining(decline):
            if pause.move:
                self.proceed()
                self._play(self._checked(pause.move))
            change_creatures(fight, pause.changes)
            self.proceed(until=lambda: replay.caught_up)
        if not replay.caught_up:
            raise ReplayFailed


def _begins_turn_or_round(state: Encounter) -> bool:
    """A round counts too, or a lair's pause would hold everyone again, as they were before initiative."""
    return state.phase is Phase.TURN_START or (state.phase is Phase.NEXT_TURN and state.turn_id is None)
