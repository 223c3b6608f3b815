"""The start of a scene."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id
from schema.records import Term, record
from schema.rosa.character import MAX_CHARACTERS, Count
from schema.rosa.ledger import GAME_MASTER, Ids, Order, TableRequest, TableResult


class BurnKind(Term):
    """What a lethal social wound buys when a scene is called."""

    STAY_OUT = auto()
    REFUSE = auto()
    JOIN = auto()


@record
class Burn:
    """A lethal social wound burnt to change who is in the scene, and the burns that answer it."""

    kind: BurnKind
    """The caller stays out of their own scene, an invited player refuses, or an uninvited one joins."""
    actor_id: Id
    """Who stays out, refuses or joins."""
    payer_id: Id | None = None
    """Who takes the wound, if another player burns for them."""
    canceled_by_ids: Ids = field(default_factory=list)
    """Players who each burn a wound to cancel the burn before: the first undoes it, a second restores it."""


@record
class Backstage:
    """Something simple done out of sight by a player whose turn it is not, for a lethal mental wound."""

    actor_id: Id
    """Who does it."""
    roll_count: Count = 0
    """How many rolls it takes. More than one is refused."""


@record
class SceneStartRequest(TableRequest):
    """A scene as it is called, and what the players pay to change it."""

    order: Order
    """From the chapter's start or the last scene. Whoever is first calls this scene."""
    game_master_id: Id = GAME_MASTER
    """What stands for the game master in `order`."""
    actor_id: Id | None = None
    """Who is calling, if the service should check that it is their turn."""
    invited_ids: Ids = field(default_factory=list)
    """The characters that the caller puts in the scene, besides their own."""
    burns: Annotated[list[Burn], Field(max_length=2 * MAX_CHARACTERS)] = field(default_factory=list)
    """In the order declared."""
    backstage: Annotated[list[Backstage], Field(max_length=MAX_CHARACTERS)] = field(default_factory=list)
    """The backstage scenes that the game master allows."""


@record
class SceneStartResult(TableResult):
    """Who is in the scene, and whose turn comes next."""

    caller_id: str
    """Who called it."""
    participant_ids: list[str]
    """Who is in it, in the order of `characters`."""
    order: Order
    """The order for the next scene: the caller has moved to its end."""
