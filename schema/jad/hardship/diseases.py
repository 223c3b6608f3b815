"""Diseases, which the caller describes."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Dice, Name
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.effects import Weakening
from schema.jad.hardship.rests import WonderRating
from schema.jad.terms import Ability, Condition, Dc, Exhaustion
from schema.records import Term, record

SaveTally = Annotated[int, Field(ge=1, le=100)]


@record
class DiseaseSymptoms:
    """What a disease does at one point of its course."""

    hit_point_loss: Dice | None = None
    """Lost past all defenses."""
    exhaustion: Exhaustion = 0
    """Levels gained."""
    condition: Condition | None = None
    """Borne while the disease lasts, in place of any that it brought before."""
    weakening: Weakening | None = None
    """Borne while it lasts. Losses add to those that it has brought already."""


@record
class Disease:
    """A disease. Send the same description at each step of its course."""

    name: Name
    """Tells it from the creature's other diseases."""
    dc: Dc
    """Of the save against catching it."""
    course_dc: Dc | None = None
    """Of the saves in its course, if it differs."""
    save_ability: Ability = Ability.CONSTITUTION
    """What the saves are rolled on."""
    symptoms: DiseaseSymptoms = field(default_factory=DiseaseSymptoms)
    """What catching it brings."""
    worsening: DiseaseSymptoms = field(default_factory=DiseaseSymptoms)
    """What each failed save in its course adds."""
    holds_exhaustion: bool = False
    """Rest cannot remove the exhaustion that it brings until it is cured."""
    successes_to_cure: SaveTally = 1
    """How many saves end it."""
    in_a_row: bool = False
    """A failed save wipes out the successes so far."""
    failures_to_die: SaveTally | None = None
    """How many failed saves kill, if any number does."""
    needs_remedy: bool = False
    """Saves only keep it from worsening: nothing but a remedy ends it."""


class DiseaseOccasion(Term):
    """The moment at which a disease is resolved."""

    EXPOSURE = auto()
    COURSE = auto()
    REMEDY = auto()


@record
class DiseaseRequest(Request, RollOptions, Deciding):
    """One step of a disease."""

    creature: Creature
    """Who is exposed or ill. A `DISEASE` effect of the same name counts its saves."""
    disease: Disease
    """What it is."""
    occasion: DiseaseOccasion = DiseaseOccasion.EXPOSURE
    """`COURSE` is due after each long rest, or whenever the disease says. `REMEDY` is a cure or a spell."""
    hospital: bool = False
    """The creature lies in a stronghold's hospital, which gives advantage on saves in the `COURSE`."""
    sanctuary: bool = False
    """It is in a temple with this wonder, which gives advantage on every save against a disease."""
    source_of_life: WonderRating = 0
    """The rating of a stronghold with this wonder. Any rating gives the same advantage as a sanctuary."""


@record
class DiseaseResult:
    """Where the disease stands."""

    infected: bool
    """Whether the creature has it now."""
    cured: bool
    """Whether it has just ended."""
    save: Outcome | None
    """The save, if one was rolled."""
    successes: int
    """Saves made in its course."""
    failures: int
    """Saves failed in its course."""
    creature: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
