"""Střet and rozsáhlá akce, outside a conflict."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.drd2.actions import Action, ActionResult, Protection, Reaction
from schema.drd2.characters import MAX_PARTICIPANTS, Character, Points
from schema.drd2.payments import SceneRequest
from schema.engine.scalars import Id
from schema.records import record


@record
class Attacker(Action, Character):
    """Whoever starts a contest, with their action."""


@record
class Defender(Reaction, Character):
    """Whoever opposes the attacker, with their counter-action."""


@record
class ContestRequest(SceneRequest):
    """An action that one or more others try to stop."""

    attacker: Attacker
    """Rolls first."""
    defenders: Annotated[list[Defender], Field(min_length=1, max_length=MAX_PARTICIPANTS)]
    """Each rolls alone, as listed."""
    target_id: Id | None = None
    """Whom the action is aimed at. Left out, the attacker if it helps, or else the defender."""
    simultaneous: bool = False
    """Nobody clearly acted first, so a tie goes to the highest die, the higher dice, then a roll-off."""


@record
class ContestResult(ActionResult):
    """How the contest went, and the state after it."""

    attacker: Character
    """The attacker afterwards."""
    defenders: list[Character]
    """The defenders afterwards."""
    fate: Points
    """The fate that is left."""


@record
class AreaDefender(Defender):
    """Whoever answers an area action with a counter-action."""

    protects: Protection
    """Whether it would stop the whole action, get this defender clear, or cover one target."""
    targeted: bool = True
    """`false` for someone who steps in though the action is not aimed at them."""


@record
class AreaActionRequest(SceneRequest):
    """One action against several at once."""

    attacker: Attacker
    """Rolls once for all."""
    defenders: Annotated[list[AreaDefender], Field(max_length=MAX_PARTICIPANTS)] = field(default_factory=list)
    """Those who react. Each rolls alone, as listed."""
    idle: Annotated[list[Character], Field(max_length=MAX_PARTICIPANTS)] = field(default_factory=list)
    """The targets who do not react. Against them the roll is a test."""


@record
class AreaActionResult(ContestResult):
    """Whom the area action reached, and the state after it."""

    idle: list[Character]
    """Those who did not react, afterwards."""
