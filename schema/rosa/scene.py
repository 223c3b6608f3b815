"""What happens during a scene."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Name
from schema.records import record
from schema.rosa.character import MAX_TRAITS, Count, Text
from schema.rosa.ledger import Award, PlayerRequest, TableResult


@record
class FlashbackRequest(PlayerRequest):
    """A player declares that their character came prepared."""

    preparation: Text | None = None
    """What was bought or arranged, for the explanation."""


@record
class SkillRoll:
    """A roll on a skill, as it fell at the table."""

    trait: Name
    """The name of one of the character's skills, abilities or knowledges."""
    successes: Count = 0
    """Successes on the dice alone, with none added. Five make a critical success."""
    critical_failure: bool = False
    """It was a critical failure."""


@record
class SceneRewardRequest(PlayerRequest):
    """What a player may have earned in the scene."""

    practice: Annotated[list[SkillRoll], Field(max_length=MAX_TRAITS)] = field(default_factory=list)
    """Rolls on skills. A critical one locks a point to its skill, once in a scene."""
    danger_xp: Award = 0
    """The game master's award for mortal danger, grave wounds or high drama: 1 to 3 in a scene."""


@record
class RewardResult(TableResult):
    """The characters, and what the player earned."""

    xp: int
    """All the experience earned, of whatever kind."""
