"""Carousing."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.jad.downtime.enchanting import Rarity
from schema.jad.downtime.money import DailyGold, Lifestyle
from schema.jad.downtime.scenes import SceneOptions, SceneResult
from schema.records import Term, record

MAX_PURSE = 1_000_000_000

Purse = Annotated[float, Field(ge=0, le=MAX_PURSE)]


class CarousingEvent(Term):
    """The carousing table: eleven benefits, eleven problems, and the twelve that rolls twice more."""

    NEW_FRIENDS = auto()
    LUCKY_GAMBLING = auto()
    MAGIC_ITEM = auto()
    LOVE = auto()
    LEGENDARY_SPREE = auto()
    UNEXPECTED_INFORMATION = auto()
    GRATITUDE = auto()
    POTIONS = auto()
    CONTACTS = auto()
    PRODUCTIVE_FUN = auto()
    FEY_FAVOR = auto()
    CURSE = auto()
    ACCUSATION = auto()
    JILTED_SPOUSE = auto()
    FRAUD = auto()
    MEMORY_LOSS = auto()
    ACCIDENT = auto()
    ADDICTION = auto()
    OBLIGATION = auto()
    BANISHMENT = auto()
    DISGRACE = auto()
    SECRET = auto()
    ROLL_TWICE = auto()


CarousingEvents = Annotated[list[CarousingEvent], Field(max_length=100)]


@record
class CarousingRequest(Request, SceneOptions):
    """A spree. The roll is on Charisma unless another ability or a skill is named."""

    lifestyle: Lifestyle
    """In what style. It costs as much as a hundred days of living so."""
    daily_gold: DailyGold | None = None
    """What a day of an aristocratic lifestyle costs, if more than 10 gold."""
    gold: Purse | None = None
    """The character's purse, if the service is to check it and work out any debt. A silver piece is 0.1."""
    benefits: CarousingEvents = field(default_factory=list)
    """What a success brings, if agreed beforehand. Otherwise the table is rolled."""
    problems: CarousingEvents = field(default_factory=list)
    """What a failure brings, likewise."""


@record
class CarousingEntry:
    """An entry of the carousing table."""

    face: int
    """Its number on the k12."""
    code: CarousingEvent
    """Which one."""
    name: str
    """In the request's language."""
    summary: str
    """What happens."""


@record
class CarousingOutcome(CarousingEntry):
    """An entry, at the scale of the spree."""

    rarity: Rarity | None
    """Of the magic item or the potions."""
    magic_level: int | None
    """The spell level of the curse or the fey's help."""
    addiction_level: int | None
    """The degree of the addiction."""
    credited_scenes: int
    """Successful scenes for one activity of the player's choice."""


@record
class CarousingResult(SceneResult):
    """What came of the spree. A curse, an addiction or disgrace is on the creature.

    With no creature, disgrace is among the period's troubles.
    """

    level: int
    """Its scale, from 1 for squalid to 6 for aristocratic. Any magic in it is of this spell level."""
    rarity: Rarity
    """Of any item or potion that comes of it."""
    cost: int
    """Its price in gold, before the table has its say."""
    gold_change: int
    """What the character gains or loses in all."""
    gold: Purse | None
    """The purse afterwards, if one was given."""
    debt: float
    """What that purse could not cover, now owed to someone powerful."""
    outcomes: list[CarousingOutcome]
    """The benefits or problems. A twelve is replaced by the two rolls that it calls for."""
    credited_scenes: int
    """Scenes that productive fun earned, to be sent under this name to any activity."""


@record
class CarousingStakesRequest(Request):
    """Wild carousing with the table rolled first."""

    actor_id: Id | None = None
    """Who will carouse."""


@record
class CarousingStakesResult:
    """What is at stake, for the table to describe a scene and set its DC by."""

    benefits: list[CarousingEvent]
    """To be sent to `jad/carousing`."""
    problems: list[CarousingEvent]
    """Likewise."""
    entries: list[CarousingEntry]
    """The same in words, benefits first."""
