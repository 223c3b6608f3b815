"""The saves against travel fatigue (Cestovní únava), in both ways of measuring a journey."""

from collections.abc import Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.creature.vitality import add_exhaustion
from resolvers.jad.creature.work_units import work_per_roll
from resolvers.jad.hardship.exhaustion import exhaustion_save
from resolvers.jad.travel.party_rolls import PartyRolls, can_change_rolls, failed
from schema.jad.checks.rolls import RollOptions
from schema.jad.creature import Creature
from schema.jad.travel.pace import BaseTraveler
from schema.jad.travel.party import PartyRoll

EXHAUSTION_THAT_HINDERS_SAVES = 3


class FatigueSaves:
    """A day's saves. A traveler's failure stays open to inspiration until something else depends on it."""

    def __init__(self, travelers: Sequence[BaseTraveler], context: RuleContext) -> None:
        self._rolls = PartyRolls([one.creature for one in travelers], context)
        self._context = context
        self._open: dict[int, list[PendingRoll]] = {}
        """The failures that have brought no exhaustion yet, by the creature's `id`."""

    def mount_fails(self, mount: Creature, dc: int) -> bool:
        """Rolls a mount's save, which is final at once, since its rider's save depends on it."""
        roll = self._roll(mount, None, dc)
        self._apply([roll])
        return roll.fails

    def roll_for(self, traveler: BaseTraveler, dc: int) -> None:
        """Rolls a traveler's save. A failure brings its exhaustion now, unless a choice could undo it."""
        creature = traveler.creature
        self.apply_if_hindering(creature)
        roll = self._roll(creature, traveler.save, dc)
        if roll.fails and (can_change_rolls(creature) or self._context.choices.any_made):
            self._open.setdefault(id(creature), []).append(roll)
        else:
            self._apply([roll])

    def apply_if_hindering(self, creature: Creature) -> None:
        """Makes a creature's open failures final if their exhaustion would bear on what comes next."""
        if creature.exhaustion + len(self._open.get(id(creature), [])) >= EXHAUSTION_THAT_HINDERS_SAVES:
            self._apply(self._open.pop(id(creature), []))

    def settle(self) -> list[PartyRoll]:
        """Takes the choices on the open failures, applies those that remain, and returns all the saves."""
        still_open = {id(roll) for rolls in self._open.values() for roll in rolls}
        pending = [roll for roll in self._rolls.made if id(roll) in still_open]
        self._rolls.settle(lambda: failed(pending))
        self._apply(pending)
        return [self._rolls.outcome(roll) for roll in self._rolls.made]

    def _roll(self, creature: Creature, options: RollOptions | None, dc: int) -> PendingRoll:
        self._context.budget.spend(work_per_roll(creature))
        return self._rolls.roll(exhaustion_save(creature, options), dc)

    def _apply(self, rolls: list[PendingRoll]) -> None:
        for roll in rolls:
            if not self._rolls.outcome(roll).success and roll.test.creature:
                add_exhaustion(roll.test.creature, 1, self._context)
