"""What an attack is made with, and from where."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.jad.terms import Ability, Cover, Distance, Modifier
from schema.records import Term, record


class AttackKind(Term):
    """With a weapon in hand, shot or thrown; with the body; or with a spell, by touch or from afar."""

    MELEE = auto()
    RANGED = auto()
    THROWN = auto()
    UNARMED = auto()
    MELEE_SPELL = auto()
    RANGED_SPELL = auto()


class WeaponProperty(Term):
    """Vytříbená, Lehká, Obouruční, Nabíjecí, and a thrown weapon that is of no use in melee."""

    FINESSE = auto()
    LIGHT = auto()
    TWO_HANDED = auto()
    LOADING = auto()
    THROWN_ONLY = auto()


class WeaponKind(Term):
    """The weapons that the rules of fighting under water name."""

    SHORTBOW = auto()
    LONGBOW = auto()
    HAND_CROSSBOW = auto()
    LIGHT_CROSSBOW = auto()
    HEAVY_CROSSBOW = auto()
    DAGGER = auto()
    SHORTSWORD = auto()
    JAVELIN = auto()
    SPEAR = auto()
    TRIDENT = auto()
    DART = auto()
    NET = auto()


class UnderwaterRule(Term):
    """The book's rule, which goes by the type of damage, or 5E's, which names weapons."""

    BY_DAMAGE_TYPE = auto()
    BY_WEAPON = auto()


class AttackResolution(Term):
    """Who rolls: the attacker, the defender with the same odds, or both."""

    ATTACK_ROLL = auto()
    DEFENSE_ROLL = auto()
    OPPOSED = auto()


@record
class Weapon:
    """A weapon, as far as the attack roll cares. Its dice are the attack's `damage`."""

    properties: Annotated[list[WeaponProperty], Field(max_length=10)] = field(default_factory=list)
    """Those that matter here."""
    proficient: bool = True
    """Whether the attacker adds its proficiency bonus."""
    bonus: Modifier = 0
    """A magic weapon's, added to the roll and to the damage."""
    kind: WeaponKind | None = None
    """Needed only under water."""


@record
class Aim:
    """How an attack is made."""

    kind: AttackKind = AttackKind.MELEE
    """Its form."""
    weapon: Weapon | None = None
    """With one, even `{}`, the attacker's ability and proficiency count, and the ability in the damage."""
    ability: Ability | None = None
    """In place of the best one that the weapon allows, or of the spellcasting ability."""
    distance: Distance | None = None
    """Sáhy to the target. If left out, a melee attack is from next to it, and a ranged one is not."""
    reach: Distance = 1
    """Of a melee attack, in sáhy."""
    range: Distance | None = None
    """Dostřel in sáhy, or the short one of two."""
    long_range: Distance | None = None
    """Up to this, a target beyond `range` is attacked with disadvantage."""
    cover: Cover = Cover.NONE
    """The target's."""
    target_unseen: bool = False
    """The attacker cannot see the target, as in the dark. Blindness and invisibility apply by themselves."""
    attacker_unseen: bool = False
    """The target cannot see the attacker."""
    threatened: bool = False
    """An able foe that sees the attacker has it in reach, which hinders a ranged attack."""
    critical_range: Annotated[int, Field(ge=2, le=20)] = 20
    """The lowest face that is a critical hit."""
    underwater_rule: UnderwaterRule = UnderwaterRule.BY_DAMAGE_TYPE
    """What water does to weapons."""
