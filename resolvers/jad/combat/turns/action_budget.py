"""What a round gives a creature to spend: its actions, its reaction and its movement."""

from dataclasses import dataclass, field

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.actions import can_take, require_able
from resolvers.jad.creature.effects import causes
from resolvers.jad.creature.load import LOADS
from resolvers.jad.creature.status_rules import has
from resolvers.jad.creature.vitality import speed
from schema.jad.checks.rolls import Outcome
from schema.jad.combat.initiative import DeclaredAction
from schema.jad.combat.plans import TurnLeft, TurnRequest
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.terms import ActionKind, Condition
from schema.refusals import Refusal

ANY_ACTION = tuple(DeclaredAction)


def is_alert(creature: Creature) -> bool:
    """Able to do the small things that take no action."""
    return not (has(creature, Condition.INCAPACITATED) or has(creature, EffectKind.SURPRISED))


def require_mobile(creature: Creature) -> None:
    if held_by := causes(creature, lambda row: row.immobile):
        raise Refusal("jad.cannot-move", creature, cause=held_by)


@dataclass
class ActionBudget:
    """A round in progress. Each step checks all that it needs before it changes anything."""

    request: TurnRequest
    context: RuleContext
    provoked: list[str] = field(default_factory=list)
    lured: list[str | None] = field(default_factory=list)
    saves: list[Outcome] = field(default_factory=list)
    stopped: bool = False

    def __post_init__(self) -> None:
        self.creature, self.spent = self.request.creature, self.request.spent

    @property
    def speed(self) -> int:
        return speed(self.creature, max(self.creature.speed - LOADS[self.request.load].speed_penalty, 0))

    @property
    def moves(self) -> int:
        """How many times its speed it has. Under initiative dice, even the first must be declared."""
        declaration = self.request.declaration
        return (declaration is None or declaration.moves) + self.spent.dashes

    @property
    def movement_left(self) -> int:
        return max(self.speed * self.moves - self.spent.movement, 0) if self.request.own_turn else 0

    def remaining(self, kind: ActionKind) -> int:
        if not can_take(self.creature, kind):
            return 0
        if kind is ActionKind.REACTION:
            return int(not self.spent.reaction)
        if not self.request.own_turn:
            return 0
        declaration = self.request.declaration
        if kind is ActionKind.BONUS_ACTION:
            return int(
                not self.spent.bonus_action and (declaration is None or bool(declaration.bonus_action))
            )
        actions = self.request.actions_per_turn
        return max(min(actions, len(declaration.actions) if declaration else actions) - self.spent.actions, 0)

    def left(self) -> TurnLeft:
        acting = self.request.own_turn and is_alert(self.creature)
        return TurnLeft(
            actions=self.remaining(ActionKind.ACTION),
            attacks=self.spent.attacks_left if acting else 0,
            bonus_action=bool(self.remaining(ActionKind.BONUS_ACTION)),
            reaction=bool(self.remaining(ActionKind.REACTION)),
            movement=self.movement_left,
            interaction=acting and not self.spent.interacted,
        )

    def pay(self, kind: ActionKind, fitting: tuple[DeclaredAction, ...] = (DeclaredAction.OTHER,)) -> None:
        """`fitting` are the declarations that allow it under initiative dice."""
        require_able(self.creature, kind)
        if kind is not ActionKind.REACTION:
            self._require_own_turn()
            self.require_declared(kind, fitting)
        if not self.remaining(kind):
            raise Refusal("jad.action-spent", action=kind)
        if kind is ActionKind.ACTION:
            self.spent.actions += 1
            self.spent.attacks_left, self.spent.loading_fired = 0, False
        elif kind is ActionKind.BONUS_ACTION:
            self.spent.bonus_action = True
        else:
            self.spent.reaction = True

    def require_declared(self, kind: ActionKind, fitting: tuple[DeclaredAction, ...]) -> None:
        if declaration := self.request.declaration:
            declared = declaration.actions if kind is ActionKind.ACTION else [declaration.bonus_action]
            if not any(action in fitting for action in declared):
                raise Refusal("jad.not-declared")

    def use_movement(self, cost: int) -> None:
        self._require_own_turn()
        require_mobile(self.creature)
        if not self.moves:
            raise Refusal("jad.not-declared")
        if cost > self.movement_left:
            raise Refusal("jad.too-little-movement", cost=cost, left=self.movement_left)
        self.spent.movement += cost

    def _require_own_turn(self) -> None:
        if not self.request.own_turn:
            raise Refusal("jad.not-own-turn")
