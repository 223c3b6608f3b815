"""Jizvy: taking one, and healing it."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.drd2.characters import (
    MAX_SCARS,
    USUAL_THREAT,
    Bonus,
    Enemy,
    Hero,
    Points,
    Scar,
    ScarLevel,
    Sheet,
    Threat,
)
from schema.drd2.checks import TestRoll
from schema.drd2.payments import Accounts, Funding, LedgerEntry, SceneRequest, Split
from schema.engine.envelope import Request
from schema.engine.field_markers import InsteadOfState
from schema.engine.scalars import Id
from schema.records import record


@record
class ScarRequest(Request, Funding, Sheet):
    """A new scar for a hero or an enemy."""

    scar: Scar = field()
    """The scar."""
    price: Points = 0
    """What a hero owes in the scar's attribute. Free resources and edge cover what the scar does not."""


@record
class ScarResult:
    """The sheet with its new scar."""

    gained: int
    """The resources that the scar gave."""
    used: int
    """Those of them that went on the price."""
    lost: int
    """The rest."""
    hero: Hero | None
    """The hero, if one was given."""
    enemy: Enemy | None
    """The enemy, if one was given."""
    ledger: list[LedgerEntry]
    """Every point gained or spent, in order."""


@record
class Healer(Sheet):
    """Whoever tends the wounded hero. A hero adds nothing to the roll, an enemy its characteristic."""

    level: Annotated[Bonus | None, InsteadOfState] = None
    """The bonus, whatever the sheet says."""


@record
class HealingSplit(Split):
    """What a hero spends on healing. Other attributes may serve only once the scar's own is empty."""

    edge: Points = 0
    """Of Výhoda, in place of any resource."""


@record
class HealScarRequest(SceneRequest):
    """The end of a scar's treatment."""

    id: Id | None = None
    """Names the wounded hero in choices, rolls and steps."""
    hero: Hero
    """The wounded hero, with the resources they have by now."""
    scar_index: Annotated[int, Field(ge=0, le=MAX_SCARS - 1)] = 0
    """The scar's place in the hero's `scars`, from 0."""
    levels: ScarLevel | None = None
    """How many of its levels to heal. Left out, all."""
    healer: Healer | None = None
    """Left out, the hero tends their own scar."""
    threat: Threat = USUAL_THREAT
    """The healer's Ohrožení, by the comfort, quiet and tools at hand."""
    split: HealingSplit | None = None
    """Left out: the scar's attribute, then the others in the order body, soul, influence, then edge."""


@record
class HealScarResult(Accounts, TestRoll):
    """The healer's test, and the hero after it."""

    healed_levels: int
    """How many levels of the scar are gone."""
    hero: Hero
    """The wounded hero afterwards."""
    healer: Healer | None
    """The healer afterwards, if one was given."""
    fate: Points
    """The fate that is left."""
