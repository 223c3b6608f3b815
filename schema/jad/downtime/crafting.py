"""Mundane crafting."""

from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Name
from schema.jad.creature import Creature
from schema.jad.downtime.money import Lifestyle
from schema.jad.downtime.scenes import Project
from schema.records import record


@record
class CraftingRequest(Request):
    """Mundane things that a character makes for their own use."""

    price: Annotated[float, Field(ge=0, le=1_000_000)]
    """What the usual amount sells for, in gold: one sword, a bundle of torches, a barrel of beer."""
    batches: Annotated[int, Field(ge=1, le=1000)] = 1
    """How many times the usual amount. With more than one, the craft no longer earns a living."""
    costly: bool = False
    """The game master finds it dear for the character's lifestyle, so that even one batch is paid for."""
    creature: Creature | None = None
    """The maker, who must be proficient with `tool`."""
    tool: Name | None = None
    """The tools of the craft."""
    count_days: bool = False
    """The 5E variant, which counts days of work rather than a scene, and always pays for materials."""
    workers: Annotated[int, Field(ge=1, le=1000)] = 1
    """How many share those days."""


@record
class CraftingResult:
    """What the work takes."""

    cost: float
    """Gold for materials. A copper piece is 0.01."""
    earns_living: bool
    """Whether the craft still pays for the maker's lifestyle meanwhile."""
    project: Project | None
    """Its one scene, for `jad/downtime-scene`; null when days are counted."""
    days: float | None
    """Days of work for each worker, when they are counted."""
    hours: float | None
    """The same, at eight hours a day."""
    free_lifestyle: Lifestyle | None
    """What 5E grants for those days."""
