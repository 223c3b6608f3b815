"""The numbers that an answer works out, so that no client has to."""

import pytest

from tests.jad.encounters.table import Table, action, caster, foe, hero, use

CUT = [{"amount": "1k6", "type": "SLASHING"}]


def figures(table, **move):
    option = next(one for one in table.result["options"] if move.items() <= one["move"].items())
    return option["attackBonus"], option["damageBonus"], option["saveDc"]


@pytest.mark.parametrize(
    ("attack", "to_hit", "to_damage"),
    [
        ({}, 3 + 2, 3),
        ({"weapon": {"bonus": 1}}, 3 + 2 + 1, 3 + 1),
        ({"weapon": {"proficient": False}}, 3, 3),
        ({"kind": "RANGED"}, -1 + 2, -1),
        ({"bonus": 7}, 7, 0),
    ],
)
def test_an_option_shows_the_bonuses_that_its_attack_then_gets(attack, to_hit, to_damage):
    weapon = action("cut", attack=attack, damage=CUT)
    table = Table(hero("a", weapon, abilities={"strength": 16, "dexterity": 8}), foe("x"))
    assert figures(table, kind="USE") == (to_hit, to_damage, None)
    table.act(use("cut", "x"), faces=[15, 4])
    assert (table.events("ATTACK", "amount"), table.points("x")) == ([15 + to_hit], 50 - 4 - to_damage)


def test_a_second_weapon_shows_no_ability_in_its_damage():
    knife = action("knife", attack={"weapon": {"properties": ["LIGHT"]}}, damage=CUT)
    table = Table(hero("a", knife, abilities={"strength": 16}), foe("x")).act(use("knife", "x"), faces=[1])
    assert figures(table, secondWeapon=True) == (5, 0, None)


def test_a_spell_shows_its_casters_attack_bonus_or_dc():
    ray = action("ray", spell={"level": 0}, attack={"kind": "RANGED"}, damage=CUT)
    gust = action("gust", spell={"level": 0}, save={"ability": "STRENGTH"}, damage=CUT)
    table = Table(caster("a", ray, gust), foe("x"))
    assert figures(table, actionId="ray") == (7, 0, None)
    assert figures(table, actionId="gust") == (None, None, 15)


def test_one_who_only_flies_has_its_flight_left_to_move():
    status = Table(hero("a", speed=0, flySpeed=12), foe("x")).result["statuses"][0]
    assert (status["speed"], status["left"]["movement"]) == (0, 12)


def test_the_event_of_a_drain_says_how_much_is_lost():
    table = Table(hero("a", action("bite", attack={"bonus": 0}, damage=CUT, drain={})), foe("x"))
    table.act(use("bite", "x"), faces=[15, 4])
    assert table.events("EFFECT_GAINED", "effectKind") == ["DRAINED"]
    assert table.events("EFFECT_GAINED", "amount") == [4]
