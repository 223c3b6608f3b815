"""Who rolls a d20, and what came of it. Every operation with a check or a save builds on these."""

from dataclasses import field
from enum import auto
from typing import Annotated, TypedDict

from pydantic import Field

from schema.engine.field_markers import InsteadOfState
from schema.engine.scalars import Dice, Id, Name
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Circumstance, Modifier, Proficiency, Skill
from schema.records import Term, record


class InspirationUse(Term):
    """What a point of inspiration buys before the dice fall. Advantage is the rule, the rest optional."""

    ADVANTAGE = auto()
    CANCEL_DISADVANTAGE = auto()
    BETTER_DAMAGE = auto()
    EXTRA_DAMAGE_DIE = auto()
    PASS_DEATH_SAVE = auto()


InspirationUses = Annotated[list[InspirationUse], Field(max_length=10)]


class Mode(Term):
    """How the d20 was rolled, once advantage and disadvantage have canceled out."""

    NORMAL = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()


class Degree(Term):
    """How well a roll went: five over the DC is great, and more than five under it is desperate."""

    DESPERATE_FAILURE = auto()
    FAILURE = auto()
    SUCCESS = auto()
    GREAT_SUCCESS = auto()


@record
class RollOptions:
    """What the table adds to a d20 roll."""

    modifier: Annotated[Modifier, InsteadOfState] = 0
    """The whole bonus of a bare roll; with a creature, what is added to its own."""
    advantage: bool = False
    """From a source that the service cannot see. The creature's own state applies by itself."""
    disadvantage: bool = False
    """From a source that the service cannot see."""
    bonus_dice: Dice | None = None
    """Dice added to the roll, such as `1k4` for a blessing or `-1k4` for a bane."""
    proficiency_die: bool = False
    """The variant that rolls a die of twice the proficiency bonus in place of the bonus."""
    circumstances: Annotated[list[Circumstance], Field(max_length=30)] = field(default_factory=list)
    """What the roll is like, such as needing sight or being made as a reaction."""
    inspiration: InspirationUses = field(default_factory=list)
    """Each use costs the creature a point. Advantage bought so also holds off its injuries."""


@record
class Roller(RollOptions):
    """Someone who makes a check: a bare `modifier`, or a creature with an ability, a skill or a tool."""

    id: Id | None = None
    """Who rolls. If left out, the creature's id."""
    creature: Creature | None = None
    """Gives the bonuses. Its conditions, exhaustion and injuries apply by themselves."""
    ability: Ability | None = None
    """The ability rolled on. With a skill, it stands in for the skill's usual one."""
    skill: Skill | None = None
    """The skill rolled on."""
    tool: Name | None = None
    """The tools used. Of a skill and a tool, only the better proficiency counts."""
    proficiency: Proficiency | None = None
    """How much of the creature's proficiency bonus counts, in place of what its training says."""
    helped: bool = False
    """Someone able to do the task helps, which gives advantage."""


class RollFields(TypedDict):
    """The fields of a `D20Roll`, for building a record that extends it in a way that mypy checks."""

    natural: int | None
    bonus: int
    total: int | None
    mode: Mode


class OutcomeFields(RollFields):
    dc: int
    success: bool
    degree: Degree


@record
class D20Roll:
    """A rolled d20 with all that was added."""

    natural: int | None
    """The face that counts; null if no die was rolled, because the roll fails by itself."""
    bonus: int
    """All that was added to it, bonus dice included."""
    total: int | None
    """The face and the bonus."""
    mode: Mode
    """With advantage, with disadvantage, or with neither."""

    def roll_fields(self) -> RollFields:
        return {"natural": self.natural, "bonus": self.bonus, "total": self.total, "mode": self.mode}


@record
class Outcome(D20Roll):
    """A check or a save against its DC."""

    dc: int
    """The number to meet or beat."""
    success: bool
    """Whether it was met."""
    degree: Degree
    """By how much."""

    def outcome_fields(self) -> OutcomeFields:
        return {**self.roll_fields(), "dc": self.dc, "success": self.success, "degree": self.degree}
