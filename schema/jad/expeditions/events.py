"""Playing an event of an expedition, and looking ahead to one."""

from dataclasses import field
from enum import auto
from typing import Annotated, Self

from pydantic import Field

from schema.engine.envelope import Choice
from schema.engine.scalars import Name
from schema.jad.checks.rolls import RollOptions
from schema.jad.choices import RollChoice, RollChoiceKind
from schema.jad.damage import DamagePart
from schema.jad.effects import Until
from schema.jad.expeditions.event_table import (
    ConsequenceEntry,
    EventConsequence,
    EventEntry,
    ExpeditionEvent,
    TravelRole,
)
from schema.jad.expeditions.expedition import (
    Expedition,
    ExpeditionDc,
    ExpeditionRequest,
    InspirationCap,
    RoleHolders,
)
from schema.jad.terms import Ability
from schema.jad.travel.party import Approaches, IndexedChoice, PartyIds, PartyRoll
from schema.records import Term, record


class EventVerdict(Term):
    """How an event ended. A neutral one brings nothing, and otherwise counts as a success."""

    FAILURE = auto()
    NEUTRAL = auto()
    SUCCESS = auto()


class EventChoiceKind(Term):
    """What may be decided once an event is rolled. `REROLL` and `PLUS_TWO` cost a point of inspiration."""

    CONSEQUENCE = auto()
    REROLL = auto()
    PLUS_TWO = auto()
    PASS_SAVE = auto()


_KINDS_ON_A_ROLL = {
    RollChoiceKind.REROLL: EventChoiceKind.REROLL,
    RollChoiceKind.PLUS_TWO: EventChoiceKind.PLUS_TWO,
    RollChoiceKind.PASS_SAVE: EventChoiceKind.PASS_SAVE,
}


@record
class EventChoice(IndexedChoice):
    """The game master's pick among an event's consequences, or inspiration spent on a check or a save."""

    kind: EventChoiceKind
    """What is decided."""
    consequence: EventConsequence | None = None
    """For `CONSEQUENCE`: which. The fields that follow say what the table leaves open about it."""
    amount: Annotated[int, Field(ge=1, le=100)] | None = None
    """For `SUPPLIES_LOST`, 1 or 2 events, and 1 if left out. For `SICKENED`, hit dice, and else half."""
    damage: Annotated[list[DamagePart], Field(max_length=20)] = field(default_factory=list)
    """For `MAULED`, which needs it."""
    until: Until | None = None
    """When a poisoning, sleep or curse ends. If left out: a short rest, the scene's end, and never."""
    name: Name | None = None
    """What to call a curse."""

    @classmethod
    def for_roll(cls, use: RollChoice, index: int) -> Self:
        """Offers a use of inspiration on the roll with this number."""
        kind = _KINDS_ON_A_ROLL[use.kind]
        return cls(kind=kind, actor_id=use.actor_id, price=use.price, check_index=index)

    def fits(self, offered: Self) -> bool:
        if self.kind is EventChoiceKind.CONSEQUENCE:
            return self.consequence in (None, offered.consequence)
        return super().fits(offered)


@record
class EventSave(RollOptions):
    """The save that a consequence calls for, whose ability and DC the table does not give."""

    ability: Ability | None = None
    """If left out, Dexterity against a fall or a disaster, and Constitution otherwise."""
    dc: ExpeditionDc | None = None
    """If left out, that of the event."""


@record
class PlannedStop:
    """A stop that was planned from the start."""

    long_rest: bool = False
    """The game master allows a long rest there."""


@record
class EventSelection:
    """What is settled before the next event is known."""

    roles: RoleHolders = field(default_factory=list)
    """New roles for all, taken before the event is known."""
    event: ExpeditionEvent | None = None
    """The event, if the game master picks it."""
    role: TravelRole | None = None
    """Otherwise, roll only among the four events of this role."""


@record
class EventOptions(EventSelection):
    """All that the table decides about one event."""

    roles_disputed: bool = False
    """They were swapped in a quarrel, which gives this event disadvantage."""
    pursuers: bool = False
    """This is the attack that the scout drew on the party. It comes by itself if it is the last event."""
    stop: PlannedStop | None = None
    """Make a planned stop instead, which needs no roll."""
    actor_ids: PartyIds = field(default_factory=list)
    """Who rolls if the event has no role, or at disadvantage if nobody holds its role."""
    ability: Ability | None = None
    """What they roll on if the event names no ability."""
    approaches: Approaches = field(default_factory=list)
    """What any member brings to the roll, should it fall to them."""
    dc: ExpeditionDc | None = None
    """For this event, in place of the expedition's."""
    verdict: EventVerdict | None = None
    """The game master's, after a scene that the roll only opened. If left out, the roll decides."""
    needs_lost_gear: bool | None = None
    """Whether gear lost earlier is missed here. If left out, it is in events of the environment."""
    aboard: bool | None = None
    """For this part of the way, in place of the expedition's."""
    save: EventSave = field(default_factory=EventSave)
    """Any save that the consequence calls for."""
    target_ids: PartyIds = field(default_factory=list)
    """Whom the consequence touches. If empty, everyone; but a fall or a mauling only those who rolled."""
    next_event: ExpeditionEvent | None = None
    """What a successful lookout sees, if the game master picks it."""
    inspired_ids: PartyIds = field(default_factory=list)
    """Who earns inspiration in the scene, as by playing out a quarrel."""
    max_inspiration: InspirationCap = 1
    """The most points of it that one may hold."""
    choices: Annotated[list[EventChoice], Field(max_length=100)] = field(default_factory=list)
    """Inspiration spent after the rolls, then the consequence. Without one, the table's first applies."""


@record
class ExpeditionEventRequest(EventOptions, ExpeditionRequest):
    """The next event. Four of the twenty have no role or ability, and need `actorIds` and `ability`."""


@record
class ExpeditionEventResult:
    """How the event went."""

    event: EventEntry | None
    """Null for a planned stop."""
    success: bool
    """`false` only for a failure."""
    verdict: EventVerdict
    """The roll's, or the game master's."""
    checks: list[PartyRoll]
    """The event's roll: one for each who made it."""
    consequence: ConsequenceEntry | None
    """What was applied to the expedition. Fights, trade and gifts are left to the table."""
    saves: list[PartyRoll]
    """Those that the consequence called for."""
    exhaustion_gained: int
    """1 if the way itself cost everyone a level of exhaustion."""
    expedition: Expedition
    """Its morale roll is now due."""
    choices: list[EventChoice] = field(default_factory=list)
    """What inspiration could still change, and all the consequences if there are several to pick from."""


class LookAheadChoiceKind(Term):
    """What the party may do about an event that its scout has seen coming."""

    AVOID = auto()


@record
class LookAheadChoice(Choice):
    """Avoiding the event, to meet an unknown one in its place."""

    kind: LookAheadChoiceKind
    """What is decided."""
    event: ExpeditionEvent | None = None
    """The other event, if the game master picks it. It must differ in role or type."""


@record
class ExpeditionLookAheadRequest(EventSelection, ExpeditionRequest):
    """The scout asks about the next event."""

    choices: Annotated[list[LookAheadChoice], Field(max_length=1)] = field(default_factory=list)
    """Without one, the party keeps the event and enters it with advantage."""


@record
class ExpeditionLookAheadResult:
    """What lies ahead."""

    event: EventEntry
    """What the scout saw."""
    avoided: bool
    """Another now waits in its place, as `expedition.nextEvent`."""
    expedition: Expedition
    """With its next event settled."""
    choices: list[LookAheadChoice] = field(default_factory=list)
    """Whether it may still be avoided."""
