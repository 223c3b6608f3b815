"""What rolling for a creature costs the request's budget."""

from schema.jad.creature import Creature

_WORK_PER_ROLL = 100
_WORK_PER_EFFECT = 8
_WORK_PER_LOOK = 3
_WORK_PER_CONCENTRATION = 5


def work_per_roll(creature: Creature) -> int:
    """Returns the work units of one roll, which reads all that lies on the creature."""
    return _WORK_PER_ROLL + _WORK_PER_EFFECT * (len(creature.effects) + len(creature.injuries))


def size_of_effects(creature: Creature) -> int:
    """Returns the work units of going once through its injuries and effects, with their lists."""
    listed = sum(
        len(one.modifiers)
        + len(one.extra_damage)
        + _WORK_PER_CONCENTRATION * one.concentration
        + len(one.immunities + one.resistances + one.vulnerabilities)
        for one in creature.effects
    )
    return _WORK_PER_LOOK * (len(creature.effects) + len(creature.injuries)) + listed
