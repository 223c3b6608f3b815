"""What water does to weapons, by the book's rule and by 5E's."""

from dataclasses import dataclass

from resolvers.engine.declarations import Table
from schema.jad.creature import Creature
from schema.jad.terms import DamageType
from schema.jad.weapons import Aim, AttackKind, UnderwaterRule, WeaponKind
from schema.refusals import Refusal


@dataclass(frozen=True)
class UnderwaterRange:
    code: WeaponKind
    range: int
    long_range: int | None
    disadvantage: bool


UNDERWATER_RANGES = Table(
    "underwater-ranges",
    [
        UnderwaterRange(WeaponKind.SHORTBOW, 5, None, disadvantage=True),
        UnderwaterRange(WeaponKind.LONGBOW, 10, None, disadvantage=True),
        UnderwaterRange(WeaponKind.HAND_CROSSBOW, 2, 4, disadvantage=False),
        UnderwaterRange(WeaponKind.LIGHT_CROSSBOW, 3, 6, disadvantage=False),
        UnderwaterRange(WeaponKind.HEAVY_CROSSBOW, 6, 12, disadvantage=False),
    ],
)

_SPEARS = (WeaponKind.JAVELIN, WeaponKind.SPEAR, WeaponKind.TRIDENT)
_CROSSBOWS = (WeaponKind.HAND_CROSSBOW, WeaponKind.LIGHT_CROSSBOW, WeaponKind.HEAVY_CROSSBOW)
_FREE_IN_MELEE = (*_SPEARS, WeaponKind.DAGGER, WeaponKind.SHORTSWORD)
_FREE_AT_RANGE = (*_SPEARS, *_CROSSBOWS, WeaponKind.DART, WeaponKind.NET)


def hindered_by_water(aim: Aim, attacker: Creature | None, damage_type: DamageType | None) -> bool:
    """Whether water gives the attack disadvantage. It also cuts the aim's range, or refuses the weapon."""
    kind = aim.weapon.kind if aim.weapon else None
    swimmer = attacker is not None and bool(attacker.swim_speed)
    by_weapon = aim.underwater_rule is UnderwaterRule.BY_WEAPON
    if by_weapon and aim.kind in (AttackKind.MELEE, AttackKind.UNARMED):
        return not swimmer and kind not in _FREE_IN_MELEE
    if aim.kind is AttackKind.MELEE:
        return _hindered_in_melee(aim, swimmer, damage_type)
    if aim.kind not in (AttackKind.RANGED, AttackKind.THROWN):
        return False
    if by_weapon:
        aim.long_range = None
        return kind not in _FREE_AT_RANGE
    row = UNDERWATER_RANGES.get(kind) if kind else None
    if row is None:
        raise Refusal("jad.no-missiles-underwater", aim, "weapon")
    aim.range, aim.long_range = row.range, row.long_range
    return row.disadvantage


def _hindered_in_melee(aim: Aim, swimmer: bool, damage_type: DamageType | None) -> bool:
    if damage_type is DamageType.BLUDGEONING:
        if not swimmer:
            raise Refusal("jad.no-crushing-underwater", aim, "damage")
        return True
    return damage_type is DamageType.SLASHING and not swimmer
