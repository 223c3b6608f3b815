"""Changing a creature's conditions, and reading what follows from them."""

from dataclasses import field
from typing import Annotated, TypedDict

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id, Name
from schema.jad.creature import Creature, Others
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Ability, Circumstance, Condition, RollKind, Skill
from schema.records import published_as, record

Conditions = Annotated[list[Condition], Field(max_length=30)]


@record
class EffectFilter:
    """Picks the effects that match all that it gives."""

    kind: EffectKind | None = None
    """What they are."""
    condition: Condition | None = None
    """The condition that they impose."""
    source_id: Id | None = None
    """Who caused them."""
    name: Name | None = None
    """The caller's own name for them."""


@record
class ConditionChange:
    """Conditions and effects to take off a creature and to put on it. Removals come first."""

    add: Conditions = field(default_factory=list)
    """Conditions with no source or end."""
    remove: Conditions = field(default_factory=list)
    """Taken off whatever their source."""
    add_effects: Annotated[list[Effect], Field(max_length=30)] = field(default_factory=list)
    """Conditions with a source or an end, and other effects."""
    remove_effects: Annotated[list[EffectFilter], Field(max_length=30)] = field(default_factory=list)
    """Effects to end."""
    exhaustion_change: Annotated[int, Field(ge=-6, le=6)] = 0
    """Levels of exhaustion gained, or removed if negative."""
    end_scene: bool = False
    """The fight is over: whatever lasts for turns or for the scene ends."""


@record
class ConditionRequest(Request, ConditionChange):
    """Removals come first, then additions. With no change, it only reads the creature."""

    creature: Creature
    """Whose conditions they are."""
    others: Others = field(default_factory=list)
    """Those whom it may be holding, and who go free if it is incapacitated."""


@record
class ConditionEntry:
    """A condition in force."""

    code: Condition
    """Which one."""
    name: str
    """In the request's language."""
    summary: str
    """What it does, in a few words."""


@published_as("SwayedRolls")
@record
class AffectedRolls:
    """Rolls that something on the creature affects. An empty list sets no limit."""

    source: str
    """The code of the condition, level of exhaustion, injury or effect."""
    name: str
    """Its name, in the request's language."""
    rolls: list[RollKind]
    """The kinds of roll."""
    against: bool
    """They are the rolls made against the creature, not its own."""
    abilities: list[Ability]
    """Only those on one of these."""
    skills: list[Skill]
    """Only those on one of these."""
    when: list[Circumstance]
    """Only under one of these."""
    unless: list[Circumstance]
    """Not under any of these."""
    other_id: str | None
    """Only where this is the other party."""


class ReadinessFields(TypedDict):
    """The fields of `Readiness`, for building a record that extends it."""

    speed: int
    can_act: bool
    can_take_bonus_action: bool
    can_react: bool


@record
class Readiness:
    """What a creature is able to do."""

    speed: int
    """In sáhy, after conditions, exhaustion and injuries."""
    can_act: bool
    """Whether it may take an action."""
    can_take_bonus_action: bool
    """Whether it may take a bonus action."""
    can_react: bool
    """Whether it may take a reaction."""


@record
class ConditionResult(Readiness):
    """The creature, and all that follows from its state."""

    conditions: list[ConditionEntry]
    """All in force, with those that others include."""
    max_hit_points: int | None
    """After exhaustion and disease."""
    usable_hands: int
    """After injuries."""
    advantages: list[AffectedRolls]
    """Rolls made with advantage."""
    disadvantages: list[AffectedRolls]
    """Rolls made with disadvantage."""
    automatic_failures: list[AffectedRolls]
    """Rolls that fail by themselves."""
    automatic_criticals: list[AffectedRolls]
    """Attacks whose every hit is critical."""
    creature: Creature
    """Ready to be sent again."""
    others: list[Creature]
    """Ready to be sent again."""
