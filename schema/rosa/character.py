"""A character: all that the table writes down about one person."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import MAX_AMOUNT, Id, Name, distinct
from schema.records import Term, record, state
from schema.refusals import Refusal

MAX_CHARACTERS = 20
MAX_EMOTIONS = 50
MAX_REQUESTS = 50
MAX_TRAITS = 100
MAX_LEVEL = 100
MAX_DEMANDS = 2

Count = Annotated[int, Field(ge=0, le=100)]
Xp = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Text = Annotated[str, Field(min_length=1, max_length=500)]


@record
class Wounds:
    """The wounds on a track, by severity."""

    bashing: Count = 0
    """The lightest wounds (omračující)."""
    lethal: Count = 0
    """The middle grade of wounds (smrtící)."""
    aggravated: Count = 0
    """The worst wounds (spalující)."""

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated


@record
class Track(Wounds):
    """A Jizva: a row of boxes, each of which holds one wound."""

    size: Count | None = None
    """How many boxes it has. Needed as soon as a wound is burnt on it."""

    def __post_init__(self) -> None:
        if self.size is not None and self.total > self.size:
            raise Refusal("rosa.overfull-track", self, "size", wounds=self.total, size=self.size)


class EmotionKind(Term):
    """Desire (Touha) is the one emotion with rules of its own."""

    DESIRE = auto()
    OTHER = auto()


@record
class Emotion(Wounds):
    """One feeling towards one being, on a track of its own."""

    kind: EmotionKind
    """Whether it is Desire."""
    name: Name | None = None
    """What the table calls it."""
    target_id: Id
    """Whom it is felt for. They need not be among the characters."""
    degree: Annotated[int, Field(ge=0, le=10)] = 1
    """Its strength, which is kept apart from its wounds."""
    requested: bool = False
    """For Desire: no emotional request is owed, since one has been made of its target or is waived."""


class Pole(Term):
    """One of a character's two dramatic poles."""

    FIRST = auto()
    SECOND = auto()


@record
class Poles:
    """The two opposites that a character is torn between."""

    first: Name | None = None
    """What the table calls the first."""
    second: Name | None = None
    """What it calls the second."""
    locked: Pole | None = None
    """The pole that earns nothing for now. Locking one unlocks the other, so it is never both."""


class MotivationStatus(Term):
    """How a motivation stands."""

    OPEN = auto()
    MET = auto()
    SPOILED = auto()


@record
class Motivation:
    """A goal that a player has set."""

    text: Text
    """The goal."""
    status: MotivationStatus = MotivationStatus.OPEN
    """How it stands."""


@record
class Motivations:
    """A character's goals."""

    chapter: Motivation | None = None
    """For this chapter."""
    next_chapter: Text | None = None
    """Chosen for the next chapter, and in force once that starts."""
    book: Motivation | None = None
    """For this book."""
    mystic: Motivation | None = None
    """An awakened character's mystic goal for this book."""


class TraitKind(Term):
    """Decides which experience a trait may take. Abilities and knowledges are skills that can be trained."""

    ATTRIBUTE = auto()
    CAP_ATTRIBUTE = auto()
    SKILL = auto()
    ABILITY = auto()
    KNOWLEDGE = auto()
    GIFT = auto()


@record
class Trait:
    """Something that experience can be locked to."""

    name: Name
    """Unique within the character."""
    kind: TraitKind
    """What sort of trait it is."""
    level: Annotated[int, Field(ge=0, le=MAX_LEVEL)] = 0
    """Its present level."""
    locked_xp: Xp = 0
    """Experience locked towards the next level."""
    costs: Annotated[list[Annotated[int, Field(ge=1, le=1_000)]], Field(max_length=20)] = field(
        default_factory=list
    )
    """What its coming levels cost, the next one first. A rise uses one up; with none left it cannot rise."""
    takes_xp: bool = False
    """For a gift: it is one of those that experience may raise."""


class Stage(Term):
    """How far an emotional request has come."""

    NONE = auto()
    INITIATED = auto()
    DEEPENED = auto()
    FULFILLED = auto()
    REFUSED = auto()


@record
class RequestProgress:
    """An emotional request that a character has made."""

    id: Id | None = None
    """Tells it from other requests of the same target."""
    target_id: Id
    """Who was asked."""
    npc: bool = False
    """The target is a non-player character."""
    stage: Stage
    """How far it has come."""
    wish: Text | None = None
    """What is asked, and what is to come of it."""
    obstacle: Text | None = None
    """What the target says stands in the way."""
    carried_over: bool = False
    """It was made in an earlier book, and does not count towards this one's limits."""

    def __post_init__(self) -> None:
        if self.stage is Stage.NONE:
            raise Refusal("rosa.request-not-made", self, "stage")

    @property
    def closed(self) -> bool:
        return self.stage in (Stage.FULFILLED, Stage.REFUSED)


@record
class SceneTally:
    """What a character has had of the things that are limited to a scene. A new scene clears it."""

    practiced: Annotated[list[Name], Field(max_length=MAX_TRAITS)] = field(default_factory=list)
    """Skills that have had their point for practice."""
    danger_xp: Count = 0
    """Experience awarded for danger."""
    demanded_ids: Annotated[list[Id], Field(max_length=MAX_DEMANDS)] = field(default_factory=list)
    """Those on whom the character has made an emotional demand."""
    pole_rewarded: bool = False
    """The dramatic poles have earned their experience."""


@state
class Character:
    """A player's character, or one of the game master's. It stands for its player too."""

    id: Id
    """Unique at the table."""
    npc: bool = False
    """A non-player character: it may be asked and invited, but takes no turn and makes no move."""
    awakened: bool = False
    """Probuzený: only the awakened have a mystic motivation."""
    composure: Annotated[int, Field(ge=0, le=20)] | None = None
    """The Composure attribute (Vyrovnanost). Needed to make an emotional request."""
    physical: Track = field(default_factory=Track)
    """The physical track."""
    social: Track = field(default_factory=Track)
    """The social track."""
    mental: Track = field(default_factory=Track)
    """The mental track, which also stands for Will (Vůle)."""
    emotions: Annotated[list[Emotion], Field(max_length=MAX_EMOTIONS)] = field(default_factory=list)
    """Feelings towards others."""
    poles: Poles = field(default_factory=Poles)
    """The dramatic poles."""
    motivations: Motivations = field(default_factory=Motivations)
    """The goals."""
    free_xp: Xp = 0
    """Experience that emotional demands pass from hand to hand."""
    fixed_xp: Xp = 0
    """Experience that stays with the character until it is locked."""
    traits: Annotated[list[Trait], Field(max_length=MAX_TRAITS)] = field(default_factory=list)
    """Traits, with the experience that is locked to each."""
    requests: Annotated[list[RequestProgress], Field(max_length=MAX_REQUESTS)] = field(default_factory=list)
    """This book's emotional requests, and those still open from earlier books."""
    scene: SceneTally = field(default_factory=SceneTally)
    """What this scene has given so far."""

    def __post_init__(self) -> None:
        distinct((trait.name for trait in self.traits), self, "traits")
        distinct((request.id for request in self.requests), self, "requests")
        distinct((desire.target_id for desire in self.desires), self, "emotions")

    @property
    def desires(self) -> list[Emotion]:
        return [emotion for emotion in self.emotions if emotion.kind is EmotionKind.DESIRE]
