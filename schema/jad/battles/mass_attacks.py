"""What the attacks of minions, groups and fortifications have in common."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.jad.checks.rolls import RollOptions
from schema.jad.choices import RollChoices
from schema.jad.damage import CriticalRule, DamagePart
from schema.jad.weapons import UnderwaterRule, WeaponKind
from schema.records import record


@record
class MassAttack(RollOptions):
    """The attack that all of them make. `modifier` is its whole bonus."""

    damage: Annotated[list[DamagePart], Field(max_length=20)] = field(default_factory=list)
    """Of one hit by one of them. Without it, hits are only counted."""
    ranged: bool = False
    """Made from further than one sáh, which matters against the prone and the helpless."""
    critical_rule: CriticalRule = CriticalRule.HIGHEST_PLUS_DIE
    """What a critical hit does to the dice."""
    average_damage: bool = False
    """The variant that takes the dice's mean, rounded down, and throws none."""
    spell: bool = False
    """It is a spell, whose damage is magical and which water does not hinder."""
    underwater: bool = False
    """The fight is wholly under water, which gives resistance to fire and hinders weapons."""
    weapon_kind: WeaponKind | None = None
    """Their weapon. It matters only under water, where a ranged attack needs it."""
    underwater_rule: UnderwaterRule = UnderwaterRule.BY_DAMAGE_TYPE
    """What water does to weapons."""


@record
class MassAttackOnCreatures(MassAttack):
    """One that may drop a character to 0 hit points."""

    choices: RollChoices = field(default_factory=list)
    """Those of the result's `choices` that are taken."""
