"""Keeping up a spell (Soustředění)."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.terms import Dc
from schema.records import record


@record
class ConcentrationRequest(Request, Deciding, RollOptions):
    """The Constitution save after a hit or an upset. With neither `damage` nor `dc`, the DC is 10."""

    creature: Creature | None = None
    """Who concentrates. Without one, `modifier` is the whole bonus."""
    damage: Annotated[int, Field(ge=1, le=2 * MAX_AMOUNT)] | None = None
    """The `damageDealt` of the hit that calls for it."""
    dc: Dc | None = None
    """For an upset that is no hit, or in place of the DC that `damage` gives."""


@record
class ConcentrationResult(Outcome):
    """Whether the concentration holds."""

    creature: Creature | None
    """No longer concentrating, if it failed."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
