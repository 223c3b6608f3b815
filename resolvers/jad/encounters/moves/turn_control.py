"""The moves that end a turn, hand it over, or plan it under initiative dice."""

from collections.abc import Sequence

from resolvers.jad.encounters.fight.fight import id_of
from resolvers.jad.encounters.moves.base import MoveRule
from schema.jad.combat.turns.initiative import InitiativeSystem
from schema.jad.combat.turns.plans import TurnSpending
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.encounter import Phase
from schema.refusals import Refusal, needed


class EndTurn(MoveRule):
    def require(self) -> None:
        if not self.budget.own_turn:
            raise Refusal("jad.not-own-turn", self.move, "actor_id")

    def carry_out(self) -> None:
        self.fight.state.phase = Phase.TURN_END


class PlayAutomatically(EndTurn):
    """`AUTO` in a turn: the built-in tactics play the rest of it."""

    def carry_out(self) -> None:
        self.fight.state.auto_turn = True


class Declare(MoveRule):
    """`DECLARE`: a combatant's plan for the round, under initiative dice."""

    reads = ("declaration",)

    def require(self) -> None:
        if self.fight.state.phase is not Phase.DECLARATIONS:
            raise Refusal("jad.no-declarations-now", self.move, "kind")
        self._plan = needed(self.move.declaration, self.move, "declaration")

    def name(self) -> str:
        plan, text = self._plan, self.context.text
        parts: list[object] = [*dict.fromkeys(plan.actions)]
        parts += [text("jad.option-declare-bonus", action=plan.bonus_action)] if plan.bonus_action else []
        parts += [text("jad.option-declare-move")] * plan.moves
        return text("jad.option-declare", plan=parts)

    def carry_out(self) -> None:
        self.actor.declaration = self._plan


class Delay(EndTurn):
    """`DELAY`: under initiative dice the actor waits for the round's end, and by sides an ally goes first."""

    def require(self) -> None:
        super().require()
        fight, actor, system = self.fight, self.actor, self.fight.rules.initiative
        begun = actor.delayed or fight.state.mount_turn_id or fight.state.used_this_turn
        untouched = actor is fight.actor and actor.spent == TurnSpending() and not begun
        if system is InitiativeSystem.STANDARD or not untouched or not fight.yet_to_act():
            raise Refusal("jad.cannot-delay-turn", self.move, "kind")
        if system is not InitiativeSystem.DICE:
            self.min_targets = self.max_targets = 1

    def candidates(self) -> Sequence[EncounterCombatant]:
        return self.fight.allies_of(self.actor)

    def require_target(self, target: EncounterCombatant) -> None:
        if target.side != self.actor.side or not any(one is target for one in self.fight.yet_to_act()):
            raise Refusal("jad.cannot-delay-turn", self.move, "target_ids")

    def carry_out(self) -> None:
        state, id = self.fight.state, id_of(self.actor)
        if self.targets:
            other = id_of(self.targets[0])
            state.order = [other if one == id else id if one == other else one for one in state.order]
        else:
            state.order = [*(one for one in state.order if one != id), id]
        self.log()
        self.context.step("jad.delays", delayed=[id])
        self.actor.delayed, state.turn_id, state.phase = True, None, Phase.NEXT_TURN
