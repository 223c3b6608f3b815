"""Short and long rests."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Choice, Request
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryKind
from schema.records import Term, published_as, record, state

Hours = Annotated[float, Field(ge=0, le=10_000)]
DiceToSpend = Annotated[int, Field(ge=0, le=1_000)]
WonderRating = Annotated[int, Field(ge=0, le=8)]
SlotLevels = Annotated[list[Annotated[int, Field(ge=1, le=9)]], Field(max_length=100)]


class RestTempo(Term):
    """How long a long rest takes. At a day or a week, a short rest takes a night."""

    NIGHT = auto()
    DAY = auto()
    WEEK = auto()


@record
class RestRules:
    """The optional rules that make rest give less, or harder to come by. They combine freely."""

    half_hit_dice: bool = False
    """A short rest may spend only half of all hit dice."""
    one_short_rest_a_day: bool = False
    """No second short rest in a day."""
    only_hit_dice: bool = False
    """A long rest brings back every hit die, and no hit points."""
    needs_comfort: bool = False
    """No long rest in the field."""
    weaker_in_field: bool = False
    """A long rest in the field gives no hit points, and spell slots for only half of all their levels."""
    tempo: RestTempo = RestTempo.NIGHT
    """How long rests take."""


class RestChoiceKind(Term):
    """What a player may decide during a rest."""

    SPEND_HIT_DIE = auto()


@record
class RestChoice(Choice):
    """One more hit die, decided after seeing the last. Its price is in hit dice."""

    kind: RestChoiceKind
    """What is decided."""
    sides: Annotated[int, Field(ge=2, le=100)] | None = None
    """Which die. If left out, the largest that is left."""


RestChoices = Annotated[list[RestChoice], Field(max_length=200)]


@published_as("Respite")
@state
class AllowedRests:
    """The rests that travelers may take before the next scene or event of their journey."""

    short_rest: bool = False
    """One is allowed between two scenes."""
    long_rest: bool = False
    """One must be earned."""


@record
class RestConditions:
    """How a rest goes, and by which rules."""

    hours: Hours | None = None
    """How long it lasts. If left out, as long as it needs to."""
    sleep_hours: Hours | None = None
    """How much of that is sleep, where sleep is needed. If left out, all."""
    poor_sleep: bool = False
    """Cold, damp, noise or the like spoils the sleep."""
    interrupted: bool = False
    """Running, fighting or casting broke it off."""
    rested_today: bool = False
    """There has been a rest of this kind today."""
    source_of_life: WonderRating = 0
    """The rating of a stronghold with this wonder. Each hit die spent heals so much more, and a short rest
    brings back so many hit dice."""
    rules: RestRules = field(default_factory=RestRules)
    """The optional rules in force."""
    choices: RestChoices = field(default_factory=list)
    """Hit dice spent one at a time, rolled in this order."""


@record
class RestingCreature(Request):
    """What both rests of one creature ask."""

    creature: Creature
    """Who rests."""
    spend_hit_dice: DiceToSpend = 0
    """How many hit dice to spend at its end, the largest first. More may follow in `choices`."""
    respite: AllowedRests | None = None
    """On a journey told in scenes, the rests that its last scene left open."""


@record
class ShortRestRequest(RestConditions, RestingCreature):
    """An hour of quiet."""

    nothing_happened: bool = False
    """Nothing dramatic, dangerous or tiring has happened since the last short rest."""


@record
class LongRestConditions(RestConditions):
    """Where a long rest is taken."""

    in_field: bool = False
    """Not at home, at an inn or in like comfort. Only optional rules care."""
    hospital: bool = False
    """A long rest in a stronghold's hospital brings back all hit dice."""


@record
class LongRestRequest(LongRestConditions, RestingCreature):
    """A night's sleep."""

    slots: SlotLevels = field(default_factory=list)
    """Under `weakerInField`, the level of each slot to bring back. If empty, the highest that fit."""


@record
class RestGains:
    """What a rest gave one creature."""

    benefited: bool
    """`false` if it was too short, broken off, spoiled or fruitless."""
    hit_points_regained: int = 0
    """By the rest itself and by hit dice."""
    hit_dice_spent: int = 0
    """How many were rolled."""
    hit_dice_regained: int = 0
    """How many came back."""
    slots_regained: int = 0
    """How many spell slots came back."""
    exhaustion_removed: int = 0
    """In levels."""
    injuries_healed: list[InjuryKind] = field(default_factory=list)
    """Those that it ended."""


@record
class RestResult(RestGains):
    """The rest, and the creature after it."""

    creature: Creature
    """Ready to be sent again."""
    respite: AllowedRests | None
    """What is still open, if the request had one."""
    choices: list[RestChoice] = field(default_factory=list)
    """The hit die that it could still spend."""
