"""Refreshing the magic deck, and the ritual that trades its cards."""

from typing import Annotated

from pydantic import Field

from schema.cards.pack import Cards
from schema.cards.state import Amount, GameTime, StateRequest, StateResult
from schema.records import record


@record
class Sitting:
    """A meditation or a personal ritual. There may be one of the two in 24 hours."""

    starts_at: GameTime
    """When it begins, in minutes of game time from any fixed moment."""
    magic_place: bool
    """The place has magical potential, as it must."""
    minutes: Amount | None = None
    """How long the character can sit, if the service should check that it is enough."""


@record
class Meditation(Sitting):
    """An hour's meditation."""

    disturbed: bool = False
    """Something broke in on it, which spoils it."""


@record
class RefreshMagicRequest(StateRequest):
    """Getting the magic deck back."""

    meditation: Meditation | None = None
    """Without one the character takes a Šrám, which is open only once the magic deck is empty."""


@record
class RefreshMagicResult(StateResult):
    """The magic deck, whole and shuffled."""

    scars_taken: int
    """1, or 0 for a meditation."""
    minutes: int
    """The game time that it took."""


@record
class RitualSwapRequest(StateRequest, Sitting):
    """A personal ritual. The cards of the two lists trade places pair by pair."""

    to_magic: Annotated[Cards, Field(min_length=1)]
    """Stamina cards that become magic cards."""
    to_stamina: Annotated[Cards, Field(min_length=1)]
    """As many magic cards that become stamina cards."""


@record
class RitualSwapResult(StateResult):
    """The decks after the ritual, both shuffled."""

    minutes: int
    """The game time that it took."""
