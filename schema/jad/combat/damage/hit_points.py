"""Damage, and what it does to a creature."""

from dataclasses import field
from typing import Annotated, TypedDict

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import InspirationUses
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.damage import CriticalRule, DamagePart
from schema.jad.terms import DamageType
from schema.jad.variants import OptionalRules
from schema.records import record

DamageParts = Annotated[list[DamagePart], Field(min_length=1, max_length=20)]


@record
class HitOptions(Deciding):
    """How a hit is dealt, whatever deals it."""

    average_damage: bool = False
    """The variant that takes the dice's mean, rounded down, and throws none."""
    knock_out: bool = False
    """Spare the target: at 0 hit points it is stable, however great the damage."""
    underwater: bool = False
    """The fight is wholly under water, which gives resistance to fire and hinders weapons."""


@record
class SingleHitOptions(HitOptions):
    """What only a hit on one creature can be."""

    critical_rule: CriticalRule = CriticalRule.HIGHEST_PLUS_DIE
    """What a critical hit does to the dice."""
    instant_kill: bool = False
    """A sure kill: damage times the target's challenge rating (at least 2), or else its proficiency bonus."""

    def optional_rules(self) -> OptionalRules:
        return OptionalRules(critical_rule=self.critical_rule, average_damage=self.average_damage)


@record
class DamageRequest(Request, SingleHitOptions):
    """One hit on one creature."""

    damage: DamageParts
    """The parts of the hit, rolled in this order."""
    target: Creature
    """Who takes it. Without hit points, the damage is only counted."""
    critical: bool = False
    """Rolls the dice as a critical hit, and costs the dying two failures. Plain numbers stay as they are."""
    fumbled_save: bool = False
    """The target's save against this damage showed a 1, which may risk an injury."""
    attacker: Creature | None = None
    """Who deals it. Needed only to pay for inspiration, or to be named."""
    inspiration: InspirationUses = field(default_factory=list)
    """`BETTER_DAMAGE` and `EXTRA_DAMAGE_DIE`, for a point of the attacker's each."""


@record
class DamageTaken:
    """Parts of one type that the defenses treat alike."""

    type: DamageType
    """Their type."""
    rolled: int
    """Before defenses."""
    dealt: int
    """After them."""


class HarmFields(TypedDict):
    damage_dealt: int
    parts: list[DamageTaken]
    concentration_dc: int | None


@record
class Harm:
    """What a hit did."""

    damage_dealt: int
    """After defenses, and before temporary hit points."""
    parts: list[DamageTaken]
    """The same by type, without what an injury adds."""
    concentration_dc: int | None
    """The DC of the Constitution save that the target now owes, if it is concentrating."""

    def harm_fields(self) -> HarmFields:
        return {
            "damage_dealt": self.damage_dealt,
            "parts": self.parts,
            "concentration_dc": self.concentration_dc,
        }


@record
class DamageResult(Harm):
    """The hit, and the target after it."""

    target: Creature
    """Ready to be sent again."""
    attacker: Creature | None
    """After paying for inspiration."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
