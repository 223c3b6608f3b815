"""Networks of contacts."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.jad.checks.rolls import Outcome, Roller, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.downtime.durations import Scenes, ScenesNeeded
from schema.jad.downtime.money import CostTier
from schema.jad.downtime.scenes import SceneResult, WorkScene
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.jad.terms import Ability
from schema.records import Term, record, state
from schema.refusals import Refusal


class NetworkTrait(Term):
    """What a network is good at (Charakteristiky)."""

    DEEP = auto()
    VIOLENT = auto()
    CAPABLE = auto()
    SELF_SUFFICIENT = auto()
    WIDE = auto()
    INFLUENTIAL = auto()
    PROFITABLE = auto()
    SPYING = auto()


class NetworkTask(Term):
    """What a network is asked to do."""

    COMMON_INFORMATION = auto()
    SECRET_INFORMATION = auto()
    CRIME = auto()
    DEFENSIBLE_INFLUENCE = auto()
    BLATANT_INFLUENCE = auto()
    ERRAND = auto()


NetworkTraits = Annotated[list[NetworkTrait], Field(max_length=len(NetworkTrait))]


@state
class Network:
    """A web of contacts in one town or region (Síť)."""

    id: Id | None = None
    """The caller's name for it."""
    rating: Annotated[int, Field(ge=0, le=5)] = 0
    """0 until the first rating is built."""
    traits: NetworkTraits = field(default_factory=list)
    """One for each point of rating."""
    scenes_done: Scenes = 0
    """Built toward the next rating."""
    action_used: bool = False
    """Whether it has made its one action of this period."""

    def __post_init__(self) -> None:
        if len(self.traits) > self.rating:
            raise Refusal("jad.network-too-many-traits", self, "traits", rating=self.rating)
        if len(set(self.traits)) < len(self.traits):
            raise Refusal("jad.network-trait-twice", self, "traits")


@record
class NetworkBuildRequest(Request, WorkScene):
    """A scene spent building a network. With `creditedScenes: 0` it only takes on traits."""

    network: Network = field(default_factory=Network)
    """If left out, a new one."""
    new_traits: NetworkTraits = field(default_factory=list)
    """Traits to take, in this order. Those for which the rating has no room yet are left out."""
    scenes_needed: ScenesNeeded | None = None
    """The game master's figure for a rating, in place of the table's."""


@record
class NetworkBuildResult(SceneResult):
    """The network after the scene."""

    network: Network
    """Ready to be sent again."""
    ratings_gained: int
    """By how much its rating rose."""
    scenes_left: int | None
    """To the next rating; null at the highest."""
    cost_tier: CostTier | None
    """Roughly what all the ratings gained cost, or else the one worked on; null if the book does not say."""
    open_traits: int
    """How many more traits it may take now."""
    reach: int
    """How many steps from its center it can act."""
    domain_rating: int | None
    """The domain that a profitable network counts as."""
    agent_challenge_rating: int
    """Of the usual foes that its owner can send. The game master may add 1 for a fitting trait."""


@record
class NetworkOpposition:
    """Who a network is up against."""

    network: Network
    """The network in question."""
    challenge_rating: Annotated[float, Field(ge=0, le=30)]
    """Of the target, of whoever owns or guards it, or of whoever probes the network."""
    close_knit: bool = False
    """In a village, a family seat or a closed community, the whole challenge rating counts, not half."""


@record
class SecrecySave(RollOptions):
    """The save that keeps a network's owner unknown."""

    ability: Ability | None = None
    """Intelligence or Charisma. If left out, the one that the creature is better at."""


@record
class NetworkActionRequest(Request, Deciding, Roller, NetworkOpposition):
    """An action of a network: an Intelligence check by its owner."""

    task: NetworkTask = NetworkTask.ERRAND
    """Secret information needs a spying network, and blatant influence an influential one."""
    violent: bool = False
    """It goes beyond the violence usual in the place, which needs a violent network."""
    demanding: bool = False
    """It takes unusual skill, as with a well guarded target, which needs a capable network."""
    remote: bool = False
    """It is ordered from afar, which needs a self-sufficient network."""
    distance: Annotated[int, Field(ge=0, le=100)] = 0
    """Steps from the network's center. A wide network reaches as many as its rating."""
    during_adventure: bool = False
    """It does not use up the period's action, but may take a few days."""
    rushed: bool = False
    """Arranged in haste, which costs extra."""
    stronghold: Stronghold | None = None
    """The owner's."""
    use_stronghold: bool = False
    """Spends one of a palace's advantages on the check."""
    secrecy: SecrecySave | None = None
    """Give this, even empty, if the game master calls for the save afterwards."""


@record
class NetworkActionResult:
    """What the network achieved."""

    success: bool
    """Whether the task is done."""
    check: Outcome
    """The roll."""
    secrecy: Outcome | None
    """The save, if one was called for."""
    exposed: bool
    """The target learns who was behind it, or gets good leads."""
    cost_tier: CostTier | None
    """What haste costs."""
    network: Network
    """Ready to be sent again."""
    stronghold: Stronghold | None
    """With any advantage that it gave counted."""
    creature: Creature | None
    """The owner, ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do. A choice without a `purpose` goes to the first roll that fails."""


@record
class NetworkSecrecyRequest(Request, Deciding, SecrecySave, NetworkOpposition):
    """Someone tries to uncover a network, or looks into what it did."""

    creature: Creature | None = None
    """Its owner."""


@record
class NetworkSecrecyResult(Outcome):
    """The owner's save."""

    exposed: bool
    """The other side learns who is behind the network, or gets good leads."""
    creature: Creature | None
    """The owner, ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do about the roll."""
