"""What a player may decide once the dice are seen."""

from dataclasses import field
from enum import auto
from typing import Annotated, Self

from pydantic import Field

from schema.engine.envelope import Choice
from schema.engine.scalars import Id, Name
from schema.records import Term, record


class RollChoiceKind(Term):
    """What may be decided after a roll. The first five cost a point of inspiration.

    `PASS_SAVE` costs a use of a resource that passes saves, such as legendary resistance.
    """

    REROLL = auto()
    PLUS_TWO = auto()
    FORCE_REROLL = auto()
    STAY_UP = auto()
    DEFY_INJURIES = auto()
    KNOCK_OUT = auto()
    FIGHT_ON = auto()
    TAKE_INJURY = auto()
    SECOND_INJURY = auto()
    PASS_SAVE = auto()


@record
class RollChoice(Choice):
    """A decision after a roll. Its price is in points of inspiration."""

    kind: RollChoiceKind
    """What is decided."""
    target_id: Id | None = None
    """Whom it concerns, where the actor may have it for several: who is spared, or rolled against."""
    purpose: Name | None = None
    """Which roll, where the actor makes several at once: its `purpose` in the answer's `rolls`."""

    def fits(self, offered: Self) -> bool:
        named = self.target_id in (None, offered.target_id) and self.purpose in (None, offered.purpose)
        return named and super().fits(offered)


RollChoices = Annotated[list[RollChoice], Field(max_length=100)]


@record
class Deciding:
    """A request whose dice may leave something to decide."""

    choices: RollChoices = field(default_factory=list)
    """Decisions after the roll, in the order made, from the `choices` of an answer with the same seed."""
