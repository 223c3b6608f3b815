"""The moves that take a creature somewhere: on foot, off the ground, and onto or off a mount."""

from collections.abc import Sequence
from dataclasses import replace

from resolvers.jad.combat.turns.action_budget import ActionBudget
from resolvers.jad.combat.turns.actions import require_release
from resolvers.jad.combat.turns.moves import (
    MoveOutcome,
    budget_for_one_move,
    dash,
    drop_prone,
    move,
    readied_dash,
    require_dash,
    require_drop_prone,
    require_move,
    require_stand_up,
    stand_up,
)
from resolvers.jad.creature.condition_rules import active_rules, has, is_immune
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.encounters.actions.resolution import offer_opportunity_attack
from resolvers.jad.encounters.fight.consequences import leave_saddle, settle_consequences
from resolvers.jad.encounters.fight.fight import id_of, is_able
from resolvers.jad.encounters.moves.base import MoveRule
from resolvers.jad.movement.riding import get_on_or_off, mounting_cost, require_fitting
from schema.jad.combat.turns.plans import PlannedMove
from schema.jad.effects import EffectKind
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import MoveKind
from schema.jad.movement.riding import RidingSituation
from schema.jad.terms import Condition
from schema.refusals import Refusal


class Walk(MoveRule):
    """`MOVE`. Its targets are the foes whose reach it leaves."""

    reads = ("path", "distance", "other_ids")
    max_targets = 20

    def require(self) -> None:
        self._require_path(self.budget)

    def candidates(self) -> Sequence[EncounterCombatant]:
        return [foe for foe in self.fight.foes_of(self.actor) if is_able(foe.creature)]

    def carry_out(self) -> None:
        lured = [one.target_id for one in self.actor.creature.effects if one.kind is EffectKind.LURING]
        self._after_moving(move(self.budget, self._path, self.context, self._foe_id, lured))
        settle_consequences(self.fight)

    def _require_path(self, budget: ActionBudget) -> None:
        """Finds the way and the foe whom it goes towards or through, and refuses what `budget` cannot pay."""
        self.require_on_foot()
        self._path = self._planned_path(budget)
        foes = [self.fight.combatant(id, self.move, "other_ids") for id in self.move.other_ids]
        if len(foes) > 1:
            raise Refusal("jad.wrong-target-count", self.move, "other_ids", least=0, most=1)
        self._foe_id = id_of(foes[0]) if foes else None
        require_move(budget, self._path, self._foe_id)

    def _planned_path(self, budget: ActionBudget) -> PlannedMove:
        """The ground that it covers: its `path`, its `distance`, or else as far as the creature can go."""
        given = self.move
        path = given.path or PlannedMove(distance=given.distance or 0, gait=budget.mobility.fastest_gait)
        for id in path.leaves_ids:
            self.fight.combatant(id, path, "leaves_ids")
        if given.path is None and given.distance is None:
            price = budget.mobility.price(path)
            path.distance = max(budget.movement_left(price.gait) // price.per_sah, 1)
        return replace(path, leaves_ids=list(dict.fromkeys([*given.target_ids, *path.leaves_ids])))

    def _after_moving(self, outcome: MoveOutcome) -> None:
        """Offers the opportunity attacks that it provokes, and logs the move unless one of them stops it."""
        fight, mover, distance = self.fight, self.actor, self._path.distance
        for id in outcome.provoked_ids:
            if (foe := fight.by_id[id]).side != mover.side:
                offer_opportunity_attack(fight, foe, mover)
                if any(row.immobile for row, _ in active_rules(mover.creature)):
                    return
        if not outcome.stopped:
            fight.log.add(
                EncounterEvent(kind=EncounterEventKind.MOVED, actor_id=id_of(mover), amount=distance)
            )


class ReleaseDash(Walk):
    """`RELEASE` of a readied dash: one move, in anyone's turn."""

    def require(self) -> None:
        require_release(self.budget)
        self._require_path(budget_for_one_move(self.budget))

    def candidates(self) -> Sequence[EncounterCombatant]:
        return self.fight.foes_of(self.actor)

    def require_target(self, target: EncounterCombatant) -> None:
        require_alive(target.creature)

    def name(self) -> str:
        return self.context.text("jad.option-release", action=MoveKind.DASH)

    def carry_out(self) -> None:
        self.actor.readied = None
        self._after_moving(readied_dash(self.budget, self._path, self.context, self._foe_id))
        settle_consequences(self.fight)


class Dash(MoveRule):
    def require(self) -> None:
        self.require_on_foot()
        require_dash(self.budget)

    def carry_out(self) -> None:
        self.announce()
        dash(self.budget, self.context)


class StandUp(MoveRule):
    def require(self) -> None:
        self.require_on_foot()
        require_stand_up(self.budget)

    def carry_out(self) -> None:
        stand_up(self.budget, self.context)


class DropProne(MoveRule):
    def require(self) -> None:
        creature = self.actor.creature
        self.require_on_foot()
        if has(creature, Condition.PRONE) or is_immune(creature, Condition.PRONE):
            raise Refusal("jad.cannot-drop-prone")
        require_drop_prone(self.budget)

    def carry_out(self) -> None:
        drop_prone(self.budget, self.context)
        settle_consequences(self.fight)


class Mount(MoveRule):
    min_targets = max_targets = 1

    def require(self) -> None:
        self.require_on_foot()
        if self.fight.rider_of(self.actor) or has(self.actor.creature, Condition.PRONE):
            raise Refusal("jad.cannot-mount")
        self.budget.require_movement(mounting_cost(self.actor.creature, self.actor.load))

    def candidates(self) -> Sequence[EncounterCombatant]:
        return self.fight.allies_of(self.actor)

    def require_target(self, target: EncounterCombatant) -> None:
        require_fitting(target.creature, self.actor.creature)
        if target.side != self.actor.side or has(target.creature, Condition.PRONE):
            raise Refusal("jad.cannot-mount", self.move, "target_ids")
        if target.mount_id or self.fight.rider_of(target):
            raise Refusal("jad.mount-taken", self.move, "target_ids", id=id_of(target))

    def carry_out(self) -> None:
        [mount] = self.targets
        outcome = get_on_or_off(self.actor.creature, RidingSituation.MOUNTING, self.context, self.actor.load)
        self.budget.pay_movement(outcome.movement_cost)
        self.actor.mount_id, state = id_of(mount), self.fight.state
        if mount.last_round == state.round and state.mount_turn_id != id_of(mount):
            # Its rider may use its movement at once, but it has had this round's actions.
            mount.spent.actions, mount.spent.bonus_action = 1, True
        self.log(EncounterEventKind.MOUNTED, id_of(mount))


class Dismount(MoveRule):
    def require(self) -> None:
        if not self.actor.mount_id:
            raise Refusal("jad.not-mounted")
        self.budget.require_movement(mounting_cost(self.actor.creature, self.actor.load))

    def carry_out(self) -> None:
        outcome = get_on_or_off(
            self.actor.creature, RidingSituation.DISMOUNTING, self.context, self.actor.load
        )
        self.budget.pay_movement(outcome.movement_cost)
        leave_saddle(self.fight, self.actor)
