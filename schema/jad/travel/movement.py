"""Moving and jumping within a round."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.creature import Creature
from schema.jad.movement.stretches import Gait, Stretch
from schema.jad.terms import Distance, Load
from schema.records import record

MAX_LEGS = 1_000

InventoryLines = Annotated[int, Field(ge=0, le=10_000)]


@record
class Length:
    """One distance in every unit that a table may use."""

    sahy: float
    """In sáhy."""
    meters: float
    """1.5 to a sáh."""
    feet: float
    """5 to a sáh."""
    squares: int
    """Whole squares of a battle map, a sáh each."""


@record
class Mover:
    """A creature about to move in its turn."""

    creature: Creature = field(default_factory=Creature)
    """Gives the speeds. Its conditions, exhaustion and injuries apply by themselves."""
    load: Load | None = None
    """A medium load takes 1 off speed, a heavy one 3."""
    lines: InventoryLines | None = None
    """Inventory lines carried, dragged or pushed, in place of `load`. Beyond capacity, speed is 1."""
    hauling: bool = False
    """It drags or pushes more than its capacity, so its speed is 1."""
    dash: bool = False
    """It takes the Dash action (Běh), which doubles its movement."""
    movement_spent: Distance = 0
    """Movement already used in this turn."""


@record
class MovementRequest(Request, Mover):
    """A path to take in one turn."""

    path: Annotated[list[Stretch], Field(max_length=MAX_LEGS)] = field(default_factory=list)
    """In the order taken."""
    stand_up: bool = False
    """It first stands up, for half its speed."""


@record
class StretchCost:
    """What a stretch takes."""

    gait: Gait
    """How it is crossed in the end."""
    cost_per_sah: int
    """Movement for each sáh of it."""
    cost: int
    """Movement for all of it."""
    covered: int
    """How many of its sáhy the turn's movement pays for."""


@record
class MovementResult:
    """What the path costs, and how far along it the creature gets."""

    speed: int
    """On foot, after load, conditions, exhaustion and injuries."""
    total_cost: int
    """Of the whole path, with standing up."""
    reached: bool
    """Whether the turn's movement pays for all of it."""
    movement_left: int
    """What remains for walking on from where it stops, or for swimming on if it is under water."""
    distance: Length
    """Of the whole path."""
    covered: Length
    """How far it gets."""
    stretches: list[StretchCost]
    """The path, stretch by stretch."""
    injury_dc: int | None
    """The DC of the Constitution save that an injury demands for this move; `jad/saving-throw` rolls it."""
    creature: Creature
    """No longer prone, if it stood up."""


@record
class JumpRequest(Request, Mover):
    """A jump."""

    run_up: Distance = 2
    """Sáhy run just before it, which are paid for too. With fewer than 2 it is a standing jump."""


@record
class JumpResult:
    """The most that the creature can jump now."""

    running: bool
    """Whether it had its run-up."""
    long_jump: Length
    """How far."""
    high_jump: Length
    """How high."""
    movement_left: int
    """After the run-up. No jump is longer than this."""
    cut_short: bool
    """Its strength would carry it farther or higher than its movement allows."""
