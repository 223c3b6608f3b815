"""What a creature means to do in a round, and how much of the round that leaves."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.jad.checks.rolls import Outcome
from schema.jad.choices import Deciding, RollChoice
from schema.jad.combat.turns.initiative import Declaration
from schema.jad.creature import Creature
from schema.jad.movement.stretches import Stretch
from schema.jad.terms import ActionKind, Count, Distance, Load, Maneuver, Size
from schema.jad.weapons import AttackKind, Weapon
from schema.records import Term, record, slotted, state


class PlanStepKind(Term):
    """Something done in a round. `OTHER` is any other action: a search, first aid, the use of an object."""

    MOVE = auto()
    STAND_UP = auto()
    DROP_PRONE = auto()
    DASH = auto()
    ATTACK = auto()
    SECOND_WEAPON = auto()
    OPPORTUNITY_ATTACK = auto()
    MANEUVER = auto()
    CAST = auto()
    READY = auto()
    RELEASE = auto()
    INTERACT = auto()
    OTHER = auto()


@record
class PlannedMove(Stretch):
    """A stretch of movement among other creatures."""

    distance: Distance
    """In sáhy."""
    through: Size | None = None
    """Through the space of a foe of this size, which takes two classes of difference or a maneuver."""
    ends_on_creature: bool = False
    """It would end in another creature's space."""
    dragging: Size | None = None
    """With a grappled creature of this size."""
    leaves_ids: Annotated[list[Id], Field(max_length=20)] = field(default_factory=list)
    """The foes whose reach it leaves."""
    supported: bool = False
    """On a crutch or a friend's shoulder."""


@record
class PlannedSpell:
    """A spell, as far as the turn cares."""

    level: Annotated[int, Field(ge=0, le=9)] = 0
    """Of the slot, which is spent if the creature lists any; 0 for a cantrip."""
    concentration: bool = False
    """It needs concentration, which ends any other."""


@record
class PlanStep:
    """One thing done."""

    kind: PlanStepKind
    """What it is."""
    using: ActionKind = ActionKind.ACTION
    """What pays for it, where a feature or a spell allows something other than the action.
    `READY` always takes the action, and `SECOND_WEAPON`, `OPPORTUNITY_ATTACK` and `RELEASE` their own."""
    target_id: Id | None = None
    """Whom it attacks, or whom a move approaches or passes through."""
    move: PlannedMove | None = None
    """For `MOVE`, and for a `RELEASE` if it is a dash that was readied."""
    attack: AttackKind | None = None
    """The form of an attack. A `RELEASE` or a `CAST` that names one leaves its reaction to `jad/attack`."""
    weapon: Weapon | None = None
    """For an attack. One that is not described is taken on trust."""
    maneuver: Maneuver | None = None
    """For `MANEUVER`. A `RELEASE` that names one leaves its reaction to `jad/maneuver`."""
    spell: PlannedSpell | None = None
    """For `CAST`, and for `READY` and `RELEASE` if it is a spell that is readied."""


@state
@slotted
class TurnSpending:
    """What has been used since the creature's turn started."""

    actions: Count = 0
    """Actions taken."""
    bonus_action: bool = False
    """Whether it is taken."""
    reaction: bool = False
    """Whether it is taken."""
    movement: Annotated[int, Field(ge=0, le=100_000_000)] = 0
    """Sáhy of speed used."""
    dashes: Count = 0
    """How many times it has dashed."""
    limped: Annotated[int, Field(ge=0, le=100_000_000)] = 0
    """Sáhy of the move under way on a hurt leg. From 2, its save has been passed."""
    attacks_left: Count = 0
    """In the attack action under way."""
    attacked: bool = False
    """It has taken the attack action."""
    light_weapon: bool = False
    """It has attacked with a weapon that allows a second one."""
    loading_fired: bool = False
    """A loading weapon has shot in the attack action under way."""
    interacted: bool = False
    """The free use of an object is gone."""
    disengaged: bool = False
    """It provokes no opportunity attacks."""
    bonus_spell: bool = False
    """It has cast a spell as a bonus action."""
    bars_bonus_spell: bool = False
    """It has cast a spell as a reaction, or more than a cantrip as an action."""


@record
class TurnRequest(Request, Deciding):
    """A plan: whole, or a step at a time with `spent` passed on. Attacks and maneuvers are rolled apart."""

    creature: Creature = field(default_factory=Creature)
    """Whose plan it is."""
    plan: Annotated[list[PlanStep], Field(max_length=30)] = field(default_factory=list)
    """In the order done. With none, the answer only says what is left."""
    spent: TurnSpending = field(default_factory=TurnSpending)
    """From the last answer in this round."""
    attacks_per_action: Annotated[int, Field(ge=1, le=20)] = 1
    """With multiple attacks, how many."""
    actions_per_turn: Annotated[int, Field(ge=1, le=10)] = 1
    """More than one only by a feature that says so."""
    load: Load = Load.LIGHT
    """A heavier one slows it."""
    own_turn: bool = True
    """Outside its turn a creature has only its reaction."""
    declaration: Declaration | None = None
    """Under initiative dice, what it bound itself to for this round."""
    defy_injuries: bool = False
    """Spends a point of inspiration to hold off its injuries for this turn or reaction, unless one has."""


@record
class Violation:
    """A step that the rules forbid. It is skipped, and costs nothing."""

    step: int
    """Its place in the plan, from 0."""
    rule: str
    """The rule's stable name."""
    text: str
    """Why, in the request's language."""


@record
class TurnLeft:
    """What the creature may still do."""

    actions: int
    """Whole actions."""
    attacks: int
    """In the attack action under way."""
    bonus_action: bool
    """Whether it has one."""
    reaction: bool
    """Whether it has one."""
    movement: int
    """In sáhy."""
    interaction: bool
    """Whether it may still use an object for free."""


@record
class TurnResult:
    """Whether the plan may be carried out, and the state after it."""

    legal: bool
    """Whether every step is allowed."""
    violations: list[Violation]
    """Those that are not."""
    left: TurnLeft
    """After the allowed steps."""
    provoked_ids: list[str]
    """The foes who get an opportunity attack."""
    saves: list[Outcome]
    """The Constitution saves that an injured leg demanded for moving or dashing."""
    stopped_at: int | None
    """The step at which such a save failed. Those after it were not taken."""
    spent: TurnSpending
    """Ready to be sent again."""
    creature: Creature
    """After standing, falling, casting and readying."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided about a failed save."""
