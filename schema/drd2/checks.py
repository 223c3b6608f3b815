"""Zkouška and výzva: one roll against 9."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.drd2.characters import Actor, Bonus, Enemy, Hero, Points
from schema.drd2.payments import Accounts, SceneRequest
from schema.drd2.skills import Attribute, Skill
from schema.engine.field_markers import InsteadOfState
from schema.records import record


@record
class Attempt:
    """How someone goes about a thing."""

    skills: Annotated[list[Skill], Field(max_length=len(Skill))] = field(default_factory=list)
    """The skills that fit. A hero adds the highest level among the professions that cover one."""
    level: Annotated[Bonus | None, InsteadOfState] = None
    """The bonus, whatever the sheet says. An enemy adds its characteristic without it, so 0 marks a task
    outside that."""
    attribute: Attribute | None = None
    """What the action falls under. Left out, that of the skill used; with a sheet, one of them is needed."""


@record
class Total:
    """A roll of 2k6 with its bonus."""

    natural: int
    """The sum of the two dice."""
    bonus: int
    """The profession's level, or the characteristic."""
    total: int
    """Both together."""


@record
class TestRoll(Total):
    """A roll against 9."""

    actor_id: str | None
    """Who rolled."""
    success: bool
    """Whether the total reached 9, or the price was paid."""
    price: int
    """What success costs: the threat if the total fell short, else 0."""
    paid: bool
    """Whether a choice paid it."""


@record
class TestRequest(SceneRequest, Attempt, Actor):
    """A roll that nobody opposes."""


@record
class TestResult(Accounts, TestRoll):
    """How the roll went, and the state after any payment."""

    hero: Hero | None
    """The hero, if one was given."""
    enemy: Enemy | None
    """The enemy, if one was given."""
    fate: Points
    """The fate that is left."""
