"""The saves against travel fatigue (Cestovní únava), in both ways of measuring a journey."""

from collections.abc import Sequence

from resolvers.choices import Choices
from resolvers.jad.creature.vitality import add_exhaustion
from resolvers.jad.travel.open_rolls import OpenRoll, OpenRolls, failed
from resolvers.jad.travel.party import exhaustion_save
from resolvers.play import Play
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.travel.marching import Wayfarer
from schema.jad.travel.party import PartyChoice, PartyRoll

TELLING_EXHAUSTION = 3
"""From this level on, exhaustion bears on later saves, and soon on whether the party goes on."""


class Fatigue:
    """A day's saves. A traveler's failure stays open to inspiration until something else depends on it."""

    def __init__(self, travelers: Sequence[Wayfarer], made: Sequence[PartyChoice], play: Play) -> None:
        self._rolls = OpenRolls(made, PartyChoice, RollChoiceKind, [one.creature for one in travelers], play)
        self._play = play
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
        if roll.fails and (creature.inspiration or self._rolls.made):
            self._open.setdefault(id(creature), []).append(roll)
        else:
            self._close([roll])

    def catch_up(self, travelers: Sequence[Wayfarer]) -> None:
        for traveler in travelers:
            self._catch_up(traveler.creature)

    def settle(self) -> tuple[list[PartyRoll], list[PartyChoice]]:
        pending = sorted(
            (roll for rolls in self._open.values() for roll in rolls), key=lambda roll: roll.index
        )
        still_open = self._rolls.settle(lambda: failed(pending))
        Choices(self._rolls.others, self._play).still_open()
        self._close(pending)
        return [roll.judge(self._play) for roll in self._thrown], still_open

    def _catch_up(self, creature: Creature) -> None:
        if creature.exhaustion + len(self._open.get(id(creature), [])) >= TELLING_EXHAUSTION:
            self._close(self._open.pop(id(creature), []))

    def _close(self, rolls: list[OpenRoll]) -> None:
        for roll in rolls:
            if not roll.judge(self._play).success and (creature := roll.attempt.test.creature):
                add_exhaustion(creature, 1, self._play)
