"""Magic items, wonders, scrolls, potions and research."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.field_markers import InsteadOfState
from schema.jad.creature import Creature
from schema.jad.downtime.durations import ScenesNeeded, TimeSpan
from schema.jad.downtime.money import CostTier, Lifestyle
from schema.jad.downtime.scenes import Project
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.jad.terms import Level
from schema.records import Term, record


class Rarity(Term):
    """How rare a magic item is (Vzácnost)."""

    COMMON = auto()
    UNCOMMON = auto()
    RARE = auto()
    VERY_RARE = auto()
    LEGENDARY = auto()
    ARTIFACT = auto()


class MagicWork(Term):
    """What is made or invented. Scrolls and potions have a table of their own."""

    ITEM = auto()
    WONDER = auto()
    SPELL = auto()
    SCROLL = auto()
    POTION = auto()


class EnchantingStage(Term):
    """Whether a thing is made, invented, or both in one go."""

    MAKING = auto()
    RESEARCH = auto()
    RESEARCH_AND_MAKING = auto()


class ResearchSurcharge(Term):
    """What the game master may add when research is joined with making."""

    COST = auto()
    TIME = auto()


@record
class EnchantingRequest(Request):
    """A work of magic to plan. It needs a `spellLevel` or a `rarity`."""

    kind: MagicWork = MagicWork.ITEM
    """What it is."""
    stage: EnchantingStage | None = None
    """If left out, a spell is researched and anything else is made."""
    spell_level: Annotated[int, Field(ge=0, le=9)] | None = None
    """The level of the spell or the effect."""
    rarity: Rarity | None = None
    """The item's rarity."""
    level: Annotated[Level | None, InsteadOfState] = None
    """The maker's level. If left out, the creature's; with neither, it is not checked."""
    creature: Creature | None = None
    """The maker."""
    lifestyle: Lifestyle | None = None
    """How the maker lives, to be compared with the table."""
    surcharge: ResearchSurcharge | None = None
    """For research joined with making: half as much gold again, or twice the time."""
    scenes_needed: ScenesNeeded | None = None
    """The game master's figure in place of the table's, to which joined research still adds its two."""
    stronghold: Stronghold | None = None
    """Where the work will be done."""


@record
class EnchantingResult:
    """What the work takes. A figure that the book leaves open is null."""

    spell_level: int
    """The table's row."""
    rarity: Rarity | None
    """The rarity on that row, if it has one."""
    level_needed: int
    """The lowest character level that can do it."""
    cost_tier: CostTier | None
    """Roughly what it costs, if the game master charges for it."""
    cost_factor: float
    """What that cost is multiplied by."""
    lifestyle_needed: Lifestyle | None
    """The least that gives fit conditions for the work."""
    lifestyle_met: bool | None
    """Whether the maker's reaches it. That is a guide, so falling short is not refused."""
    time: TimeSpan | None
    """Roughly how long it takes."""
    scenes_left: int | None
    """The scenes that it will take, with what the stronghold saves."""
    project: Project
    """To be played with `jad/downtime-scene`."""
