"""The start of a chapter, and the background actions that may follow it."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import MAX_AMOUNT, Id, Name
from schema.notation.bounds import MAX_SIDES
from schema.records import Term, record
from schema.rosa.character import MAX_CHARACTERS, MAX_TRAITS, Count
from schema.rosa.ledger import GAME_MASTER, Award, Ids, Order, TableRequest, TableResult


class Refreshments(Term):
    """How good the food and drink were."""

    PLAIN = auto()
    EXCELLENT = auto()
    FEAST = auto()


@record
class Contribution:
    """What a player did for the session, besides coming."""

    actor_id: Id
    """The player's character."""
    on_time: bool = False
    """Came on time."""
    refreshments: Refreshments | None = None
    """Brought food or drink."""
    refreshments_xp: Award | None = None
    """The award for them: 1 if plain, 1 to 3 if excellent, 1 to 7 for a feast. Needed for the last two."""
    venue: bool = False
    """Provided the place."""
    organizing_xp: Award = 0
    """1 to 3 for organizing the session."""
    journal_xp: Award = 0
    """1 to 5 for writing the game's journal."""


@record
class ChapterStartRequest(TableRequest):
    """Everyone at the table, and what the players are rewarded for."""

    contributions: Annotated[list[Contribution], Field(max_length=MAX_CHARACTERS)] = field(
        default_factory=list
    )
    """At most one for each player. The point for coming needs none."""
    absent_ids: Ids = field(default_factory=list)
    """Players who did not come. Their characters heal, but get no turn and no point for coming."""
    order_die: Annotated[int, Field(ge=2, le=MAX_SIDES)] = 10
    """The sides of the die that decides the order. The highest goes first, and ties are rolled again."""
    game_master_id: Id = GAME_MASTER
    """What stands for the game master in `order`."""
    game_master_place: Annotated[int, Field(ge=1, le=MAX_CHARACTERS + 1)] | None = None
    """The place that the game master chooses, from 1. Without it, the last."""


@record
class ChapterStartResult(TableResult):
    """The characters, rewarded and healed, and the order of play."""

    order: Order
    """The players and the game master, in the order in which they call scenes."""
    first_id: str
    """Who calls the first scene."""


@record
class Allocation:
    """Experience to be locked to a trait."""

    trait: Name
    """The name of one of the character's traits."""
    amount: Annotated[int, Field(ge=1, le=MAX_AMOUNT)]
    """How many points."""


Allocations = Annotated[list[Allocation], Field(max_length=MAX_TRAITS)]


@record
class BackgroundAction:
    """An Akce Zázemí: what a character does between chapters, paid for in lethal wounds."""

    actor_id: Id
    """Who acts."""
    cap: Count
    """The Kap attribute that applies: the most wounds that the action may burn, on all tracks together."""
    physical: Count = 0
    """Lethal wounds burnt on the physical track."""
    social: Count = 0
    """Lethal wounds burnt on the social track."""
    mental: Count = 0
    """Lethal wounds burnt on the mental track."""
    training: Allocations = field(default_factory=list)
    """What the game master awards for training or study: to abilities, knowledges and Kap attributes only."""


@record
class BackgroundActionRequest(TableRequest):
    """The background actions that the game master allows."""

    actions: Annotated[list[BackgroundAction], Field(min_length=1, max_length=2 * MAX_CHARACTERS)]
    """The actions."""
    order: Order | None = None
    """The order rolled at the chapter's start. Without it, the actions are resolved as listed."""


@record
class BackgroundActionResult(TableResult):
    """The characters after their actions."""

    actor_ids: list[str]
    """Who acted, in the order resolved."""
