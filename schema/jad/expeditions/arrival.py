"""Arriving at an expedition's goal."""

from dataclasses import field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Degree
from schema.jad.choices import RollChoice, RollChoices
from schema.jad.expeditions.expedition import Expedition, InspirationCap
from schema.jad.travel.party import Approaches, PartyRoll
from schema.records import record


@record
class ExpeditionArriveRequest(Request):
    """The end of the way."""

    expedition: Expedition
    """With no events or stops left."""
    approaches: Approaches = field(default_factory=list)
    """The skill or tools by which each got on with the others. Anyone left out rolls on Charisma."""
    max_inspiration: InspirationCap = 1
    """The most points of inspiration that one may hold."""
    choices: RollChoices = field(default_factory=list)
    """Inspiration spent after the rolls."""


@record
class ExpeditionArriveResult:
    """The state in which the party arrives."""

    success: bool
    """Whether at least half met the DC."""
    degree: Degree
    """The best that at least half reached."""
    summary: str
    """What that brings."""
    checks: list[PartyRoll]
    """Each with morale added."""
    expedition: Expedition
    """Its `party` is ready for whatever comes next."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still change."""
