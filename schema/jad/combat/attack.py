"""An attack, from the d20 to the target's hit points."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.checks.rolls import D20Roll, InspirationUses, RollOptions
from schema.jad.choices import RollChoice
from schema.jad.combat.damage.hit_points import Harm, SingleHitOptions
from schema.jad.combat.maneuvers.maneuvers import ManeuverOutcome
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart
from schema.jad.terms import ActionKind, Maneuver
from schema.jad.weapons import Aim, AttackResolution
from schema.records import record


@record
class AttackRequest(Request, SingleHitOptions, Aim, RollOptions):
    """One attack. With no `weapon` or `ability`, `modifier` and `damage` are whole, as in a stat block.

    An `UNARMED` strike and the spell of a creature with a `spellcastingAbility` do add the creature's own
    bonuses, so a stat block's claw is `MELEE`.
    """

    target: Creature
    """It needs an armor class. Without hit points, the damage is only counted."""
    damage: Annotated[list[DamagePart], Field(max_length=20)] = field(default_factory=list)
    """Rolled in this order on a hit, the weapon's own first. An unarmed strike needs none."""
    attacker: Creature | None = None
    """Its conditions, exhaustion and injuries apply by themselves."""
    using: ActionKind = ActionKind.ACTION
    """What the attack is part of. A reaction, as for an opportunity or a readied attack, is spent."""
    opportunity: bool = False
    """An opportunity attack: a reaction, in melee, on a foe that it sees and that has not disengaged."""
    second_weapon: bool = False
    """The bonus attack with a second light weapon, whose damage adds only a negative ability modifier."""
    resolution: AttackResolution = AttackResolution.ATTACK_ROLL
    """Who rolls."""
    target_inspiration: InspirationUses = field(default_factory=list)
    """What the target spends before a defense roll of its own."""
    maneuver: Maneuver | None = None
    """The optional rule: an attack maneuver as a bonus action, which succeeds at 5 over or on a critical."""


@record
class AttackResult(Harm, D20Roll):
    """How the attack went. If only the defender rolled, `natural` and `total` are null."""

    hit: bool
    """Whether it hit."""
    critical: bool
    """Whether the hit was critical."""
    armor_class: int
    """The target's, with its cover."""
    hit_cover: bool
    """It missed only because of the cover, and so struck that."""
    defense: D20Roll | None
    """The defender's roll, in the variants that have one."""
    attack_number: int | None
    """Útočné číslo: what the defense roll needed, if the attacker did not roll."""
    maneuver: ManeuverOutcome | None
    """The maneuver declared with the attack."""
    attacker: Creature | None
    """Ready to be sent again."""
    target: Creature
    """Ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
