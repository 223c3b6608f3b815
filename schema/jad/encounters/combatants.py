"""Those who fight: as they are brought in, and as the fight keeps them."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id, Name
from schema.jad.actions import MAX_ATTACKS
from schema.jad.combat.turns.initiative import Declaration
from schema.jad.combat.turns.plans import TurnSpending
from schema.jad.creature import Creature
from schema.jad.encounters.moves import DecisionKind, StandingAnswer, Total
from schema.jad.resources import SlotLevel
from schema.jad.terms import MAX_CREATURES, Load
from schema.records import Term, record, slotted

MAX_ROUNDS = 1000
MAX_ACTION_USES = 1000
MAX_EXTRA_ACTIONS = 10

Round = Annotated[int, Field(ge=0, le=MAX_ROUNDS + 1)]
StandingAnswers = Annotated[list[StandingAnswer], Field(max_length=len(DecisionKind))]


class Focus(Term):
    """Whom the built-in tactics go for.

    That is the foe with the fewest or the most hit points, the lowest armor class, or the first one listed.
    """

    WEAKEST = auto()
    STRONGEST = auto()
    EASIEST_TO_HIT = auto()
    FIRST = auto()


class MountTraining(Term):
    """Under a rider, a `TRAINED` mount only moves, dashes, dodges and disengages. `WAR` lets it fight too."""

    TRAINED = auto()
    WAR = auto()


@record
class CombatantSetup:
    """A creature, with its side and how it is played."""

    creature: Creature
    """It needs an armor class and a maximum of hit points."""
    side: Name
    """Those who name the same side are allies, and everyone else is their foe."""
    auto: bool = False
    """The built-in tactics make all its moves and decisions."""
    focus: Focus = Focus.WEAKEST
    """Whom those tactics go for."""
    focus_id: Id | None = None
    """A foe whom they go for first, for as long as it stands."""
    standing_answers: StandingAnswers = field(default_factory=list)
    """The kinds of decision that it has answered once for all."""
    initiative: Total | None = None
    """Its initiative. If it is given at the start, it is not rolled."""
    initiative_group: Name | None = None
    """Those who name the same group share one roll of initiative."""
    declaration: Declaration | None = None
    """Under initiative dice, its plan for the round."""
    load: Load = Load.LIGHT
    """A heavier one slows it."""
    mount_id: Id | None = None
    """The combatant that it rides."""
    mount_training: MountTraining | None = None
    """Makes it a mount that acts on its rider's initiative. Without this, a mount keeps its own turn."""


@record
class NewCombatant(CombatantSetup):
    """One who enters a fight, or several alike. A creature without an `id` gets one from its name."""

    count: Annotated[int, Field(ge=1, le=MAX_CREATURES)] = 1
    """How many there are. Several are numbered, as `goblin-1` and `goblin-2`."""
    surprised: bool = False
    """It is surprised, with no roll."""


@record
class ActionUse:
    """One action of one combatant."""

    actor_id: Id
    """The combatant."""
    action_id: Id
    """Its action."""


ActionUses = Annotated[list[ActionUse], Field(max_length=MAX_ACTION_USES)]


@record
class HeldAction:
    """An action that is readied, or a spell that is being cast over several turns."""

    action_id: Id | None = None
    """The action; null for a readied dash."""
    slot_level: SlotLevel | None = None
    """The slot of a spell."""
    turns: Annotated[int, Field(ge=0, le=600)] = 0
    """The turns given to a long casting so far."""
    round: Round = 0
    """The round of the last of them."""


@record
@slotted
class EncounterCombatant(CombatantSetup):
    """One who is in the fight. The service keeps the fields from `spent` on."""

    spent: TurnSpending = field(default_factory=TurnSpending)
    """What it has used since its turn started."""
    extra_actions: Annotated[int, Field(ge=0, le=MAX_EXTRA_ACTIONS)] = 0
    """The further actions that it has gained for this turn."""
    attacks_made: Annotated[list[Id], Field(max_length=MAX_ATTACKS)] = field(default_factory=list)
    """What the action under way has held so far: actions by their ids, and `*` for a maneuver or a punch."""
    last_round: Round = 0
    """The round in which its last turn started."""
    delayed: bool = False
    """Its turn has started, and waits for a later place in the round."""
    hanging_on: bool = False
    """It lies prone on its mount, and has saved to stay on."""
    readied: HeldAction | None = None
    """What it has readied."""
    casting: HeldAction | None = None
    """The long casting that it is in."""
    immune_to: ActionUses = field(default_factory=list)
    """The actions that cannot be used on it again, by their `oncePerTarget` or `immuneOnSuccess`."""
    made_melee_attack: bool = False
    """It has made a melee attack in this fight, so the built-in tactics no longer have it charge."""
