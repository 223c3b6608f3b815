"""Setting an apprentice a task."""

from dataclasses import field

from schema.engine.envelope import Request
from schema.engine.scalars import Name
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.downtime.apprentices.training import Apprentice, TaskScope
from schema.jad.downtime.scenes import Downtime
from schema.jad.terms import Ability, Dc, Skill
from schema.records import record


@record
class ApprenticeTaskRequest(Request, Deciding, RollOptions):
    """A task that the apprentice rolls for."""

    apprentice: Apprentice
    """Who does it."""
    dc: Dc
    """The number to meet or beat."""
    scope: TaskScope = TaskScope.STRAIGHTFORWARD
    """One wider than their rating allows is rolled with disadvantage."""
    ability: Ability | None = None
    """The ability rolled on."""
    skill: Skill | None = None
    """The skill rolled on."""
    tool: Name | None = None
    """The tools used."""
    as_scene: bool = False
    """The task is the one scene of downtime that they can do while the master is adventuring."""
    master: Creature | None = None
    """Who lends their proficiency bonus."""
    downtime: Downtime | None = None
    """The master's period, which takes any trouble."""


@record
class ApprenticeTaskResult:
    """How the task went."""

    success: bool
    """Whether it is done."""
    check: Outcome
    """The roll."""
    in_trouble: bool
    """It failed by more than 5, and getting the apprentice out takes a scene."""
    credited_scenes: int
    """1 for a scene done well, to be sent under this name to any activity."""
    apprentice: Apprentice
    """Ready to be sent again."""
    downtime: Downtime | None
    """With any new trouble."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do about the roll."""
