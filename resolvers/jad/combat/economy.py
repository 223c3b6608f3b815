"""What a round gives a creature to spend, and the movement that it buys."""

from dataclasses import dataclass, field

from resolvers.jad.checks import d20
from resolvers.jad.combat.strikes import provokes
from resolvers.jad.creature.actions import can_take, comes_from, require_able, spend_reaction
from resolvers.jad.creature.effects import add_condition, end_effects, remove_condition
from resolvers.jad.creature.influences import has
from resolvers.jad.creature.injuries import INJURY_DC, wounds
from resolvers.jad.creature.vitality import speed
from resolvers.jad.travel.load import LOADS
from resolvers.play import Play
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.combat.plans import PlannedMove, PlanStep, TurnLeft, TurnRequest
from schema.jad.effects import EffectKind
from schema.jad.terms import Ability, ActionKind, Condition, Size
from schema.refusals import Refusal, needed

SIZES_TO_PASS = 2
MAX_DASHES = 100


@dataclass
class Economy:
    """A round in progress. Each step checks all that it needs before it changes anything."""

    request: TurnRequest
    play: Play
    provoked: list[str] = field(default_factory=list)
    saves: list[Outcome] = field(default_factory=list)
    stopped: bool = False

    def __post_init__(self) -> None:
        self.creature, self.spent = self.request.creature, self.request.spent

    @property
    def speed(self) -> int:
        if not (self.request.own_turn and self.request.declared_move):
            return 0
        return speed(self.creature, max(self.creature.speed - LOADS[self.request.load].speed_penalty, 0))

    @property
    def movement_left(self) -> int:
        return max(self.speed * (1 + self.spent.dashes) - self.spent.movement, 0)

    def remaining(self, kind: ActionKind) -> int:
        if not can_take(self.creature, kind):
            return 0
        if kind is ActionKind.REACTION:
            return int(not self.spent.reaction)
        if not self.request.own_turn:
            return 0
        if kind is ActionKind.BONUS_ACTION:
            return int(not self.spent.bonus_action)
        return max(self.request.actions_per_turn - self.spent.actions, 0)

    def left(self) -> TurnLeft:
        acting = self.request.own_turn and not has(self.creature, Condition.INCAPACITATED)
        acting = acting and not has(self.creature, EffectKind.SURPRISED)
        return TurnLeft(
            actions=self.remaining(ActionKind.ACTION),
            attacks=self.spent.attacks_left if acting else 0,
            bonus_action=bool(self.remaining(ActionKind.BONUS_ACTION)),
            reaction=bool(self.remaining(ActionKind.REACTION)),
            movement=self.movement_left,
            interaction=acting and not self.spent.interacted,
        )

    def pay(self, kind: ActionKind) -> None:
        require_able(self.creature, kind)
        if not self.remaining(kind):
            raise Refusal("jad.action-spent", action=kind)
        if kind is ActionKind.ACTION:
            self.spent.actions, self.spent.attacks_left, self.spent.loading_fired = (
                self.spent.actions + 1,
                0,
                False,
            )
        elif kind is ActionKind.BONUS_ACTION:
            self.spent.bonus_action = True
        else:
            self.spent.reaction = True

    def move(self, step: PlanStep) -> None:
        creature, move = self.creature, needed(step.move, step, "move")
        self._require_way(step, move)
        rate = 1 + (move.difficult or move.through is not None) + has(creature, Condition.PRONE)
        if move.dragging and self._larger_by(move.dragging) > -SIZES_TO_PASS:
            rate *= 2
        self._use_movement(move.distance * rate)
        unaided = bool(self.spent.dashes) or not move.supported
        limping = move.distance > 1 and unaided and any(row.move_save for row in wounds(creature))
        if limping and not has(creature, Condition.PRONE) and not self._withstands(bool(self.spent.dashes)):
            add_condition(creature, Condition.PRONE, self.play)
        elif not self.spent.disengaged:
            self.provoked += [foe for foe in move.leaves_ids if provokes(creature, foe)]

    def rise(self, step: PlanStep) -> None:
        """Pays for standing up, which a foe may yet prevent."""
        if not has(self.creature, Condition.PRONE) or not self.speed:
            raise Refusal("jad.cannot-stand")
        self._use_movement(self.speed // 2)

    def stand_up(self, step: PlanStep) -> None:
        self.rise(step)
        remove_condition(self.creature, Condition.PRONE, self.play)

    def drop_prone(self, step: PlanStep) -> None:
        if not self.request.own_turn:
            self.pay(ActionKind.REACTION)
            spend_reaction(self.creature, self.play)
        add_condition(self.creature, Condition.PRONE, self.play)

    def dash(self, step: PlanStep) -> None:
        if not end_effects(self.creature, lambda effect: effect.kind is EffectKind.FREE_DASH, self.play):
            self.pay(step.using)
        if not any(row.dash_save for row in wounds(self.creature)) or self._withstands(False):
            self.spent.dashes = min(self.spent.dashes + 1, MAX_DASHES)

    def _require_way(self, step: PlanStep, move: PlannedMove) -> None:
        if comes_from(self.creature, Condition.FRIGHTENED, step.target_id):
            raise Refusal("jad.cannot-approach")
        if move.ends_on_creature:
            raise Refusal("jad.space-taken")
        forced = comes_from(self.creature, EffectKind.SLIPPED_PAST, step.target_id)
        if move.through and abs(self._larger_by(move.through)) < SIZES_TO_PASS and not forced:
            raise Refusal("jad.foe-in-the-way")

    def _larger_by(self, size: Size) -> int:
        return list(Size).index(size) - list(Size).index(self.creature.size)

    def _use_movement(self, cost: int) -> None:
        if cost > self.movement_left:
            raise Refusal("jad.out-of-movement", cost=cost, left=self.movement_left)
        self.spent.movement += cost

    def _withstands(self, disadvantage: bool) -> bool:
        test = d20.save_test(
            self.creature, Ability.CONSTITUTION, options=RollOptions(disadvantage=disadvantage)
        )
        self.saves.append(d20.against(test, INJURY_DC, self.play))
        self.stopped = not self.saves[-1].success
        return not self.stopped
