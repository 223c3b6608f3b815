"""What a whole fight lays down for attacks and damage that have no options of their own."""

from typing import NamedTuple

from schema.jad.weapons import UnderwaterRule


class FightSetting(NamedTuple):
    """The rules of a fight that reach its maneuvers, and the start and the end of its turns."""

    average_damage: bool = False
    underwater: bool = False
    initiative_dice: bool = False
    underwater_rule: UnderwaterRule = UnderwaterRule.BY_DAMAGE_TYPE


PLAIN_SETTING = FightSetting()
