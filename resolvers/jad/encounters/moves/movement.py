"""The moves that take a creature somewhere: on foot, off the ground, and onto or off a mount."""

from collections.abc import Sequence
from dataclasses import replace

from resolvers.jad.combat.turns.action_budget import ActionBudget
from resolvers.jad.combat.turns.moves import (
    MoveOutcome,
    dash,
    drop_prone,
    move,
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
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_able
from resolvers.jad.encounters.moves.base import MoveRule
from resolvers.jad.movement.riding import get_on_or_off, mounting_cost, require_fitting
from schema.jad.combat.turns.plans import PlannedMove
from schema.jad.effects import EffectKind
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import Move
from schema.jad.movement.riding import RidingSituation
from schema.jad.terms import Condition
from schema.refusals import Refusal

MAX_FOES_LEFT = 20


def require_on_foot(actor: EncounterCombatant) -> None:
    if actor.mount_id:
        raise Refusal("jad.is-mounted", id=actor.mount_id)


def path_of(fight: Fight, given: Move, budget: ActionBudget) -> PlannedMove:
    """The ground that a move covers: its `path`, its `distance`, or else as far as the creature can go."""
    for id in given.path.leaves_ids if given.path else ():
        fight.combatant(id, given.path, "leaves_ids")
    path = given.path or PlannedMove(distance=given.distance or 0, gait=budget.mobility.fastest_gait)
    if given.path is None and given.distance is None:
        price = budget.mobility.price(path)
        path.distance = max(budget.movement_left(price.gait) // price.per_sah, 1)
    return replace(path, leaves_ids=list(dict.fromkeys([*given.target_ids, *path.leaves_ids])))


def approached_id(fight: Fight, given: Move) -> str | None:
    """The foe whom a move goes towards or through, if it names one."""
    named = [id_of(fight.combatant(id, given, "other_ids")) for id in given.other_ids]
    if len(named) > 1:
        raise Refusal("jad.wrong-target-count", given, "other_ids", least=0, most=1)
    return next(iter(named), None)


def after_moving(fight: Fight, mover: EncounterCombatant, path: PlannedMove, outcome: MoveOutcome) -> None:
    """Offers the opportunity attacks that a move provokes, and logs the move unless one of them stops it."""
    for id in outcome.provoked_ids:
        if (foe := fight.by_id[id]).side != mover.side:
            offer_opportunity_attack(fight, foe, mover)
            if any(row.immobile for row, _ in active_rules(mover.creature)):
                return
    if not outcome.stopped:
        fight.log.add(
            EncounterEvent(kind=EncounterEventKind.MOVED, actor_id=id_of(mover), amount=path.distance)
        )


class Walk(MoveRule):
    """`MOVE`. Its targets are the foes whose reach it leaves."""

    reads = ("path", "distance", "other_ids")
    max_targets = MAX_FOES_LEFT

    def require(self) -> None:
        require_on_foot(self.actor)
        self.path = path_of(self.fight, self.move, self.budget)
        self._foe_id = approached_id(self.fight, self.move)
        require_move(self.budget, self.path, self._foe_id)

    def candidates(self) -> Sequence[EncounterCombatant]:
        return [foe for foe in self.fight.foes_of(self.actor) if is_able(foe.creature)]

    def play(self, targets: Sequence[EncounterCombatant]) -> None:
        lured = [one.target_id for one in self.actor.creature.effects if one.kind is EffectKind.LURING]
        outcome = move(self.budget, self.path, self.context, self._foe_id, lured)
        after_moving(self.fight, self.actor, self.path, outcome)
        settle_consequences(self.fight)


class Dash(MoveRule):
    def require(self) -> None:
        require_on_foot(self.actor)
        require_dash(self.budget)

    def play(self, targets: Sequence[EncounterCombatant]) -> None:
        self.log()
        self.context.step("jad.uses-action", id_of(self.actor), action=self.move.kind)
        dash(self.budget, self.context)


class StandUp(MoveRule):
    def require(self) -> None:
        require_on_foot(self.actor)
        require_stand_up(self.budget)

    def play(self, targets: Sequence[EncounterCombatant]) -> None:
        stand_up(self.budget, self.context)


class DropProne(MoveRule):
    def require(self) -> None:
        creature = self.actor.creature
        require_on_foot(self.actor)
        if has(creature, Condition.PRONE) or is_immune(creature, Condition.PRONE):
            raise Refusal("jad.cannot-drop-prone")
        require_drop_prone(self.budget)

    def play(self, targets: Sequence[EncounterCombatant]) -> None:
        drop_prone(self.budget, self.context)
        settle_consequences(self.fight)


class Mount(MoveRule):
    min_targets = max_targets = 1

    def require(self) -> None:
        require_on_foot(self.actor)
        if self.fight.rider_of(self.actor) or has(self.actor.creature, Condition.PRONE):
            raise Refusal("jad.cannot-mount")
        self.budget.require_movement(mounting_cost(self.actor.creature))

    def candidates(self) -> Sequence[EncounterCombatant]:
        return self.fight.allies_of(self.actor)

    def require_target(self, target: EncounterCombatant) -> None:
        require_fitting(target.creature, self.actor.creature)
        if target.side != self.actor.side or has(target.creature, Condition.PRONE):
            raise Refusal("jad.cannot-mount", self.move, "target_ids")
        if target.mount_id or self.fight.rider_of(target):
            raise Refusal("jad.mount-taken", self.move, "target_ids", id=id_of(target))

    def play(self, targets: Sequence[EncounterCombatant]) -> None:
        [mount] = targets
        outcome = get_on_or_off(self.actor.creature, RidingSituation.MOUNTING, self.context)
        self.budget.pay_movement(outcome.movement_cost)
        self.actor.mount_id, state = id_of(mount), self.fight.state
        if mount.last_round == state.round and state.mount_turn_id != id_of(mount):
            # Its rider may use its movement at once, but it has had this round's actions.
            mount.spent.actions, mount.spent.bonus_action = 1, True
        self.log(EncounterEventKind.MOUNTED, mount)


class Dismount(MoveRule):
    def require(self) -> None:
        require_alive(self.actor.creature)
        if not self.actor.mount_id:
            raise Refusal("jad.not-mounted")
        self.budget.require_movement(mounting_cost(self.actor.creature))

    def play(self, targets: Sequence[EncounterCombatant]) -> None:
        outcome = get_on_or_off(self.actor.creature, RidingSituation.DISMOUNTING, self.context)
        self.budget.pay_movement(outcome.movement_cost)
        leave_saddle(self.fight, self.actor)
