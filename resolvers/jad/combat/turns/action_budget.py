"""What a round gives a creature to spend: its actions, its reaction and its movement."""

from collections.abc import Sequence
from dataclasses import dataclass

from resolvers.jad.creature.actions import can_take, is_alert, require_able
from resolvers.jad.creature.condition_rules import without_injuries
from resolvers.jad.movement.mobility import Mobility, require_mobile
from schema.jad.combat.turns.initiative import Declaration, DeclaredAction
from schema.jad.combat.turns.plans import TurnLeft, TurnSpending
from schema.jad.creature import Creature
from schema.jad.movement.stretches import Gait
from schema.jad.terms import ActionKind, Load
from schema.refusals import Refusal

ANY_ACTION = tuple(DeclaredAction)
OTHER_ACTION = (DeclaredAction.OTHER,)


@dataclass(slots=True)
class ActionBudget:
    """A creature's round in progress. Paying changes only `spent`, and a refusal changes nothing.

    A reaction also leaves an effect on the creature: whoever resolves it calls `spend_reaction`.
    """

    creature: Creature
    spent: TurnSpending
    actions_per_turn: int = 1
    attacks_per_action: int = 1
    load: Load = Load.LIGHT
    own_turn: bool = True
    declaration: Declaration | None = None
    """Under initiative dice, what it bound itself to."""
    inspired: bool = False
    """The roll that is being paid for spends inspiration, which wins back what injuries have taken."""

    @property
    def able_creature(self) -> Creature:
        """The creature for judging what it can do."""
        return without_injuries(self.creature) if self.inspired else self.creature

    def remaining(self, kind: ActionKind) -> int:
        """Returns how many actions of this kind it may still take."""
        if not can_take(self.able_creature, kind):
            return 0
        if kind is ActionKind.REACTION:
            return int(not self.spent.reaction)
        if not self.own_turn:
            return 0
        declaration = self.declaration
        if kind is ActionKind.BONUS_ACTION:
            declared = declaration is None or declaration.bonus_action is not None
            return int(declared and not self.spent.bonus_action)
        actions = self.actions_per_turn
        return max(min(actions, len(declaration.actions) if declaration else actions) - self.spent.actions, 0)

    @property
    def attacks_left(self) -> int:
        """In the attack action under way."""
        attacks = self.spent.attacks_left
        return attacks if attacks and self.own_turn and is_alert(self.creature) else 0

    @property
    def interaction_left(self) -> bool:
        """Whether it may still use an object for free."""
        return self.own_turn and not self.spent.interacted and is_alert(self.creature)

    @property
    def mobility(self) -> Mobility:
        return Mobility(self.able_creature, self.load)

    def movement_left(self, gait: Gait | None = None) -> int:
        """Returns what it may still spend on a gait, by default on its usual one."""
        return self.mobility.left(self._moves, self.spent.movement, gait) if self.own_turn else 0

    def left(self) -> TurnLeft:
        """Returns all that it may still do."""
        return TurnLeft(
            actions=self.remaining(ActionKind.ACTION),
            attacks=self.attacks_left,
            bonus_action=bool(self.remaining(ActionKind.BONUS_ACTION)),
            reaction=bool(self.remaining(ActionKind.REACTION)),
            movement=self.movement_left(),
            interaction=self.interaction_left,
        )

    def require(self, kind: ActionKind, declared_as: Sequence[DeclaredAction] = OTHER_ACTION) -> None:
        """Refuses an action that it cannot pay for. Under initiative dice it needs one of `declared_as`."""
        require_able(self.creature, kind, self.inspired)
        if kind is not ActionKind.REACTION:
            self._require_own_turn()
            self.require_declared(kind, declared_as)
        if not self.remaining(kind):
            raise Refusal("jad.action-spent", action=kind)

    def pay(self, kind: ActionKind, declared_as: Sequence[DeclaredAction] = OTHER_ACTION) -> None:
        """Spends an action of this kind, or refuses it."""
        self.require(kind, declared_as)
        self.spend(kind)

    def spend(self, kind: ActionKind) -> None:
        """Spends an action that has passed `require`. A new action ends the attack action under way."""
        if kind is ActionKind.ACTION:
            self.spent.actions += 1
            self.spent.attacks_left, self.spent.loading_fired = 0, False
        elif kind is ActionKind.BONUS_ACTION:
            self.spent.bonus_action = True
        else:
            self.spent.reaction = True

    def require_declared(self, kind: ActionKind, declared_as: Sequence[DeclaredAction]) -> None:
        if declaration := self.declaration:
            declared = declaration.actions if kind is ActionKind.ACTION else [declaration.bonus_action]
            if not any(action in declared_as for action in declared):
                raise Refusal("jad.not-declared")

    def require_movement(self, cost: int, gait: Gait | None = None) -> None:
        """Refuses movement that it cannot pay for."""
        self._require_own_turn()
        require_mobile(self.able_creature)
        if not self._moves:
            raise Refusal("jad.not-declared")
        if cost > (left := self.movement_left(gait)):
            raise Refusal("jad.too-little-movement", cost=cost, left=left)

    def pay_movement(self, cost: int) -> None:
        self.require_movement(cost)
        self.spent.movement += cost

    @property
    def _moves(self) -> int:
        """How many times its speed it has. Under initiative dice, even the first must be declared."""
        return (self.declaration is None or self.declaration.moves) + self.spent.dashes

    def _require_own_turn(self) -> None:
        if not self.own_turn:
            raise Refusal("jad.not-own-turn")
