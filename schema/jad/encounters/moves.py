"""What a combatant does or decides, and what it is offered."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id
from schema.jad.checks.rolls import RollOptions
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.maneuvers.maneuvers import ManeuverOptions
from schema.jad.combat.turns.initiative import Declaration
from schema.jad.combat.turns.plans import PlannedMove
from schema.jad.resources import SlotLevel
from schema.jad.terms import MAX_CREATURES, Cover, Distance, Maneuver
from schema.records import Term, compactable, record, slotted

Ids = Annotated[list[Id], Field(max_length=MAX_CREATURES)]
Total = Annotated[int, Field(ge=-10_000_000, le=10_000_000)]


class MoveKind(Term):
    """What a move is.

    `USE` plays one of the creature's actions. `AUTO` lets the built-in tactics play the rest of the turn or
    make the decision. `CHOOSE` and `DECLINE` answer a decision. `READY` keeps an action, or without one a
    dash, for a later `RELEASE`. `DECLARE` and `DELAY` belong to the optional systems of initiative.
    """

    USE = auto()
    END_TURN = auto()
    AUTO = auto()
    CHOOSE = auto()
    DECLINE = auto()
    UNARMED_STRIKE = auto()
    MANEUVER = auto()
    MOVE = auto()
    DASH = auto()
    STAND_UP = auto()
    DROP_PRONE = auto()
    FIRST_AID = auto()
    READY = auto()
    RELEASE = auto()
    MOUNT = auto()
    DISMOUNT = auto()
    INTERACT = auto()
    OTHER_ACTION = auto()
    END_CONCENTRATION = auto()
    DECLARE = auto()
    DELAY = auto()


@compactable
@slotted
class Move:
    """One thing that a combatant does or decides. Take it from `options`, and add the `targetIds`."""

    kind: MoveKind
    """What it is."""
    actor_id: Id | None = None
    """Whose move it is. If left out, that of whoever must move now."""
    action_id: Id | None = None
    """For `USE` and `READY`, the creature's action."""
    target_ids: Ids = field(default_factory=list)
    """Whom it is aimed at. For `MOVE`, the foes whose reach it leaves; for `MOUNT`, the mount; for `DELAY`,
    the ally who acts instead."""
    slot_level: SlotLevel | None = None
    """The slot that a spell is cast from. If left out, the lowest that is left."""
    second_weapon: bool = False
    """The attack is the bonus one with a second light weapon."""
    maneuver: Maneuver | None = None
    """For `MANEUVER`, which one. With an attack, under that optional rule, the one that rides on it."""
    maneuver_options: ManeuverOptions | None = None
    """The details of a maneuver, such as the skill or where a foe is thrown. It names the maneuver too."""
    other_ids: Ids = field(default_factory=list)
    """For a maneuver, the ally who is helped, or whom a foe is thrown at. For `MOVE`, the one foe whom it
    approaches or passes through."""
    path: PlannedMove | None = None
    """For `MOVE`, the ground that it covers. If left out, `distance` sáhy over plain ground."""
    distance: Distance | None = None
    """Sáhy to the target, or those of a `MOVE`. If left out, the target is in reach or in short range."""
    cover: Cover = Cover.NONE
    """The targets' cover."""
    covered_ids: Ids = field(default_factory=list)
    """Those of the targets who have that cover. If empty, all of them."""
    beside_ids: Ids | None = None
    """Who stands next to the target. If left out, every ally of the actor does."""
    threatened: bool = False
    """An able foe has the actor in reach, which hinders a ranged attack."""
    target_unseen: bool = False
    """The actor cannot see the target, as in the dark. Conditions apply by themselves."""
    attacker_unseen: bool = False
    """The target cannot see the actor."""
    roll: RollOptions | None = None
    """What the table adds to the actor's roll: advantage, circumstances, or inspiration spent beforehand."""
    knock_out: bool = False
    """A target that this move takes to 0 hit points is spared."""
    choice: RollChoiceKind | None = None
    """For `CHOOSE`, what is chosen."""
    declaration: Declaration | None = None
    """For `DECLARE`, the plan for the round."""
    always: bool = False
    """This answer stands for every later decision of the same kind, so the combatant is not asked again."""


@compactable
class MoveOption:
    """Something that whoever must move now may do."""

    name: Annotated[str, Field(max_length=1000)]
    """What to call it on a button, in the request's language."""
    move: Move
    """Legal as it stands, once it is given `targetIds`."""
    target_ids: Ids = field(default_factory=list)
    """Whom it could take: foes first, unless it is meant for allies."""
    min_targets: Annotated[int, Field(ge=0, le=MAX_CREATURES)] = 0
    """How many of them it needs."""
    max_targets: Annotated[int, Field(ge=0, le=MAX_CREATURES)] = 0
    """How many of them it can take."""
    repeats_targets: bool = False
    """One target may be named several times, as for rays."""
    attack_bonus: Total | None = None
    """For an action with an attack, what is added to the d20, before effects and the situation."""
    damage_bonus: Total | None = None
    """For such an action, what the ability and the weapon add to its damage."""
    save_dc: Total | None = None
    """For an action that demands a save, its DC."""


class DecisionKind(Term):
    """What a combatant is asked outside its own moves.

    The first seven are the triggers of actions. `ROLL` is a use of inspiration, `FAILED_SAVE` legendary
    resistance, and `ZERO_HIT_POINTS` a way to stay up. `LANDING` is a rider's reaction as its mount falls.
    """

    ABOUT_TO_BE_HIT = auto()
    HITS = auto()
    DAMAGED = auto()
    OTHER_TURN_END = auto()
    LAIR = auto()
    OTHER_TURN_START = auto()
    DIES = auto()
    OPPORTUNITY_ATTACK = auto()
    READIED_ACTION = auto()
    ROLL = auto()
    FAILED_SAVE = auto()
    ZERO_HIT_POINTS = auto()
    LANDING = auto()


@record
class Decision:
    """A question that pauses the fight."""

    kind: DecisionKind
    """What is asked."""
    actor_id: Id
    """Who decides."""
    other_id: Id | None = None
    """The other party, such as the attacker."""
    roller_id: Id | None = None
    """Whose roll it is about, if it is about one."""
    total: Total | None = None
    """The total of that roll."""
    against: Total | None = None
    """The armor class or the DC that the roll is made against."""


@record
class StandingAnswer:
    """How a combatant answers one kind of decision without being asked."""

    decision: DecisionKind
    """Which kind."""
    move: Move
    """`DECLINE`, `AUTO`, or one of the options, which is declined whenever it is not on offer."""
