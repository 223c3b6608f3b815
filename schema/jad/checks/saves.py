"""Saving throws (Záchrany)."""

from dataclasses import field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Cover, Dc
from schema.records import record


@record
class Saver(RollOptions):
    """Someone who makes a save: a bare `modifier`, or a creature."""

    creature: Creature | None = None
    """Gives the bonuses. Its conditions, exhaustion and injuries apply by themselves."""
    cover: Cover = Cover.NONE
    """Adds to a Dexterity save. Behind full cover, any save succeeds without a roll."""


@record
class SavingThrowRequest(Request, Deciding, Saver):
    """One save against one effect."""

    dc: Dc
    """The number to meet or beat."""
    ability: Ability | None = None
    """What it is rolled on. A creature needs one."""
    attacker: Creature | None = None
    """Who caused the effect. A caster's injuries may help the save, given the circumstance `SPELL`."""
    reversed: bool = False
    """The variant in which the attacker rolls, with the same odds. Inspiration is then the attacker's."""


@record
class SaveOutcome(Outcome):
    """How a save went, for the one who was threatened. If the attacker rolled, `natural` is null."""

    attacker_roll: Outcome | None
    """The reversed roll: the DC less 10 as its bonus, against the save's bonus and 12."""


@record
class SavingThrowResult(SaveOutcome):
    """The save, and those who took part."""

    creature: Creature | None
    """After paying for inspiration."""
    attacker: Creature | None
    """After paying for inspiration."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
