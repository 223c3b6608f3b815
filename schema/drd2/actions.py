"""Actions and counter-actions: what they aim at, and what comes of them."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.drd2.characters import MAX_PARTICIPANTS
from schema.drd2.checks import Attempt, Total
from schema.drd2.payments import Accounts
from schema.engine.scalars import Id, Name
from schema.records import Term, record

Ids = Annotated[list[Id], Field(max_length=MAX_PARTICIPANTS)]


class Effect(Term):
    """What a successful action does to its target. With `NONE`, only the story changes."""

    NONE = auto()
    RAISE_THREAT = auto()
    INFLICT_SCAR = auto()
    TAKE_OUT = auto()
    LOWER_THREAT = auto()
    GIVE_EDGE = auto()

    @property
    def harms(self) -> bool:
        return self in (Effect.RAISE_THREAT, Effect.INFLICT_SCAR, Effect.TAKE_OUT)

    @property
    def helps(self) -> bool:
        return self in (Effect.LOWER_THREAT, Effect.GIVE_EDGE)


class Protection(Term):
    """Whom a counter-action shields from an area action. `TARGET` covers the one in its `targetId`."""

    EVERYONE = auto()
    SELF = auto()
    TARGET = auto()


@record
class Action(Attempt):
    """An attempt with an aim."""

    effect: Effect = Effect.NONE
    """What it does if it succeeds."""
    scar_name: Name | None = None
    """With `INFLICT_SCAR`, what the scar is called."""


@record
class Reaction(Action):
    """Protiakce. It may harm the one who acts or help a target of theirs, and nobody else."""

    target_id: Id | None = None
    """Whom it affects. Needed only to help or cover one of several targets other than oneself."""
    excluded_ids: Ids = field(default_factory=list)
    """Defenders whose counter-actions cannot happen along with this one. The higher roll prevails."""


class Outcome(Term):
    """How an action ended. Only an area action can be `PARTIAL`."""

    SUCCESS = auto()
    PARTIAL = auto()
    DRAW = auto()
    FAILURE = auto()


class CounterOutcome(Term):
    """How a counter-action ended. An `EXCLUDED` one beat the attacker, but gave way to a higher one."""

    SUCCESS = auto()
    DRAW = auto()
    FAILURE = auto()
    EXCLUDED = auto()


@record
class CounterRoll(Total):
    """How one counter-action went."""

    actor_id: str
    """The defender."""
    won_roll: bool
    """Whether the roll beat the attacker's, before any payment."""
    outcome: CounterOutcome
    """What came of it."""


@record
class Consequence:
    """An effect that took place."""

    actor_id: str
    """Whose action or counter-action it was."""
    target_id: str
    """Who bears it."""
    effect: Effect
    """What it was."""
    threat: int
    """The target's threat afterwards."""


@record
class ActionResult(Accounts, Total):
    """How an action went against all that opposed it. The roll is that of the one who acted."""

    outcome: Outcome
    """What came of it, after the payments made."""
    success: bool
    """Whether it succeeded in full."""
    affected_ids: list[str]
    """The targets that it reached."""
    affected_count: int
    """How many they are."""
    counteractions: list[CounterRoll]
    """In the order given."""
    consequences: list[Consequence]
    """The effects that took place, in order."""
