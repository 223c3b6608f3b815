"""Losing stamina and getting it back."""

from dataclasses import field
from enum import auto

from schema.cards.pack import Cards
from schema.cards.state import Amount, StateRequest, StateResult
from schema.engine.scalars import Id
from schema.records import Term, record


@record
class DamageRequest(StateRequest):
    """Damage that a character takes."""

    amount: Amount
    """Points of damage. Each costs a stamina card, or a life once there is none."""
    discard_first: Cards = field(default_factory=list)
    """Stamina cards that the player gives up first if the damage reaches the hand. Then the lowest go."""


@record
class DamageResult(StateResult):
    """Where the damage went. The three parts add up to it."""

    from_deck: int
    """Cards lost from the top of the stamina deck."""
    from_hand: int
    """Stamina cards lost from the hand."""
    from_lives: int
    """The damage left for lives, which stop at 0."""


class BonusSign(Term):
    """A row of the energy table: where the bonus for Odolnost lies."""

    POSITIVE = auto()
    ZERO = auto()
    NEGATIVE = auto()


@record
class Fight:
    """The fight in which a character catches their breath."""

    id: Id
    """Any name for it. Refreshes are counted afresh whenever it differs from the last."""
    quiet_rounds: Amount
    """Rounds in which the character rested and played no card to attack. Three are needed."""


@record
class RefreshStaminaRequest(StateRequest):
    """A breather, in a fight or outside one."""

    fight: Fight | None = None
    """Left out if there is no fight."""
    minutes: Amount | None = None
    """Outside a fight, how long the rest is, if the service should check it. Five are needed."""


@record
class RefreshStaminaResult(StateResult):
    """The stamina deck, whole and shuffled."""

    energy_spent: int
    """What it cost."""
    refreshes_left: int | None
    """How many more this fight allows, energy permitting; null outside a fight."""


@record
class SleepRequest(StateRequest):
    """A sleep."""

    minutes: Amount
    """How long it lasts, in game minutes."""


@record
class SleepResult(StateResult):
    """The character on waking."""

    energy_gained: int
    """One for each full two hours, up to Odolnost."""
