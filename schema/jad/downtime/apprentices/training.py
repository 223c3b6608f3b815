"""An apprentice as the client keeps them, and finding and teaching one."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Name
from schema.jad.creature import Creature
from schema.jad.downtime.durations import Scenes, ScenesNeeded
from schema.jad.downtime.money import Lifestyle
from schema.jad.downtime.scenes import Project, SceneResult, WorkScene
from schema.jad.downtime.stronghold_benefits import SeatType
from schema.jad.terms import Ability, Skill
from schema.records import Term, record, state

MAX_EARNED = 100

Earned = Annotated[int, Field(ge=0, le=MAX_EARNED)]
AbilityIncreases = Annotated[list[Ability], Field(max_length=20)]


class ApprenticeCalling(Term):
    """The master's class, as far as the table of apprentices tells classes apart."""

    ALCHEMIST = auto()
    BARBARIAN = auto()
    FIGHTER = auto()
    MONSTER_HUNTER = auto()
    ROGUE = auto()
    SPELLCASTER = auto()


class ApprenticeFeature(Term):
    """What an apprentice learns of the master's class."""

    CLASS_PROFICIENCIES = auto()
    CHEST_USE = auto()
    RAGE = auto()
    SECOND_WIND = auto()
    HUNT = auto()
    EXPERTISE = auto()
    CANTRIPS = auto()
    IMPROVISATION = auto()
    UNARMORED_DEFENSE = auto()
    FIGHTING_STYLE = auto()
    HUNTERS_HEX = auto()
    SNEAK_ATTACK = auto()
    SPELL_SLOTS = auto()


class TaskScope(Term):
    """How much a task leaves to the apprentice, from the least."""

    STRAIGHTFORWARD = auto()
    CLEARLY_DESCRIBED = auto()
    OUTLINED = auto()
    GOAL_ONLY = auto()
    INVENTIVE = auto()


@record
class Apprenticeship:
    """The terms on which an apprentice serves."""

    calling: ApprenticeCalling | None = None
    """Decides the class features that they learn."""
    hit_die: Annotated[int, Field(ge=2, le=100)] | None = None
    """The sides of the class's hit die, from which their maximum hit points are worked out."""
    seat_type: SeatType | None = None
    """The type of stronghold that suits their training."""
    lifestyle: Lifestyle | None = None
    """What the master pays for. If null, what custom expects at their rating."""
    mighty: bool = False
    """The variant in which they end at a class level of the master's proficiency bonus less 2."""
    hardy: bool = False
    """The variant that adds a level's hit points at each even rating."""


@state
class Apprentice(Apprenticeship):
    """A character's pupil (Učedník)."""

    creature: Creature = field(default_factory=Creature)
    """Their id, abilities and training. Other operations take it as it is."""
    rating: Annotated[int, Field(ge=1, le=5)] = 1
    """At 5 they are ready to leave."""
    scenes_done: Scenes = 0
    """Toward the next rating."""
    master_proficiency_bonus: Annotated[int, Field(ge=0, le=20)] = 2
    """Brought up to date whenever a request has the master's creature."""
    ability_points: Earned = 0
    """Earned and not yet put into an ability."""
    open_proficiencies: Earned = 0
    """Skills or tools earned and not yet chosen."""
    scene_used: bool = False
    """Whether they have done their one scene for the master since the last period began."""
    scene_forfeited: bool = False
    """The next such scene is lost."""


@record
class ApprenticeStanding:
    """An apprentice, and what follows from their rating."""

    apprentice: Apprentice
    """Ready to be sent again."""
    features: list[ApprenticeFeature]
    """All that they have learned of the class."""
    task_scope: TaskScope
    """The widest task that they can do without disadvantage."""
    lifestyle_shift: int
    """Steps below the master's lifestyle at which custom expects them to be kept."""
    class_level: int
    """0 until they are a full member of the class."""


@record
class ApprenticeFindRequest(Request, Apprenticeship):
    """Takes on the apprentice that a search has found."""

    project: Project
    """The `APPRENTICE_SEARCH`, played with `jad/downtime-scene`. Up to two of its successes count."""
    weak_ability: Ability
    """Starts at 8."""
    strong_ability: Ability
    """Starts at 12. The others start at 10."""
    racial_increases: AbilityIncreases = field(default_factory=list)
    """Each entry adds 1 to an ability."""
    ability_increases: AbilityIncreases = field(default_factory=list)
    """Each entry adds 1, for a point that the search earned."""
    recruit: Creature = field(default_factory=Creature)
    """Their id, their class's proficiencies and anything else but abilities, which are set here."""
    master: Creature | None = None
    """Whose proficiency bonus they will borrow."""


@record
class ApprenticeRequest(Request, WorkScene):
    """A scene that the master spends teaching. With `creditedScenes: 0` it only spends what is earned."""

    apprentice: Apprentice
    """The pupil."""
    ability_increases: AbilityIncreases = field(default_factory=list)
    """Each entry adds 1 for an ability point. Those for which there is no point yet are left out."""
    new_skills: Annotated[list[Skill], Field(max_length=5)] = field(default_factory=list)
    """Skills to learn for open proficiencies, likewise."""
    new_tools: Annotated[list[Name], Field(max_length=5)] = field(default_factory=list)
    """Tools to learn for those that remain."""
    scenes_needed: ScenesNeeded | None = None
    """The game master's figure for a rating, in place of the table's."""


@record
class ApprenticeResult(SceneResult, ApprenticeStanding):
    """The apprentice after the scene."""

    ratings_gained: int
    """By how much their rating rose."""
    scenes_left: int | None
    """To the next rating; null at the highest."""
