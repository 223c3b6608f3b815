"""Překvapení: a contest that one side does not know of."""

from enum import auto

from schema.drd2.characters import Character, Points
from schema.drd2.checks import Attempt, TestRoll
from schema.drd2.payments import Accounts, SceneRequest
from schema.records import Term, record


@record
class SurpriseSide(Attempt, Character):
    """One side of a surprise, with how they sneak or keep watch."""


@record
class SurpriseRequest(SceneRequest):
    """An ambush, a picked pocket, a way past the guards."""

    attacker: SurpriseSide
    """Takes a test to prepare unseen."""
    target: SurpriseSide
    """If that succeeds, takes a challenge to notice in time."""
    insignificant: bool = False
    """The game master deems the target so minor that the test alone achieves the aim."""


class SurpriseOutcome(Term):
    """How a surprise ended: in the test, without a challenge, or in the challenge either way."""

    BOTCHED = auto()
    ACHIEVED = auto()
    NOTICED = auto()
    SURPRISED = auto()


@record
class SurpriseResult(Accounts):
    """Who has the upper hand."""

    outcome: SurpriseOutcome
    """What came of it, after the payments made."""
    success: bool
    """Whether the target was caught unawares."""
    first_id: str | None
    """Who gets the initiative without a roll; give it to `conflict-round`. Null if nobody does."""
    test: TestRoll
    """The attacker's roll."""
    challenge: TestRoll | None
    """The target's roll, if it came to one."""
    attacker: Character
    """The attacker afterwards."""
    target: Character
    """The target afterwards."""
    fate: Points
    """The fate that is left."""
