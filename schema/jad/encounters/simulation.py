"""Playing a fight many times over, to learn how it tends to end."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.encounters.encounter import Ambush, Encounter, EncounterRules
from schema.jad.encounters.operations import NewCombatants
from schema.records import record

MAX_FIGHTS = 100_000


@record
class EncounterSimulateRequest(Request):
    """A fight to play by the built-in tactics: give either `combatants` or a running `encounter`."""

    combatants: NewCombatants = field(default_factory=list)
    """As for `jad/encounter-start`."""
    rules: EncounterRules | None = None
    """With `combatants`, the table's optional rules."""
    ambush: Ambush | None = None
    """With `combatants`, the ambush that each fight begins with."""
    encounter: Encounter | None = None
    """A fight under way, to play from where it stands. A decision that it waits for is declined."""
    fights: Annotated[int, Field(ge=1, le=MAX_FIGHTS)] = 100
    """How many to play, if the request's budget allows. Only a single one has rolls and steps."""
    first_fight: Annotated[int, Field(ge=0, le=2**31 - 1)] = 0
    """The number of the first. Fight `i` has the seed `{seed}/{i}`, so requests can share out a run."""


@record
class SideTally:
    """How one side fared."""

    side: str
    """The side."""
    wins: int
    """The fights that it won."""
    chance: float
    """Those as a share of all the fights, from 0 to 1."""


@record
class RoundTally:
    """How many fights took one number of rounds."""

    rounds: int
    """The round in which they ended."""
    fights: int
    """How many did."""


@record
class ResourceTally:
    """What was spent of one resource."""

    id: str
    """The resource."""
    spent: int
    """Its uses, in all the fights together."""


@record
class SlotTally:
    """What was spent of the spell slots of one level."""

    level: int
    """Their level."""
    spent: int
    """How many, in all the fights together."""


@record
class CombatantTally:
    """How one combatant fared. Every figure is a sum over the fights, so that answers can be added up."""

    id: str
    """Whose it is."""
    name: str | None
    """Its creature's name."""
    side: str
    """Its side."""
    drops: int
    """The fights in which it fell to 0 hit points or died."""
    deaths: int
    """The fights in which it died, the death saves after the end included."""
    damage_dealt: float
    """To anyone, after defenses."""
    damage_taken: float
    """After its defenses."""
    resources: list[ResourceTally]
    """For each of its resources."""
    slots: list[SlotTally]
    """For each level of slot that it spent."""


@record
class EncounterSimulateResult:
    """How the fights went."""

    fights: int
    """How many were played: as many as were asked for, or as the request's budget allowed."""
    turns: int
    """The turns in all of them."""
    sides: list[SideTally]
    """In the order in which the sides first appear."""
    draws: int
    """The fights that nobody won."""
    margin: float
    """Each side's `chance` is within this of the true one, with 95% confidence."""
    rounds: list[RoundTally]
    """From the shortest fights to the longest."""
    combatants: list[CombatantTally]
    """In the order given."""
