"""The optional rules: those of the whole table, and those that go with a creature."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.jad.choices import RollChoiceKind
from schema.jad.damage import CriticalRule
from schema.jad.injuries import InjuryRules
from schema.jad.terms import Dc
from schema.jad.weapons import AttackResolution
from schema.records import Term, record


class Lethality(Term):
    """What a drop to 0 hit points means."""

    DYING = auto()
    LAST_RESCUE = auto()
    LAST_RESCUE_UNLESS_CRITICAL = auto()
    LAST_STRENGTH = auto()
    SAFE = auto()
    SAFE_OR_FIGHT_ON = auto()


@record
class Variants:
    """The optional rules by which a creature is played. Every operation obeys them."""

    inspiration_choices: Annotated[list[RollChoiceKind], Field(max_length=10)] = field(default_factory=list)
    """Which of `REROLL`, `PLUS_TWO`, `FORCE_REROLL` and `STAY_UP` its `choices` should offer."""
    lethality: Lethality = Lethality.DYING
    """What a drop to 0 hit points means."""
    death_save_dc: Dc = 10
    """The face that a death save needs."""
    failures_to_die: Annotated[int, Field(ge=0, le=3)] = 3
    """How many failed death saves kill. With 0 it dies at 0 hit points, as most monsters do."""
    fight_on_points: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """The hit points that a choice at 0 leaves: by default its level for `FIGHT_ON`, 1 for `TAKE_INJURY`."""
    injuries: InjuryRules | None = None
    """With these, hits add to its `injuryRisks` by themselves."""


@record
class OptionalRules:
    """The optional rules by which a table resolves attacks, saves and damage."""

    critical_rule: CriticalRule = CriticalRule.HIGHEST_PLUS_DIE
    """What a critical hit does to the dice."""
    average_damage: bool = False
    """Damage is the dice's mean, rounded down, and none are thrown."""
    attack_resolution: AttackResolution = AttackResolution.ATTACK_ROLL
    """Who rolls in an attack."""
    reversed_saves: bool = False
    """The attacker rolls against each save, with the same odds."""
