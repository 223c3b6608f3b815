"""The saves against travel fatigue (Cestovní únava), in both ways of measuring a journey."""

from collections.abc import Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.vitality import add_exhaustion
from resolvers.jad.travel.open_rolls import OpenRoll, OpenRolls, failed
from resolvers.jad.travel.party import exhaustion_save
from schema.jad.creature import Creature
from schema.jad.travel.marching import Wayfarer
from schema.jad.travel.party import PartyRoll

TELLING_EXHAUSTION = 3
"""From this level on, exhaustion bears on later saves, and soon on whether the party goes on."""


class FatigueSaves:
    """A day's saves. A traveler's failure stays open to inspiration until something else depends on it."""

    def __init__(self, travelers: Sequence[Wayfarer], context: RuleContext) -> None:
        self._rolls = OpenRolls([one.creature for one in travelers], context)
        self._context = context
        self._thrown: list[OpenRoll] = []
        self._open: dict[int, list[OpenRoll]] = {}

    def tires_mount(self, mount: Creature, dc: int) -> bool:
        [roll] = self._rolls.throw([exhaustion_save(mount, None)], dc)
        self._thrown.append(roll)
        self._close([roll])
        return roll.fails

    def test(self, traveler: Wayfarer, dc: int) -> None:
        creature = traveler.creature
        self._catch_up(creature)
        [roll] = self._rolls.throw([exhaustion_save(creature, traveler.save)], dc)
        self._thrown.append(roll)
        if roll.fails and (creature.inspiration or self._context.choices.any_made):
            self._open.setdefault(id(creature), []).append(roll)
        else:
            self._close([roll])

    def catch_up(self, travelers: Sequence[Wayfarer]) -> None:
        for traveler in travelers:
            self._catch_up(traveler.creature)

    def settle(self) -> list[PartyRoll]:
        pending = sorted(
            (roll for rolls in self._open.values() for roll in rolls), key=lambda roll: roll.index
        )
        self._rolls.settle(lambda: failed(pending))
        self._close(pending)
        return [roll.judge(self._context) for roll in self._thrown]

    def _catch_up(self, creature: Creature) -> None:
        if creature.exhaustion + len(self._open.get(id(creature), [])) >= TELLING_EXHAUSTION:
            self._close(self._open.pop(id(creature), []))

    def _close(self, rolls: list[OpenRoll]) -> None:
        for roll in rolls:
            if not roll.judge(self._context).success and (creature := roll.attempt.test.creature):
                add_exhaustion(creature, 1, self._context)
