"""Light, obscurement and senses."""

from dataclasses import field
from enum import auto

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Mode
from schema.jad.creature import Creature
from schema.jad.terms import Distance
from schema.records import Term, record


class Light(Term):
    """How well a place is lit, from the worst. Daylight is bright light of the strongest kind."""

    DARKNESS = auto()
    DIM = auto()
    BRIGHT = auto()
    DAYLIGHT = auto()


class Obscurement(Term):
    """How badly something is hidden from sight (Zahalení)."""

    NONE = auto()
    LIGHT = auto()
    HEAVY = auto()


@record
class Senses:
    """How a creature perceives, besides plain sight."""

    darkvision: Distance | None = None
    """Within this range, dim light is as bright to it and darkness as dim."""
    full_darkvision: bool = False
    """Within that range, darkness too is as bright light."""
    blindsight: Distance | None = None
    """Within this range it needs no eyes."""
    by_hearing: bool = False
    """Its blindsight is hearing: noise dulls it, and deafness ends it."""
    sensitive_to: Light | None = None
    """The weakest light that dazzles it."""


@record
class VisibilityRequest(Request):
    """One creature looking at, or attacking, one thing."""

    light: Light = Light.BRIGHT
    """Where that thing is."""
    observer_light: Light | None = None
    """Where the creature is, if it differs. Only sensitivity to light cares."""
    obscurement: Obscurement = Obscurement.NONE
    """Fog, smoke, snow or growth around either of them, or between."""
    noisy: bool = False
    """There is a great noise."""
    distance: Distance = 1
    """Between them, in sáhy."""
    senses: Senses = field(default_factory=Senses)
    """The creature's."""
    creature: Creature | None = None
    """Read for whether it is blinded or deafened."""


@record
class VisibilityResult:
    """What to send with the creature's rolls."""

    obscurement: Obscurement
    """What the thing is to the creature's best sense."""
    sees: bool
    """`false` if it is as good as blinded: whatever needs sight fails."""
    dazzled: bool
    """The light is too strong for it."""
    perception: Mode
    """Of its Perception checks, where they can succeed at all."""
    passive_perception_modifier: int
    """−5 with disadvantage."""
    attacks: Mode
    """Of its attacks on that thing."""
    attacks_against: Mode
    """Of that thing's attacks on it."""
