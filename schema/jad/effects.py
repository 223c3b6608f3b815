"""Whatever lies on a creature and has a source or an end."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id, Name
from schema.jad.terms import Ability, Condition, Dc, Points, RollKind
from schema.records import Term, record
from schema.refusals import needed

MAX_EFFECTS = 200


class EffectKind(Term):
    """What an effect is."""

    CONDITION = auto()
    HUNGER = auto()
    THIRST = auto()
    SUFFOCATING = auto()
    DISEASE = auto()
    FRUITLESS_REST = auto()
    RENOWN = auto()
    DISGRACE = auto()
    ADDICTION = auto()
    CURSE = auto()
    SURPRISED = auto()
    HIDDEN = auto()
    SQUEEZING = auto()
    SUBMERGED = auto()
    DODGING = auto()
    DISENGAGED = auto()
    SLIPPED_PAST = auto()
    HELPED = auto()
    HELPED_ATTACK = auto()
    OPENING = auto()
    LURING = auto()
    LURE_TAKEN = auto()
    FREE_DASH = auto()
    CLINGING = auto()
    READIED_ACTION = auto()
    READIED_SPELL = auto()
    REACTION_SPENT = auto()
    NO_ACTION = auto()
    NO_BONUS_ACTION = auto()
    NO_REACTION = auto()
    ACTS_LAST = auto()
    SLOWED = auto()
    ROOTED = auto()
    EXPOSED = auto()
    HAMPERED = auto()
    CONFUSED = auto()
    DEFIANT = auto()
    INSPIRED = auto()
    RISKING_DEATH = auto()


class Until(Term):
    """When an effect ends by itself."""

    OWN_TURN_START = auto()
    OWN_TURN_END = auto()
    SOURCE_TURN_START = auto()
    SOURCE_TURN_END = auto()
    THIS_TURN_END = auto()
    ROUND_END = auto()
    SCENE_END = auto()
    SHORT_REST = auto()
    LONG_REST = auto()
    LEVEL = auto()


@record
class RepeatedSave:
    """A save that ends an effect, made on each of the creature's turns."""

    ability: Ability
    """What it is rolled on."""
    dc: Dc
    """The number to meet or beat."""
    at_turn_start: bool = False
    """It is made as the turn starts, rather than as it ends."""
    magical: bool = False
    """It is a save against magic. An area effect that is a `spell` sets this."""


@record
class Weakening:
    """What a disease or a curse takes from a creature while it lasts."""

    ability: Ability | None = None
    """The ability that it weakens."""
    score_loss: Annotated[int, Field(ge=0, le=30)] = 0
    """Taken off that ability's score, which stays at 1 or more."""
    max_hit_point_loss: Points = 0
    """Taken off the maximum of hit points, which stays at 1 or more."""
    disadvantage_on: Annotated[list[RollKind], Field(max_length=3)] = field(default_factory=list)
    """The rolls made at disadvantage: those on `ability`, or all of them if none is given."""


@record
class Effect:
    """Something that lies on a creature: a grapple, a dodge, hunger, a long rest that will give nothing."""

    kind: EffectKind
    """What it is."""
    condition: Condition | None = None
    """The condition that it imposes. A `CONDITION` needs one, and a `DISEASE` may have one."""
    source_id: Id | None = None
    """Who caused it: the grappler, the charmer, the helper."""
    target_id: Id | None = None
    """Whom it is aimed at: the foe that is open to an attack, lured or climbed."""
    until: Until | None = None
    """When it ends by itself; null if something must end it."""
    turns: Annotated[int, Field(ge=1, le=600)] = 1
    """How many times the start or end of a turn in `until` must come: 10 for a minute. The end of the
    turn under way counts too, so "the end of your next turn" is 2 if it begins in your own."""
    from_injury: bool = False
    """An injury caused it, so inspiration lifts it."""
    save: RepeatedSave | None = None
    """The save that ends it, if one does."""
    name: Name | None = None
    """The caller's own name for it, such as that of a spell or a disease."""
    amount: Annotated[int, Field(ge=0, le=100_000)] | None = None
    """Its count: days of hunger, saves against a disease, an addiction's degree, the `LEVEL` it ends at,
    or how much an `OPENING` widens the critical range."""
    failures: Annotated[int, Field(ge=0, le=100_000)] = 0
    """Failed saves against a disease."""
    weakening: Weakening | None = None
    """What it takes from the creature while it lasts."""
    exhaustion: Annotated[int, Field(ge=0, le=6)] = 0
    """How many of the creature's levels of exhaustion it holds, which rest may not remove."""

    def __post_init__(self) -> None:
        if self.kind is EffectKind.CONDITION:
            needed(self.condition, self, "condition")
