"""What happened in a fight, and what follows from its state, as data for a client to show."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Id, Name
from schema.jad.combat.turns.plans import TurnLeft
from schema.jad.effects import EffectKind
from schema.jad.encounters.moves import Total
from schema.jad.terms import Condition, DamageType, Status
from schema.records import Term, compactable

Amount = Annotated[int, Field(ge=-(2**31), le=2**31 - 1)]


class EncounterEventKind(Term):
    """What an event is. `STATUS` is a change between conscious, dying, stable and dead."""

    JOINED = auto()
    LEFT = auto()
    SURPRISED = auto()
    INITIATIVE = auto()
    ROUND_STARTED = auto()
    TURN_STARTED = auto()
    TURN_SKIPPED = auto()
    ACTION = auto()
    MOVED = auto()
    ATTACK = auto()
    SAVE = auto()
    CHECK = auto()
    MANEUVER = auto()
    DEATH_SAVE = auto()
    DAMAGE = auto()
    HEALING = auto()
    TEMPORARY_HIT_POINTS = auto()
    EFFECT_GAINED = auto()
    EFFECT_ENDED = auto()
    CONCENTRATION_ENDED = auto()
    INJURY = auto()
    STATUS = auto()
    RESOURCE_SPENT = auto()
    RESOURCE_REGAINED = auto()
    MOUNTED = auto()
    DISMOUNTED = auto()
    FIGHT_ENDED = auto()


@compactable
class EncounterEvent:
    """One thing that happened. A field that means nothing for its kind is null."""

    kind: EncounterEventKind
    """What happened."""
    actor_id: Id | None = None
    """Who did it or rolled it."""
    target_id: Id | None = None
    """To whom it was done."""
    name: Annotated[str, Field(max_length=500)] | None = None
    """The action, effect, resource or injury in the request's language, or the side that has won."""
    action_id: Id | None = None
    """For `ACTION`, the creature's action, if it was one of those."""
    amount: Amount | None = None
    """How much: hit points, sáhy, uses, the total of a roll, the number of a round, or a drain so far."""
    against: Total | None = None
    """The armor class or the DC of a roll."""
    success: bool | None = None
    """Whether a roll succeeded or an attack hit."""
    critical: bool | None = None
    """Whether a hit was critical."""
    damage_type: DamageType | None = None
    """The type of most of the damage."""
    effect_kind: EffectKind | None = None
    """What an effect that is gained or ended is."""
    condition: Condition | None = None
    """The condition that an effect imposes."""
    status: Status | None = None
    """The new status."""
    only_for_side: Name | None = None
    """For `LEFT`, the side of one who was hidden. The views of other sides leave the event out."""


@compactable
class EffectStatus:
    """An effect, as a player would be told of it."""

    name: str
    """In the request's language, or the effect's own."""
    kind: EffectKind
    """What it is."""
    lasting: bool = False
    """It has no source and no end, as a trait has."""


@compactable
class CombatantStatus:
    """What follows from one combatant's state, so that no client has to work it out."""

    id: str
    """Whose it is."""
    armor_class: int
    """With its effects."""
    hit_points: int
    """What it has now."""
    max_hit_points: int
    """With its effects and exhaustion."""
    speed: int
    """Sáhy a round on foot, with all that slows it."""
    status: Status = Status.CONSCIOUS
    """Conscious, dying, stable or dead."""
    standing: bool = True
    """It keeps its side in the fight."""
    conditions: list[Condition] = field(default_factory=list)
    """All that are in force, with those that others include."""
    effects: list[EffectStatus] = field(default_factory=list)
    """Its effects by name, in the order of the creature's own list."""
    left: TurnLeft
    """What it may still do. Outside its turn, that is at most its reaction.

    The movement is at its speed of flight, if that is the higher and it is free to fly."""
