"""Effects that are met with a save, by one creature or by many."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import InspirationUses
from schema.jad.checks.saves import SaveOutcome, Saver
from schema.jad.choices import RollChoice
from schema.jad.combat.damage.hit_points import Harm, HitOptions
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart, SaveEffect
from schema.jad.effects import Effect
from schema.jad.terms import MAX_CREATURES, Ability, Dc
from schema.records import record


@record
class Peril:
    """Damage or an effect that a save lessens or avoids."""

    ability: Ability = Ability.DEXTERITY
    """What the save is rolled on."""
    dc: Dc | None = None
    """Of the save. Without one there is no save."""
    damage: Annotated[list[DamagePart], Field(max_length=20)] = field(default_factory=list)
    """Rolled once, in this order, after the saves."""
    on_success: SaveEffect = SaveEffect.HALF
    """What a successful save leaves of the damage."""
    effect: Effect | None = None
    """Put on whoever fails."""
    spell: bool = False
    """It is a spell, so its damage is magical and the save is one against a spell."""


@record
class AreaTarget(Saver):
    """One of those caught in an area."""

    on_success: SaveEffect | None = None
    """In place of the effect's own, as for someone who evades it wholly."""


@record
class AreaEffectRequest(Request, HitOptions, Peril):
    """One effect on many creatures."""

    targets: Annotated[list[AreaTarget], Field(min_length=1, max_length=MAX_CREATURES)]
    """They save in this order."""
    attacker: Creature | None = None
    """Who causes it."""
    reversed: bool = False
    """The variant in which the attacker rolls against each save, with the same odds."""
    inspiration: InspirationUses = field(default_factory=list)
    """`BETTER_DAMAGE` and `EXTRA_DAMAGE_DIE`, for a point of the attacker's each."""


@record
class PerilOutcome(Harm):
    """What a peril did to one creature."""

    save: SaveOutcome | None
    """Null if there was no save."""
    saved: bool
    """Whether it succeeded, or was out of harm's way."""


@record
class AreaOutcome(PerilOutcome):
    """One target after the effect. One that was dead already is left as it was."""

    id: str | None
    """Its creature's id."""
    creature: Creature | None
    """Ready to be sent again."""


@record
class AreaEffectResult:
    """What the effect did."""

    damage_rolled: int
    """The one roll, before saves and defenses."""
    damage_dealt: int
    """To all targets together."""
    successes: int
    """How many saved."""
    targets: list[AreaOutcome]
    """In the order given."""
    attacker: Creature | None
    """After paying for inspiration."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
