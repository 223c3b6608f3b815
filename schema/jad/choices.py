"""What a player may decide once the dice are seen."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.envelope import Choice
from schema.records import Term, record


class RollChoiceKind(Term):
    """The first four cost a point of inspiration. The last four are open as a creature drops to 0."""

    REROLL = auto()
    PLUS_TWO = auto()
    FORCE_REROLL = auto()
    STAY_UP = auto()
    KNOCK_OUT = auto()
    FIGHT_ON = auto()
    TAKE_INJURY = auto()


@record
class RollChoice(Choice):
    """A decision after a roll. Its price is in points of inspiration."""

    kind: RollChoiceKind
    """What is decided."""


RollChoices = Annotated[list[RollChoice], Field(max_length=100)]
