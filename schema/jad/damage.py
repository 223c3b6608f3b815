"""Damage as it is described before it is rolled, and the defenses against it."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Dice
from schema.jad.terms import DamageProperty, DamageType
from schema.records import Term, record


@record
class DamagePart:
    """Damage of one type."""

    amount: Dice
    """Dice such as `2k6 + 3`, or a number."""
    type: DamageType
    """Decides which defenses apply, whatever tags the dice carry."""
    properties: Annotated[list[DamageProperty], Field(max_length=10)] = field(default_factory=list)
    """Whether it is magical, silvered and so on."""


Damage = Annotated[list[DamagePart], Field(max_length=20)]


@record
class Defense:
    """An immunity, a resistance or a vulnerability."""

    type: DamageType | None = None
    """The damage that it applies to; null for all damage."""
    unless: Annotated[list[DamageProperty], Field(max_length=10)] = field(default_factory=list)
    """Damage with any of these properties passes it by."""


Defenses = Annotated[list[Defense], Field(max_length=30)]


class CriticalRule(Term):
    """The book's critical hit, with every die at its highest and one more rolled, or 5E's doubled dice."""

    HIGHEST_PLUS_DIE = auto()
    DOUBLE_DICE = auto()


class SaveEffect(Term):
    """How much of the damage a successful save leaves."""

    HALF = auto()
    NONE = auto()
