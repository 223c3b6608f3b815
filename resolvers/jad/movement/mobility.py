"""A creature's speeds, and what a sáh of movement costs it."""

from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.condition_rules import active_rules, has
from resolvers.jad.creature.effects import causes
from resolvers.jad.creature.encumbrance import LOADS
from resolvers.jad.creature.vitality import is_dead, speed
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.movement.stretches import Gait, Stretch
from schema.jad.terms import Condition, Load, Size, Status
from schema.refusals import Refusal

HAULING_SPEED = 1
SHORTEST_RETREAT = 1
"""The sáhy that a lure takes."""
SIZES_TO_DRAG_FREELY = 2


class MovePrice(NamedTuple):
    gait: Gait
    """How the stretch is crossed in the end."""
    per_sah: int


class Mobility:
    """How a creature can move as things stand. A load of None is more than it can carry."""

    def __init__(self, creature: Creature, load: Load | None = Load.LIGHT) -> None:
        self._size = creature.size
        self._state = {row.code for row, _ in active_rules(creature)}
        own = {Gait.SWIM: creature.swim_speed, Gait.CLIMB: creature.climb_speed, Gait.FLY: creature.fly_speed}
        self.speeds = {Gait.WALK: _loaded_speed(creature, creature.speed, load)} | {
            gait: _loaded_speed(creature, base, load) for gait, base in own.items() if base
        }
        """For the gaits that it has a speed of its own for."""

    @property
    def usual_gait(self) -> Gait:
        """What it does in place of walking."""
        if EffectKind.SUBMERGED in self._state:
            return Gait.SWIM
        return Gait.CRAWL if Condition.PRONE in self._state else Gait.WALK

    @property
    def fastest_gait(self) -> Gait:
        """Its usual gait, or flying if it is free to fly and does so faster."""
        flies = self.usual_gait is Gait.WALK and self.speed(Gait.FLY) > self.speed()
        return Gait.FLY if flies else self.usual_gait

    def speed(self, gait: Gait | None = None) -> int:
        """Returns the speed that a gait draws on, by default the usual one."""
        return self.speeds.get(gait or self.usual_gait, self.speeds[Gait.WALK])

    def left(self, moves: int, spent: int, gait: Gait | None = None) -> int:
        """Returns what remains of so many moves. What is spent at one speed counts against every other."""
        return max(self.speed(gait) * moves - spent, 0)

    def price(self, stretch: Stretch, crowded: bool = False, dragging: Size | None = None) -> MovePrice:
        """Works out the cost of each sáh of a stretch, and refuses one that the creature cannot enter.

        `crowded` leads through another creature's space, and `dragging` is the size of one that it holds.
        """
        gait = self.usual_gait if stretch.gait is Gait.WALK else stretch.gait
        if gait is Gait.FLY and (gait not in self.speeds or self.usual_gait is not Gait.WALK):
            raise Refusal("jad.cannot-fly", stretch, "gait")
        difficult = stretch.difficult or crowded or EffectKind.CLINGING in self._state
        per_sah = 1 + (gait not in self.speeds) + difficult + self._squeezes(stretch)
        if dragging and larger_by(self._size, dragging) < SIZES_TO_DRAG_FREELY:
            per_sah *= 2
        return MovePrice(gait, per_sah)

    def _squeezes(self, stretch: Stretch) -> bool:
        too_large_by = larger_by(self._size, stretch.space) if stretch.space else 0
        if too_large_by > 1:
            raise Refusal("jad.space-too-small", stretch, "space", size=self._size, space=stretch.space)
        return too_large_by == 1 or EffectKind.SQUEEZING in self._state


def _loaded_speed(creature: Creature, base: int, load: Load | None) -> int:
    if load is None:
        return min(speed(creature, base), HAULING_SPEED)
    return speed(creature, max(base - LOADS[load].speed_penalty, 0))


def larger_by(size: Size, other: Size) -> int:
    """Returns how many size classes the first has over the second."""
    return size.ordinal - other.ordinal


def require_mobile(creature: Creature) -> None:
    """Refuses a creature that something holds in place."""
    if held_by := causes(creature, lambda row: row.immobile):
        raise Refusal("jad.cannot-move", creature, cause=held_by)


def can_stand(creature: Creature, walking_speed: int) -> bool:
    """Whether it is prone and able to get up. A failed death save keeps down one who fights on."""
    kept_down = creature.status is Status.DYING and creature.death_save_failures
    return walking_speed > 0 and not kept_down and has(creature, Condition.PRONE)


def standing_cost(walking_speed: int) -> int:
    return walking_speed // 2


def warn_of_fall(creature: Creature, context: RuleContext) -> None:
    """Explains that a flier without speed falls. Only the table knows whether it is in the air."""
    if creature.fly_speed and not speed(creature, creature.fly_speed) and not is_dead(creature):
        context.step("jad.flier-falls", creature.id)
