"""The requests and results of the operations that run a fight."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Name
from schema.jad.creature import Creature
from schema.jad.encounters.combatants import NewCombatant
from schema.jad.encounters.encounter import Ambush, CombatantChanges, Encounter, EncounterRules
from schema.jad.encounters.events import CombatantStatus, EncounterEvent
from schema.jad.encounters.moves import Decision, Ids, Move, MoveOption
from schema.jad.terms import MAX_CREATURES, Condition, Size, Status
from schema.records import compactable, record

MAX_MOVES = 100

NewCombatants = Annotated[list[NewCombatant], Field(max_length=MAX_CREATURES)]


@record
class EncounterStartRequest(Request):
    """Who fights, and by which rules."""

    combatants: Annotated[NewCombatants, Field(min_length=1)]
    """Up to 100 with their copies. They roll initiative in this order."""
    rules: EncounterRules = field(default_factory=EncounterRules)
    """The table's optional rules, which the encounter keeps."""
    ambush: Ambush | None = None
    """Rolls for surprise first."""


@record
class EncounterActRequest(Request):
    """Moves in a fight."""

    encounter: Encounter
    """From the last answer."""
    moves: Annotated[list[Move], Field(max_length=MAX_MOVES)] = field(default_factory=list)
    """Played in this order. With none, the answer only says how the fight stands."""


@record
class EncounterChangeRequest(Request):
    """The game master's changes to a fight. First `leaveIds` is applied, then `join`, then `changes`."""

    encounter: Encounter
    """From the last answer. A decision that it waits for is declined first."""
    leave_ids: Ids = field(default_factory=list)
    """Those who leave the fight."""
    join: NewCombatants = field(default_factory=list)
    """Those who join it. They roll initiative, and act in this round if their place is still to come."""
    changes: CombatantChanges = field(default_factory=list)
    """Damage, healing, effects and the like, in this order."""


@record
class EncounterResult:
    """The fight, played up to the next move or decision that is a client's."""

    encounter: Encounter
    """Ready to be sent again."""
    statuses: list[CombatantStatus]
    """In the order of the encounter's `combatants`."""
    next_actor_id: str | None
    """Who must move or decide now; null only once the fight is over."""
    decision: Decision | None
    """What they are asked, if the fight is paused."""
    options: list[MoveOption]
    """All that they may do."""
    events: list[EncounterEvent]
    """What happened in this request, in order."""
    moves_played: int
    """How many of the `moves` were played. Play stops at a pause, and before one that has become illegal."""
    winner: str | None
    """The one side left standing. It is null while the fight goes on, and after a draw."""


@record
class EncounterEndRequest(Request):
    """A fight to close, whether or not it is over."""

    encounter: Encounter
    """From the last answer. A decision that it waits for is declined first."""
    tend_dying: bool = False
    """Plays on until nobody is dying: they make their death saves, and their allies give first aid."""


@record
class SideExperience:
    """What one side has earned."""

    side: str
    """The side."""
    experience: int
    """For all its beaten foes that have a challenge rating, to be shared by its members."""


@record
class EncounterEndResult:
    """Everyone after the fight."""

    creatures: list[Creature]
    """In the order of the encounter's `combatants`, ready for any other operation."""
    winner: str | None
    """The one side left standing, if there is one."""
    experience: int
    """What the winner has earned; 0 without a winner."""
    sides: list[SideExperience]
    """What each side has earned, for a fight that ended in some other way."""


@record
class EncounterViewRequest(Request):
    """An answer of a fight, to be filtered for one side's players."""

    encounter: Encounter
    """From that answer."""
    side: Name
    """Whose view it is."""
    events: Annotated[list[EncounterEvent], Field(max_length=20_000)] = field(default_factory=list)
    """That answer's events."""
    options: Annotated[list[MoveOption], Field(max_length=2_000)] = field(default_factory=list)
    """That answer's options."""


@compactable
class VisibleCombatant:
    """A combatant as one side sees it."""

    id: str
    """Its id."""
    name: str | None = None
    """Its name."""
    side: str
    """Its side."""
    size: Size
    """Its size class."""
    status: Status
    """Conscious, dying, stable or dead."""
    conditions: list[Condition] = field(default_factory=list)
    """All that are in force."""
    mount_id: str | None = None
    """Whom it rides."""
    creature: Creature | None = None
    """For the side's own members, without the DCs that foes have put on it."""


@record
class EncounterViewResult:
    """What one side's players may see. A hidden foe is nowhere in it."""

    round: int
    """The round."""
    order: list[str]
    """The ids of those whom the side can see, in the order of turns."""
    combatants: list[VisibleCombatant]
    """The side's own members in full, and of its foes what anyone can see."""
    statuses: list[CombatantStatus]
    """Of the side's own members."""
    next_actor_id: str | None
    """Who must move or decide now; null if that is a hidden foe, or once the fight is over."""
    decision: Decision | None
    """What a member of the side is asked, without a foe's numbers."""
    options: list[MoveOption]
    """Those of the side's own members."""
    events: list[EncounterEvent]
    """Without the numbers, actions and resources of foes."""
    over: bool
    """Whether the fight is over."""
    winner: str | None
    """The one side left standing."""
