"""How hard a fight is by the book's estimate."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.terms import MAX_CREATURES
from schema.records import Term, record

MAX_FOES = 1000


class EncounterDifficulty(Term):
    """The four grades of foes: Slabí, Silní, Nebezpeční and Smrtící."""

    WEAK = auto()
    STRONG = auto()
    DANGEROUS = auto()
    DEADLY = auto()


@record
class EncounterDifficultyRequest(Request):
    """A party and its foes."""

    levels: Annotated[list[Annotated[int, Field(ge=1, le=20)]], Field(min_length=1, max_length=MAX_CREATURES)]
    """The level of each character."""
    challenge_ratings: Annotated[
        list[Annotated[float, Field(ge=0, le=30)]], Field(min_length=1, max_length=MAX_FOES)
    ]
    """The Nebezpečnost of each foe: 0.125, 0.25, 0.5 or a whole number."""


@record
class EncounterDifficultyResult:
    """The grade of the foes, and the figure that it follows from."""

    difficulty: EncounterDifficulty
    """How hard they are for this party."""
    experience: int
    """What all of them together are worth."""
    strong_rating: int | None
    """For one foe against four to six characters, the rating that would be `STRONG`. Otherwise null."""
    strength: float | None
    """For how many characters the foes would be `STRONG`. Null with `strongRating` or `tooStrong`."""
    too_strong: list[float]
    """The ratings that the book advises against for this party. Any of them makes the fight `DEADLY`."""
