"""Damage, and what it does to a creature."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.envelope import Request
from schema.jad.creature import Creature
from schema.jad.terms import DamageProperty, DamageType
from schema.records import record
from schema.scalars import Dice


@record
class DamagePart:
    """Damage of one type."""

    amount: Dice
    """Dice such as `2k6 + 3`, or a number."""
    type: DamageType
    """Decides which defences apply, whatever tags the dice carry."""
    properties: Annotated[list[DamageProperty], Field(max_length=10)] = field(default_factory=list)
    """Whether it is magical, silvered and so on."""


DamageParts = Annotated[list[DamagePart], Field(min_length=1, max_length=20)]


@record
class DamageRequest(Request):
    """One hit on one creature."""

    damage: DamageParts
    """The parts of the hit, rolled in this order."""
    target: Creature
    """Who takes it. Without hit points, the damage is only counted."""
    critical: bool = False
    """A critical hit costs the dying two failures."""


@record
class DamageTaken:
    """Parts of one type that the defences treat alike."""

    type: DamageType
    """Their type."""
    rolled: int
    """Before defences."""
    dealt: int
    """After them."""


@record
class Harm:
    """What a hit did."""

    damage_dealt: int
    """After defences, and before temporary hit points."""
    parts: list[DamageTaken]
    """The same, by type."""
    concentration_dc: int | None
    """The DC of the Constitution save that the target now owes, if it is concentrating."""


@record
class DamageResult(Harm):
    """The hit, and the target after it."""

    target: Creature
    """Ready to be sent again."""
