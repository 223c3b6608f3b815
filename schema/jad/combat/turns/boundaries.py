"""What happens as a turn starts and as it ends."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Outcome
from schema.jad.choices import Deciding, RollChoice
from schema.jad.combat.condition_changes import Readiness
from schema.jad.combat.damage.area import Peril, PerilOutcome
from schema.jad.combat.damage.death_saves import DeathSaveOptions, DeathSaveOutcome
from schema.jad.combat.turns.initiative import Order
from schema.jad.creature import Creature, Others
from schema.jad.effects import Effect
from schema.jad.injuries import InjuryKind
from schema.records import Term, record


@record
class TurnBoundary(Request, Deciding):
    """What the start and the end of a turn both take."""

    creature: Creature
    """Whose turn it is."""
    others: Others = field(default_factory=list)
    """The rest of the fight, whose effects may end with this creature's turn."""
    hazards: Annotated[list[Peril], Field(max_length=10)] = field(default_factory=list)
    """What strikes the creature now, such as the fire that it stands in."""
    initiative_dice: bool = False
    """Under initiative dice, effects end with rounds rather than with turns."""


@record
class TurnStartRequest(TurnBoundary):
    """The start of one creature's turn."""

    death_save: DeathSaveOptions | None = None
    """How it is rolled, if the creature is dying."""


@record
class TurnEndRequest(TurnBoundary):
    """The end of one creature's turn."""

    order: Order = field(default_factory=list)
    """The order of initiative. With it, the answer says who is next, and sees when the round ends."""
    ends_round: bool = False
    """Says so where no `order` is given."""


class ConfusedBehavior(Term):
    """What the confused do on a k10: 1, 2 to 6, 7 or 8, and 9 or 10."""

    WANDERS = auto()
    IDLES = auto()
    LASHES_OUT = auto()
    FRIGHTENED = auto()


@record
class TurnSave(Outcome):
    """A save that an injury or an effect demanded."""

    injury: InjuryKind | None
    """The injury, if it was one."""
    effect: Effect | None
    """The effect that a success ends, if it was one."""


@record
class TurnEvents:
    """What the start or the end of a turn brought."""

    ended: list[Effect]
    """The creature's effects that ran out or were shaken off."""
    saves: list[TurnSave]
    """Against injuries, then against effects."""
    hazards: list[PerilOutcome]
    """In the order given."""
    creature: Creature
    """Ready to be sent again."""
    others: list[Creature]
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""


@record
class TurnStartResult(TurnEvents, Readiness):
    """The creature as its turn begins, and what it is able to do in it."""

    death_save: DeathSaveOutcome | None
    """If it was dying."""
    confusion: ConfusedBehavior | None
    """What it must do, if an injury has confused it."""


@record
class TurnEndResult(TurnEvents):
    """The creature after its turn, and who is next."""

    damage_dealt: int
    """By bleeding, acid and effects."""
    concentration_dc: int | None
    """The DC of the save that this damage calls for, if the creature is concentrating."""
    order: list[str]
    """With those moved to the end whom an injury has slowed."""
    next_actor_id: str | None
    """The next in `order` who is not dead; null without one, or when initiative dice must be rolled anew."""
    ends_round: bool
    """Whether this was the round's last turn."""
