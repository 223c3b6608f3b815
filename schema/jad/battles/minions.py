"""Minions (Poskoci): foes who are there only to make up the numbers."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id, distinct
from schema.jad.battles.mass_attacks import MassAttackOnCreatures
from schema.jad.checks.rolls import Mode
from schema.jad.choices import RollChoice
from schema.jad.combat.damage.hit_points import Harm
from schema.jad.creature import Creature
from schema.jad.terms import MAX_CREATURES, Cover
from schema.records import record, state

PartOfHit = Annotated[float, Field(ge=0, le=0.9975)]


@record
class MinionAttackRequest(Request, MassAttackOnCreatures):
    """A round's attacks by minions of one kind on one target."""

    attacks: Annotated[int, Field(ge=1, le=MAX_CREATURES)]
    """How many they make."""
    target: Creature
    """Who they attack. It needs an armor class."""
    minion: Creature | None = None
    """One of them, if their conditions and effects should count."""
    cover: Cover | None = None
    """The target's cover."""
    carry_over: PartOfHit = 0.0
    """The part of a hit that the last round left over against this target."""
    smaller_dice: bool = False
    """Weaker hits: each damage die is one size smaller, down to a k4."""
    without_bonus: bool = False
    """Weaker hits: the numbers added to the damage dice are left out."""

    def __post_init__(self) -> None:
        distinct([self.minion.id if self.minion else None, self.target.id], self, "target")


@record
class MinionAttackResult:
    """What the crowd did."""

    mode: Mode
    """With advantage, with disadvantage, or with neither."""
    hit_chance: float
    """Of one attack, from 0 to 1."""
    hits: int
    """How many of the attacks land."""
    cover_hits: int
    """How many of the others miss only because of the cover, and so strike that."""
    carry_over: PartOfHit
    """The part of a hit that is left, to be sent with the next round if it is worth the trouble."""
    damage_dealt: int
    """By all the hits."""
    harm: list[Harm]
    """Hit by hit, until the target is dead."""
    target: Creature
    """Ready to be sent again."""
    minion: Creature | None
    """The one that stands for them all, without the effects that the attacks have used up."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""


@state
class Minion:
    """A minion, whose hit points count only against area effects."""

    id: Id | None = None
    """The caller's name for it."""
    sturdy: bool = False
    """It takes a second hit, or a critical one, to fell it."""
    wounded: bool = False
    """It has taken its first hit."""
    fallen: bool = False
    """It is down or has fled."""


@record
class MinionHitRequest(Request):
    """A hit on a minion by an attack or a spell that was aimed at it."""

    target: Minion
    """Who is hit."""
    critical: bool = False
    """Whether the hit is critical."""
    neighbor: Minion | None = None
    """For the variant in which a critical hit fells two: a minion that stands next to it."""

    def __post_init__(self) -> None:
        distinct([self.target.id, self.neighbor.id if self.neighbor else None], self, "neighbor")


@record
class MinionHitResult:
    """Who is left."""

    felled: int
    """How many minions the hit took out."""
    target: Minion
    """Ready to be sent again."""
    neighbor: Minion | None
    """Likewise."""
