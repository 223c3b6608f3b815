"""A maneuver in a fight obeys the weapon, the table's rules and the turn as an attack does."""

from tests.jad.encounters.cast import weapon
from tests.jad.encounters.table import Table, action, foe, hero, maneuver

CLUB = weapon("club", 0, 6, "BLUDGEONING")


def test_a_crossbow_with_a_whole_bonus_calls_a_shot_under_water():
    attack = {"kind": "RANGED", "bonus": 4, "weapon": {"kind": "LIGHT_CROSSBOW", "bonus": 1}}
    table = Table(hero("a", action("crossbow", attack=attack)), foe("x"), underwater=True)
    assert table.refusal(maneuver("CALLED_SHOT", "x", distance=7)) == "jad.too-far"
    table.act(maneuver("CALLED_SHOT", "x", distance=3), faces=[6, 20])
    assert table.events("MANEUVER", "amount", "success") == [(10, True)]
