"""A maneuver in a fight obeys the weapon, the table's rules and the turn as an attack does."""

import pytest

from tests.jad.encounters.cast import condition, custom, damage, weapon
from tests.jad.encounters.table import Table, action, foe, hero, maneuver, move, use

CLUB = weapon("club", 0, 6, "BLUDGEONING")
HELD = [condition("GRAPPLED", sourceId="a")]
INTO_WALL = {"maneuver": "THROW", "throw": {"intoWall": True}}


def test_a_crossbow_with_a_whole_bonus_calls_a_shot_under_water():
    attack = {"kind": "RANGED", "bonus": 4, "weapon": {"kind": "LIGHT_CROSSBOW", "bonus": 1}}
    table = Table(hero("a", action("crossbow", attack=attack)), foe("x"), underwater=True)
    assert table.refusal(maneuver("CALLED_SHOT", "x", distance=7)) == "jad.too-far"
    table.act(maneuver("CALLED_SHOT", "x", distance=3), faces=[6, 20])
    assert table.events("MANEUVER", "amount", "success") == [(10, True)]


def test_under_water_a_crushing_weapon_cannot_disarm():
    table = Table(hero("a", CLUB), foe("x"), underwater=True)
    assert table.refusal(maneuver("DISARM", "x")) == "jad.no-crushing-underwater"


@pytest.mark.parametrize(
    ("parts", "left"), [({"magical": True}, 44), ({"woundedDamage": damage(2, "BLUDGEONING")}, 49)]
)
def test_a_critical_called_shot_deals_what_a_plain_hit_with_its_weapon_would(parts, left):
    table = Table(hero("a", CLUB | parts, hitPoints=25), foe("x", resistances=[{"unless": ["MAGICAL"]}]))
    assert table.act(maneuver("CALLED_SHOT", "x"), faces=[20, 20]).points("x") == left


@pytest.mark.parametrize("kind", ["DISTRACT", "BREAK_AWAY", "CALLED_SHOT"])
@pytest.mark.parametrize("aim", [None, {"distance": 1}])
def test_by_the_rule_that_names_weapons_water_hinders_any_other_attack_roll(kind, aim):
    table = Table(hero("a"), foe("x"), underwater=True, underwaterRule="BY_WEAPON")
    table.act(move("MANEUVER", "x", maneuverOptions={"maneuver": kind, "aim": aim}), faces=[18, 3])
    assert table.events("MANEUVER", "success") == [False]


@pytest.mark.parametrize(("beside", "faces"), [(None, [12]), (["b"], [12]), ([], [12, 3])])
def test_advantage_from_an_ally_beside_the_target_cancels_the_disadvantage_of_disarming(beside, faces):
    pack = custom(
        "pack", modifiers=[{"rolls": ["ATTACK"], "advantage": True, "when": ["ALLY_BESIDE_TARGET"]}]
    )
    table = Table(hero("a", CLUB, effects=[pack]), hero("b"), foe("x"))
    table.act(maneuver("DISARM", "x", besideIds=beside), faces=faces)
    assert table.events("MANEUVER", "amount") == [min(faces)]


@pytest.mark.parametrize(
    ("options", "faces"), [({"maneuver": "CALLED_SHOT"}, [20, 20]), (INTO_WALL, [2, 2, 4])]
)
def test_the_damage_of_a_maneuver_can_knock_out(options, faces):
    table = Table(hero("a", CLUB), foe("x", hitPoints=3, effects=HELD), foe("y"))
    table.act(move("MANEUVER", "x", maneuverOptions=options, knockOut=True), faces=faces)
    assert table.status("x")["status"] == "STABLE"


def test_with_average_damage_a_wall_deals_two_and_the_throwers_strength():
    table = Table(hero("a", abilities={"strength": 16}), foe("x", effects=HELD), averageDamage=True)
    assert table.act(move("MANEUVER", "x", maneuverOptions=INTO_WALL), faces=[2, 2]).points("x") == 45


def declaring(*actions, declaration, **rules):
    """Under initiative dice, the turn of a hero who has made this declaration."""
    table = Table(hero("a", *actions), foe("x", initiative=30), initiative="DICE", **rules)
    return table.act(move("DECLARE", declaration=declaration), move("DECLARE", declaration={}))


@pytest.mark.parametrize(
    ("kind", "bonus", "legal"),
    [
        *(("SHOVE", bonus, bonus == "MELEE_ATTACK") for bonus in ("MELEE_ATTACK", "RANGED_ATTACK", "SPELL")),
        *(
            ("DISARM", bonus, bonus == "RANGED_ATTACK")
            for bonus in ("MELEE_ATTACK", "RANGED_ATTACK", "OTHER")
        ),
    ],
)
def test_a_maneuver_with_a_shot_needs_its_kind_of_attack_declared_as_the_bonus_action(kind, bonus, legal):
    declaration = {"actions": ["RANGED_ATTACK"], "bonusAction": bonus}
    table = declaring(
        CLUB | {"attack": {"kind": "RANGED"}}, declaration=declaration, maneuversWithAttacks=True
    )
    if legal:
        assert table.act(use("club", "x", maneuver=kind), faces=[15]).events("MANEUVER", "success") == [True]
    else:
        assert table.refusal(use("club", "x", maneuver=kind)) == "jad.not-declared"


def test_an_action_that_is_an_attack_maneuver_is_declared_as_an_attack():
    trip = action("trip", maneuver="KNOCK_DOWN")
    for other in "OTHER", "RANGED_ATTACK":
        assert (
            declaring(trip, declaration={"actions": [other]}).refusal(use("trip", "x")) == "jad.not-declared"
        )
    table = declaring(trip, declaration={"actions": ["MELEE_ATTACK"]})
    assert table.act(use("trip", "x"), faces=[10]).conditions("x") == ["PRONE"]


def test_an_action_that_lures_needs_movement_left_for_the_retreat():
    feint = action("feint", cost="BONUS_ACTION", maneuver="LURE")
    table = Table(hero("a", feint), foe("x")).act(move("MOVE", distance=5))
    assert "feint" in table.options
    assert table.act(move("MOVE", distance=1)).refusal(use("feint", "x")) == "jad.too-little-movement"
