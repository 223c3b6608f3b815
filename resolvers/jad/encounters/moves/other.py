"""First aid, the use of an object, and the other small moves of a turn."""

from collections.abc import Sequence

from resolvers.jad.combat.damage.death_saves import give_first_aid
from resolvers.jad.combat.turns.actions import interact, require_interact, take_action
from resolvers.jad.encounters.actions.uses import copy_roll_options
from resolvers.jad.encounters.fight.consequences import drop_concentration, settle_consequences
from resolvers.jad.encounters.fight.fight import id_of
from resolvers.jad.encounters.moves.base import MoveRule
from schema.jad.checks.rolls import Roller
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.terms import ActionKind, Status
from schema.refusals import Refusal


class FirstAid(MoveRule):
    reads = ("roll",)
    min_targets = max_targets = 1

    def require(self) -> None:
        self.budget = self.fight.budget_of(self.actor, self.move.roll)
        self.budget.require(ActionKind.ACTION)

    def candidates(self) -> Sequence[EncounterCombatant]:
        return self.fight.allies_of(self.actor) + self.fight.foes_of(self.actor)

    def require_target(self, target: EncounterCombatant) -> None:
        creature = target.creature
        if creature.status is not Status.DYING:
            raise Refusal("jad.not-dying", creature, "status", status=creature.status)
        if target is self.actor:
            raise Refusal("request.repeated-id", self.move, "target_ids", id=creature.id)

    def carry_out(self) -> None:
        [target] = self.targets
        take_action(self.budget, self.context)
        self.announce(id_of(target))
        helper = Roller(creature=self.actor.creature)
        copy_roll_options(self.move.roll, helper)
        give_first_aid(helper, target.creature, self.context)
        settle_consequences(self.fight)


class Interact(MoveRule):
    """`INTERACT`: the first object in a turn is free, and any other takes the action."""

    def require(self) -> None:
        require_interact(self.budget)

    def carry_out(self) -> None:
        self.announce()
        interact(self.budget)


class OtherAction(MoveRule):
    """`OTHER_ACTION`: spends the action on something that the table resolves."""

    def require(self) -> None:
        self.budget.require(ActionKind.ACTION)

    def carry_out(self) -> None:
        self.announce()
        take_action(self.budget, self.context)


class EndConcentration(MoveRule):
    """`END_CONCENTRATION`, which takes no action and may come in anyone's turn."""

    def require(self) -> None:
        if not self.actor.creature.concentrating:
            raise Refusal("jad.not-concentrating", self.actor.creature, "concentrating")

    def carry_out(self) -> None:
        drop_concentration(self.fight, self.actor)
