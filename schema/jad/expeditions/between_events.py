"""The morale roll and the rests between two events of an expedition."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.jad.checks.rolls import Outcome
from schema.jad.choices import RollChoice, RollChoices
from schema.jad.expeditions.expedition import Expedition, ExpeditionRequest
from schema.jad.hardship.rests import DiceToSpend, LongRestConditions, RestChoice, RestGains, SlotLevels
from schema.jad.travel.party import MAX_PARTY, Approach
from schema.records import record


@record
class ExpeditionMoraleRequest(Request, Approach):
    """The small deed that closes an event, such as a meal or a ballad: a check on a fitting skill."""

    expedition: Expedition
    """From the last event."""
    involved: bool | None = None
    """Whether the actor had a large part in the event. If left out, those who rolled or saved did."""
    choices: RollChoices = field(default_factory=list)
    """Inspiration spent after the roll."""


@record
class ExpeditionMoraleResult(Outcome):
    """The roll, and what it did to morale."""

    morale_change: int
    """+2 or −2."""
    expedition: Expedition
    """Ready for its next step."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still change."""


@record
class RestPlan:
    """What one member does with a rest."""

    actor_id: Id
    """Who."""
    spend_hit_dice: DiceToSpend = 0
    """How many hit dice to spend, the largest first."""
    slots: SlotLevels = field(default_factory=list)
    """Under `weakerInField`, the level of each slot to bring back."""


@record
class ExpeditionRestRequest(LongRestConditions, ExpeditionRequest):
    """A rest for the whole party, between two events. The expedition's `respite` says which are open."""

    long_rest: bool = False
    """A long rest rather than a short one."""
    plans: Annotated[list[RestPlan], Field(max_length=MAX_PARTY)] = field(default_factory=list)
    """For those who spend hit dice or choose slots."""


@record
class PartyRestGains(RestGains):
    """What a rest gave one member."""

    actor_id: str | None
    """Who."""


@record
class ExpeditionRestResult:
    """The rest, and the expedition after it."""

    gains: list[PartyRestGains]
    """For each who is alive."""
    expedition: Expedition
    """Ready for its next step."""
    choices: list[RestChoice] = field(default_factory=list)
    """The hit die that each could still spend."""
