"""Maneuvers (Manévry): gaining the upper hand without dealing damage."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import D20Roll, Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.combat.damage.hit_points import Harm
from schema.jad.creature import Creature, Others
from schema.jad.damage import DamagePart
from schema.jad.injuries import InjuryKind, InjurySystem
from schema.jad.terms import Ability, ActionKind, Dc, Distance, Maneuver, Skill
from schema.jad.weapons import Aim
from schema.records import record


@record
class ThrowPath:
    """Where a thrown creature goes."""

    distance: Distance | None = None
    """In sáhy: by default the most, which is half the thrower's speed."""
    into_danger: bool = False
    """Towards a drop or spikes, which a Dexterity save avoids."""
    into_wall: bool = False
    """Against a wall, for 1k4 and the thrower's Strength, which the same save avoids."""


@record
class CalledShot:
    """What a called shot is to do."""

    system: InjurySystem | None = None
    """By default the one that the target is played with, or else combat injuries."""
    injury: InjuryKind | None = None
    """Picked with no roll, which takes advantage gained by preparation."""
    damage: Annotated[list[DamagePart], Field(max_length=20)] = field(default_factory=list)
    """The weapon's, dealt as a plain hit on a critical. Its first type picks a harsh injury."""


@record
class ManeuverOptions(RollOptions):
    """A maneuver and how it is made, whoever makes it."""

    maneuver: Maneuver
    """Which one."""
    using: ActionKind = ActionKind.ACTION
    """What it is part of. A reaction is spent."""
    skill: Skill | None = None
    """The actor's. For `BREAK_AWAY` and `DISTRACT`, any skill may stand in for the improvised attack."""
    ability: Ability | None = None
    """In place of the skill's usual one."""
    target_skill: Skill | None = None
    """What the target resists with."""
    target_roll: RollOptions | None = None
    """What the table adds to the target's side."""
    dc: Dc | None = None
    """In place of all that the target resists with."""
    contest: bool = False
    """The variant in which the target rolls too. A tie changes nothing."""
    aim: Aim | None = None
    """Distance, reach, cover and sight. To disarm or call a shot, its `weapon` adds the actor's bonus, as in
    an attack."""
    hands_full: bool = False
    """The actor has no hand free to grapple with."""
    two_handed: bool = False
    """The target holds in both hands what it is to be disarmed of."""
    stand_up: bool = False
    """With opposed standing, the pinned who escape may get up at once."""
    throw: ThrowPath | None = None
    """For `THROW`."""
    called_shot: CalledShot | None = None
    """For `CALLED_SHOT`."""


@record
class ManeuverRequest(Request, Deciding, ManeuverOptions):
    """One maneuver. Where either side has a choice of skills, each takes its best unless told otherwise."""

    actor: Creature = field(default_factory=Creature)
    """Who makes it. Without one, `modifier` is the whole bonus."""
    target: Creature | None = None
    """The foe: for `ESCAPE` the grappler, for `SHAKE_OFF` the climber, for `HELP` whom the ally attacks.
    An `ESCAPE` without one is from an effect that `holdsByItself`."""
    others: Others = field(default_factory=list)
    """For `HELP` the ally, for `THROW` whom the target is thrown at, and for `STAND_UP` and `HIDE` further
    opponents, of whom the best counts."""


@record
class ManeuverOutcome:
    """What came of a maneuver, besides the conditions and effects that it left on the creatures."""

    success: bool = False
    """Whether its roll succeeded, or it needed none. For `THROW`, whether it knocked the target down."""
    roll: D20Roll | None = None
    """The actor's."""
    dc: int | None = None
    """What that had to meet; null if the target is unable to resist."""
    opposition: D20Roll | None = None
    """The target's passive value or roll."""
    follow_up: Outcome | None = None
    """The target's save against danger or an injury, or its check to land on its feet."""
    moved: int = 0
    """Sáhy that the target is pushed or thrown. `jad/fall` takes a drop from there."""
    harmed: bool = False
    """The thrown target did not stop short of the danger or the wall."""
    item_taken: bool = False
    """The actor took what the target held, where otherwise it would have dropped."""
    provokes: bool = False
    """The target may react with an opportunity attack or an attack maneuver."""
    harm: Harm | None = None
    """Damage from a wall or a critical called shot."""
    injuries_rolled: list[InjuryKind] = field(default_factory=list)
    """The two that a called shot offers. The first is dealt unless `SECOND_INJURY` is chosen."""


@record
class ManeuverResult(ManeuverOutcome):
    """The maneuver, and everyone after it."""

    actor: Creature
    """Ready to be sent again."""
    target: Creature | None
    """Ready to be sent again."""
    others: list[Creature]
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
