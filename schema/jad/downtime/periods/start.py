"""A period of downtime: how many scenes it has, and what living through it costs."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Dice, Id, distinct
from schema.jad.checks.rolls import Outcome, Roller
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.downtime.apprentices.training import Apprentice
from schema.jad.downtime.durations import Days, Scenes
from schema.jad.downtime.money import Coin, DailyGold, Lifestyle
from schema.jad.downtime.networks import Network
from schema.jad.downtime.scenes import Circles, Downtime
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.jad.terms import MAX_CREATURES, Dc
from schema.records import Term, record


class PeriodKind(Term):
    """The ways to frame downtime."""

    QUIET = auto()
    REMAINING_TIME = auto()
    WINTER = auto()
    SUMMER = auto()
    ONGOING_EVENTS = auto()


class PeriodLength(Term):
    """The length of a quiet period or a winter."""

    SHORT = auto()
    MEDIUM = auto()
    LONG = auto()


class Livelihood(Term):
    """Work that pays for a lifestyle. `PRESTIGIOUS` is the book's own rule; the others are 5E's."""

    WORK = auto()
    ORGANIZATION = auto()
    ART = auto()
    PRESTIGIOUS = auto()


class LivingExpense(Term):
    """What gold is paid for."""

    LIFESTYLE = auto()
    APPRENTICE = auto()


@record
class LocalWealth:
    """The top of society in a region, which caps what prestigious work can earn."""

    lifestyle: Lifestyle
    """How its richest live."""
    shared: bool = False
    """A larger group lives so, not one person."""


@record
class WinterPreparation(Roller):
    """The autumn's roll to get ready for winter."""

    dc: Dc
    """The number to meet or beat."""


@record
class DowntimeCharacter:
    """A character entering a period, with all that a new period refreshes."""

    id: Id | None = None
    """The caller's name for them."""
    downtime: Downtime | None = None
    """Going in, their last period, whose troubles and followers carry over. Coming out, the new one."""
    followers: Circles | None = None
    """How many circles of followers they have now."""
    lifestyle: Lifestyle | None = None
    """How they live, if that is to be paid for."""
    daily_gold: DailyGold | None = None
    """What a day of an aristocratic lifestyle costs them, if more than 10 gold."""
    free_lifestyle: Lifestyle | None = None
    """What the game master grants for their work or income. They pay only the difference."""
    livelihood: Livelihood | None = None
    """Work that earns a free lifestyle by rule."""
    networks: Annotated[list[Network], Field(max_length=20)] = field(default_factory=list)
    """Each gets its one action back."""
    strongholds: Annotated[list[Stronghold], Field(max_length=20)] = field(default_factory=list)
    """Each gets its advantages back."""
    apprentices: Annotated[list[Apprentice], Field(max_length=20)] = field(default_factory=list)
    """Each can take on a scene again, and their lifestyles are paid for."""


@record
class AutumnPlan:
    """How one character's winter is decided."""

    actor_id: Id | None = None
    """Whose winter. If left out, that of everyone who has no plan of their own."""
    preparation: WinterPreparation | None = None
    """The roll. A failure gives most of the winter over to survival."""
    survival_scenes: Scenes | None = None
    """The game master's own count of scenes lost to survival."""


@record
class DowntimePeriodRequest(Request, Deciding):
    """A new period. The first of `scenes`, `length` and `days` that is given sets its scenes."""

    kind: PeriodKind = PeriodKind.QUIET
    """How it is framed."""
    scenes: Dice | None = None
    """The game master's number of scenes or rounds, or dice for it."""
    length: PeriodLength | None = None
    """Short, medium or long."""
    roll_length: bool = False
    """Rolls the scenes of a `length`, or of a plain winter, rather than taking the fixed number."""
    days: Days | None = None
    """Its calendar time, for which lifestyles are paid. It does not set a winter's scenes."""
    characters: Annotated[list[DowntimeCharacter], Field(max_length=MAX_CREATURES)] = field(
        default_factory=list
    )
    """Who lives through it."""
    autumn: Annotated[list[AutumnPlan], Field(max_length=MAX_CREATURES)] = field(default_factory=list)
    """For a winter, the preparations, rolled in this order."""
    local_wealth: LocalWealth | None = None
    """Needed for a prestigious livelihood."""

    def __post_init__(self) -> None:
        distinct((character.id for character in self.characters), self, "characters")
        distinct((plan.actor_id or "*" for plan in self.autumn), self, "autumn")


@record
class AutumnResult:
    """How a preparation for winter went."""

    actor_id: str | None
    """Whose winter; null for everyone else's."""
    check: Outcome | None
    """The roll, if there was one."""
    creature: Creature | None
    """Who made it, ready to be sent again."""
    survival_scenes: int
    """Scenes that must go to survival."""


@record
class LedgerEntry:
    """Gold paid over the period."""

    actor_id: str | None
    """Who pays."""
    amount: float
    """Below zero, since it is paid. A silver piece is 0.1."""
    currency: Coin
    """Always gold."""
    reason: LivingExpense
    """What for."""
    lifestyle: Lifestyle
    """The lifestyle that it buys."""
    counterpart_id: str | None
    """The apprentice whom it keeps."""


@record
class DowntimePeriodResult:
    """The period, and everyone ready to play it."""

    scenes: int
    """How many each character has."""
    characters: list[DowntimeCharacter]
    """Each with a new `downtime`, to be sent with their scenes."""
    autumn: list[AutumnResult]
    """The preparations for a winter."""
    ledger: list[LedgerEntry]
    """Living costs, if `days` was given."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do about the autumn's rolls."""
