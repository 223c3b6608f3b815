"""A scene of downtime, which every activity is paid in, and the projects that scenes add up to."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id, Name
from schema.jad.checks.rolls import Outcome, Roller
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.downtime.durations import Scenes, ScenesNeeded
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Dc
from schema.records import Term, record, state
from schema.refusals import Refusal

Circles = Annotated[int, Field(ge=0, le=100)]
MAX_TROUBLES = 100


class Activity(Term):
    """What a scene of downtime is spent on."""

    TRAINING = auto()
    SEARCH = auto()
    RECOVERY = auto()
    CAROUSING = auto()
    CRAFTING = auto()
    ITEM_MAKING = auto()
    ITEM_RESEARCH = auto()
    WONDER_MAKING = auto()
    SPELL_RESEARCH = auto()
    NETWORK = auto()
    APPRENTICE_SEARCH = auto()
    APPRENTICE_TRAINING = auto()
    STRONGHOLD = auto()
    DOMAIN = auto()
    WARFARE = auto()
    FOLLOWERS = auto()
    SURVIVAL = auto()
    AMENDS = auto()
    OTHER = auto()


class SceneTopic(Term):
    """What a scene touches on, where a stronghold's benefit or a trouble may care."""

    FOOD = auto()
    RESEARCH = auto()
    HOSTING = auto()
    PERSONAL_LIFE = auto()
    REPUTATION = auto()


class DowntimeTrouble(Term):
    """Something that hangs over a character until a scene of amends deals with it."""

    FAILED_TASK = auto()
    DISASTER = auto()
    ACCIDENT = auto()
    MORTAL_DANGER = auto()
    CHAOS = auto()
    DISARRAY = auto()
    BAD_NAME = auto()
    LEAK = auto()
    RASH_PROMISE = auto()
    DISGRACE = auto()


class AilmentKind(Term):
    """What a scene of recovery can cure."""

    DISEASE = auto()
    POISON = auto()
    INJURY = auto()


@state
class Downtime:
    """One character's share of a period, as `jad/downtime-period` deals it out."""

    scenes: Scenes
    """How many scenes the period has."""
    winter: bool = False
    """Whether it is a winter, in which a granary helps."""
    scenes_used: Scenes = 0
    """How many of them the character has played."""
    survival_scenes: Scenes = 0
    """How many of those left must go to staying warm and fed."""
    followers: Circles = 0
    """Circles of followers. Each gives advantage to one scene of the period."""
    followers_used: Circles = 0
    """How many of them have done so."""
    successes: Scenes = 0
    """Scenes of this period that went well."""
    failures: Scenes = 0
    """Those that did not."""
    troubles: Annotated[list[DowntimeTrouble], Field(max_length=MAX_TROUBLES)] = field(default_factory=list)
    """What awaits a scene of amends. These outlast the period."""

    def __post_init__(self) -> None:
        if (taken := self.scenes_used + self.survival_scenes) > self.scenes:
            raise Refusal("jad.scenes-over-period", self, "scenes", taken=taken, scenes=self.scenes)


@state
class Project:
    """Work that takes a number of scenes, which may be spread over several periods."""

    activity: Activity = Activity.OTHER
    """What kind of work it is, which decides what supports it."""
    id: Id | None = None
    """The caller's name for it."""
    scenes_needed: ScenesNeeded | None = None
    """Before a stronghold saves one. If null, 1 where the book says so; else scenes are only counted."""
    scenes_done: Scenes = 0
    """Those that have counted."""
    successes: Scenes = 0
    """Its scenes that went well, by which the game master judges the outcome."""
    failures: Scenes = 0
    """Those that did not."""
    complete: bool = False
    """Whether it is finished."""


@record
class SceneOptions(Deciding, Roller):
    """One scene, and what the character brings to it."""

    dc: Dc | None = None
    """The number to meet or beat. Without one nothing is rolled."""
    success: bool | None = None
    """The verdict on a scene that was played out rather than rolled. With no `dc` either, it succeeds."""
    topics: Annotated[list[SceneTopic], Field(max_length=10)] = field(default_factory=list)
    """What the scene touches on."""
    downtime: Downtime | None = None
    """The character's period, which pays for the scene. Leave it out to keep the count yourself."""
    partners: Annotated[list[Downtime], Field(max_length=20)] = field(default_factory=list)
    """The periods of others who join in. Each pays a scene too, and the roll has advantage."""
    stronghold: Stronghold | None = None
    """Where the character is. Its benefits apply by themselves."""
    use_stronghold: bool = False
    """Spends one of the advantages that the stronghold gives to activities of its type."""
    use_followers: bool = False
    """Has a circle of followers help, for advantage."""

    def __post_init__(self) -> None:
        if self.dc is not None and self.success is not None:
            raise Refusal("jad.scene-judged-twice", self, "success")
        if self.dc is None and self.inspiration:
            raise Refusal("jad.scene-not-rolled", self, "inspiration")


@record
class WorkScene(SceneOptions):
    """A scene that counts toward something."""

    only_successes: bool = False
    """The variant in which a failed scene does not count."""
    credited_scenes: Scenes | None = None
    """Successful scenes earned by carousing, an apprentice or an adventure. If given, none is played."""

    def __post_init__(self) -> None:
        super().__post_init__()
        judged = self.dc is not None or self.success is not None
        helped = self.partners or self.use_stronghold or self.use_followers
        if self.credited_scenes is not None and (judged or helped):
            raise Refusal("jad.scene-credited-and-played", self, "credited_scenes")


@record
class SceneResult:
    """How a scene went, and the state that it used."""

    success: bool
    """Whether it went well."""
    check: Outcome | None
    """The roll, if there was one."""
    creature: Creature | None
    """The character, ready to be sent again."""
    downtime: Downtime | None
    """The period, with the scene paid."""
    partners: list[Downtime]
    """The same, for those who joined in."""
    stronghold: Stronghold | None
    """With any advantage that it gave counted."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do about the roll."""


@record
class Ailment:
    """What a character recovers from."""

    kind: AilmentKind
    """A disease, a poison or an injury."""
    name: Name | None = None
    """Which disease or poison, by its effect's name. If left out, the first."""
    injury: InjuryKind | None = None
    """Which injury. If left out, the first."""

    def __post_init__(self) -> None:
        if self.kind is AilmentKind.INJURY and self.name:
            raise Refusal("jad.ailment-misnamed", self, "name")
        if self.kind is not AilmentKind.INJURY and self.injury:
            raise Refusal("jad.ailment-misnamed", self, "injury")


@record
class DowntimeSceneRequest(Request, WorkScene):
    """One scene of any activity."""

    project: Project = field(default_factory=Project)
    """What it is spent on. A bare `activity` starts a new project."""
    new_tool: Name | None = None
    """The tools that a `TRAINING` makes the creature proficient with, if this scene completes it."""
    ailment: Ailment | None = None
    """What a `RECOVERY` takes off the creature, if this scene completes it."""
    trouble: DowntimeTrouble | None = None
    """What `AMENDS` put right, if this scene completes them. Chaos needs the `stronghold`."""


@record
class DowntimeSceneResult(SceneResult):
    """The scene, and the project after it."""

    project: Project
    """Ready to be sent again."""
    scenes_left: int | None
    """Still to do, with what the stronghold saves; null if the project has no set length."""
    lasting_harm: bool
    """The scene that ended an apprentice's mortal danger failed, so they live but bear lasting harm."""
