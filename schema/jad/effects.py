"""Whatever lies on a creature and has a source or an end."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.jad.terms import Ability, Condition, Dc
from schema.records import Term, record
from schema.refusals import needed
from schema.scalars import Id, Name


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


class Until(Term):
    """When an effect ends by itself."""

    OWN_TURN_START = auto()
    OWN_TURN_END = auto()
    SOURCE_TURN_START = auto()
    SOURCE_TURN_END = auto()
    SCENE_END = auto()
    SHORT_REST = auto()
    LONG_REST = auto()
    LEVEL = auto()


@record
class RepeatedSave:
    """A save that ends an effect, made at the end of each of the creature's turns."""

    ability: Ability
    """What it is rolled on."""
    dc: Dc
    """The number to meet or beat."""


@record
class Effect:
    """Something that lies on a creature: a grapple, a dodge, hunger, a long rest that will give nothing."""

    kind: EffectKind
    """What it is."""
    condition: Condition | None = None
    """The condition that it imposes. A `CONDITION` needs one, and a `DISEASE` may have one."""
    source_id: Id | None = None
    """Who caused it: the grappler, the charmer, the helper."""
    until: Until | None = None
    """When it ends by itself; null if something must end it."""
    save: RepeatedSave | None = None
    """The save that ends it, if one does."""
    name: Name | None = None
    """The caller's own name for it, such as that of a spell or a disease."""
    amount: Annotated[int, Field(ge=0, le=100_000)] | None = None
    """Its count: days of hunger, saves against a disease, an addiction's degree, the `LEVEL` it ends at."""
    exhaustion: Annotated[int, Field(ge=0, le=6)] = 0
    """How many of the creature's levels of exhaustion it holds, which rest may not remove."""

    def __post_init__(self) -> None:
        if self.kind is EffectKind.CONDITION:
            needed(self.condition, self, "condition")
