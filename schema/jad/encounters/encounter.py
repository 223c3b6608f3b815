"""The state of a fight."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Dice, Face, Id, Name
from schema.jad.combat.condition_changes import ConditionChange
from schema.jad.combat.turns.initiative import InitiativeSystem
from schema.jad.creature import Creature
from schema.jad.damage import Damage
from schema.jad.encounters.combatants import (
    MAX_ROUNDS,
    ActionUses,
    EncounterCombatant,
    Focus,
    Round,
    StandingAnswers,
)
from schema.jad.encounters.moves import Decision, Ids, Move
from schema.jad.terms import MAX_CREATURES
from schema.jad.variants import OptionalRules, Variants
from schema.jad.weapons import UnderwaterRule
from schema.notation.bounds import MAX_DICE
from schema.records import Term, record, slotted, state

MAX_ANSWERS = 500
MAX_DEPARTED = 1000
MAX_COMBATANTS_BYTES = 2 * 1024 * 1024
"""In JSON, with every field written out. It is as much as a request's body holds."""


@record
@slotted
class EncounterRules(OptionalRules):
    """The optional rules of one fight."""

    initiative: InitiativeSystem = InitiativeSystem.STANDARD
    """How the order of turns is found."""
    player_sides: Annotated[list[Name], Field(max_length=MAX_CREATURES)] = field(default_factory=list)
    """If any are named, only their members make defense rolls and roll against saves."""
    proficiency_die: bool = False
    """Every roll that adds the proficiency bonus adds a die of twice that size instead."""
    maneuver_contests: bool = False
    """The target of a maneuver rolls too."""
    maneuvers_with_attacks: bool = False
    """An attack maneuver may be declared with an attack, as a bonus action."""
    underwater: bool = False
    """The fight is wholly under water."""
    underwater_rule: UnderwaterRule = UnderwaterRule.BY_DAMAGE_TYPE
    """What water does to weapons."""
    variants: Variants | None = None
    """Lethality, injuries and uses of inspiration for each creature that enters without its own."""
    max_rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 100
    """The fight is a draw if nobody has won in this many rounds."""


@record
class Ambush:
    """A side that tries to surprise the others: its Stealth against their Perception."""

    side: Name
    """The side that lies in wait."""
    passive_stealth: bool = False
    """None of the ambushers rolls."""
    passive_perception: bool = False
    """None of the others rolls."""
    group_stealth: bool = False
    """The ambushers count as the total that half of them reached, rather than as their worst."""
    group_perception: bool = False
    """The others notice or are surprised together."""
    hurried: bool = False
    """The others travel at a fast pace, which takes 5 off passive Perception."""


@record
class CombatantChange(ConditionChange):
    """The game master's changes to one combatant. Its setup changes first, then conditions and hit points."""

    id: Id
    """Whom it concerns."""
    creature: Creature | None = None
    """Takes the place of its creature, under the same id."""
    side: Name | None = None
    """Its new side."""
    auto: bool | None = None
    """Whether the built-in tactics play it from now on."""
    focus: Focus | None = None
    """Whom those tactics go for."""
    standing_answers: StandingAnswers | None = None
    """Take the place of its standing answers."""
    damage: Damage = field(default_factory=list)
    """Damage that it takes. Its defenses apply, and it rolls the saves that the damage calls for."""
    healing: Dice | None = None
    """Hit points restored to it."""
    temporary_hit_points: Dice | None = None
    """Temporary hit points granted to it."""
    place: Annotated[int, Field(ge=0, le=MAX_CREATURES - 1)] | None = None
    """Its new place in the order, from 0. Nobody gets a second turn in a round by that."""


CombatantChanges = Annotated[list[CombatantChange], Field(max_length=MAX_CREATURES)]


class Phase(Term):
    """What the fight does next."""

    INITIATIVE = auto()
    DECLARATIONS = auto()
    TURN_START = auto()
    MOVES = auto()
    TURN_END = auto()
    BETWEEN_TURNS = auto()
    NEXT_TURN = auto()


@record
class EncounterProgress:
    """Where a fight stands."""

    round: Annotated[int, Field(ge=1, le=MAX_ROUNDS + 1)] = 1
    """The round, from 1."""
    combatants: Annotated[list[EncounterCombatant], Field(max_length=MAX_CREATURES)] = field(
        default_factory=list
    )
    """Everyone in the fight, the dead too, in the order in which they entered it."""
    order: Ids = field(default_factory=list)
    """Their ids in the order of turns."""
    turn_id: Id | None = None
    """Whose turn it is."""
    mount_turn_id: Id | None = None
    """The mount whose turn runs with its rider's."""
    phase: Phase = Phase.INITIATIVE
    """What comes next in that turn. The service keeps this field and those after it."""
    auto_turn: bool = False
    """The rest of this turn is left to the built-in tactics."""
    asked_this_round: bool = False
    """Somebody has had a move or a decision in this round."""
    halted: bool = False
    """A round has passed without one, so the fight waits for a move before it plays on."""
    lair_round: Round = 0
    """The last round in which lairs had their action."""
    used_this_turn: ActionUses = field(default_factory=list)
    """The actions that can be used only once a turn, and have been."""


@record
class Pause:
    """A decision that the fight waits for, with all that it takes to play up to it again."""

    decision: Decision
    """What is asked, and of whom."""
    before: EncounterProgress
    """The fight before the move. It holds only the combatants that have changed, without their actions."""
    move: Move | None = None
    """The move under way, if a client made it."""
    changes: CombatantChanges = field(default_factory=list)
    """The game master's changes under way."""
    faces: Annotated[list[Face], Field(max_length=MAX_DICE)] = field(default_factory=list)
    """The dice thrown since then."""
    answers: Annotated[list[Move], Field(max_length=MAX_ANSWERS)] = field(default_factory=list)
    """The decisions made since then."""


@record
class Departed:
    """One who was beaten and has been taken out of the fight, and still counts for experience."""

    side: Name
    """Its side."""
    challenge_rating: Annotated[float, Field(ge=0, le=30)]
    """Its Nebezpečnost."""


@state
@slotted
class Encounter(EncounterProgress):
    """A whole fight. Store it, and send it back with the next moves."""

    rules: EncounterRules = field(default_factory=EncounterRules)
    """Its optional rules."""
    ambush: Ambush | None = None
    """The ambush that it began with."""
    departed: Annotated[list[Departed], Field(max_length=MAX_DEPARTED)] = field(default_factory=list)
    """The beaten who have been taken out."""
    pause: Pause | None = None
    """Set while a decision is awaited. The combatants are shown as they are at that moment."""
