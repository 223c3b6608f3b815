"""What a whole fight lays down for attacks and damage that have no options of their own."""

from typing import NamedTuple


class FightSetting(NamedTuple):
    """The rules of a fight that reach its maneuvers, and the start and the end of its turns."""

    average_damage: bool = False
    underwater: bool = False
    initiative_dice: bool = False


PLAIN_SETTING = FightSetting()
