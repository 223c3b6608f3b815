"""Weapons and spells that the tests of actions share."""

from tests.jad.encounters.cast import condition, custom, damage, weapon
from tests.jad.encounters.table import action

SWORD = weapon("sword", 5, "1k8 + 3")
CLUB = weapon("club", 0, 6, "BLUDGEONING")
STING = weapon("sting", 0, 4, save={"ability": "CONSTITUTION", "dc": 12, "damage": damage("2k6", "POISON")})
TWO_ATTACKS = action("two", multiattack=[{"count": 2}])
BLAST = action(
    "blast",
    spell={"level": 3, "damagePerLevel": "1k6"},
    area={},
    save={"ability": "DEXTERITY"},
    damage=damage("8k6", "FIRE"),
)
FAVOR = action(
    "favor",
    spell={"level": 1, "concentration": True, "targetsPerLevel": 1},
    maxTargets=3,
    effects=[custom("favor", modifiers=[{"rolls": ["ATTACK", "SAVE"], "bonus": "1k4"}])],
)
HOLD = action(
    "hold",
    spell={"level": 2, "concentration": True},
    save={"ability": "WISDOM", "repeats": "TURN_END"},
    effects=[condition("PARALYZED")],
)
WARD = action(
    "ward",
    cost="REACTION",
    trigger="ABOUT_TO_BE_HIT",
    spell={"level": 1},
    selfEffects=[custom("ward", armorClass=5, until="OWN_TURN_START")],
)
COMFORT = action(
    "comfort", cost="BONUS_ACTION", spell={"level": 1, "healingPerLevel": "1k4"}, healing="1k4 + 4"
)
SPARK = action("spark", spell={}, attack={"kind": "RANGED"}, damage=damage("1k10", "FIRE"))
