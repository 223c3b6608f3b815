"""Minions and groups over several rounds, and against the rules for single creatures."""

from hypothesis import given
from hypothesis import strategies as st

from tests.client import api


def ask(operation, **request):
    return api.result(f"jad/{operation}", request)


def slashing(amount):
    return [{"amount": amount, "type": "SLASHING"}]


@given(st.integers(-5, 15), st.integers(5, 30), st.sampled_from(["advantage", "disadvantage", "explain"]))
def test_counted_attacks_hit_as_often_as_rolled_ones(modifier, armor_class, flag):
    attack = {"modifier": modifier, "damage": slashing(1), flag: True}
    target = {"armorClass": armor_class}
    counted = ask("minion-attack", attacks=1, target=target, **attack)["hitChance"]
    group = {"creature": {"maxHitPoints": 1}, "members": 4, "noAdvantage": True}
    rolled = {**attack, "group": group, "targets": [{"creature": target}], "odds": ["hits"]}
    assert abs(api.answer("jad/group-attack", rolled)["odds"][0]["mean"] - counted) < 1e-9


@given(st.lists(st.integers(1, 9), max_size=6))
def test_nothing_is_lost_in_carrying_hits_over(rounds):
    hits, carry = 0, 0
    for attacks in rounds:
        crowd = ask(
            "minion-attack", attacks=attacks, damage=slashing(1), target={"armorClass": 14}, carryOver=carry
        )
        hits, carry = hits + crowd["hits"], crowd["carryOver"]
    assert hits == sum(rounds) * 7 // 20


@given(st.integers(4, 10), st.integers(1, 20), st.integers(0, 250))
def test_a_broken_group_never_has_more_points_than_were_left(members, points, damage):
    group = {"creature": {"maxHitPoints": points}, "members": members}
    after = ask("group-damage", group=group, damage=slashing(damage))
    left = max(members * points - damage, 0)
    assert after["group"]["hitPoints"] == left
    kept = sum(survivor["hitPoints"] for survivor in after["survivors"])
    assert kept == (min(left, 2 * points) if after["formation"] == "BROKEN" else 0)


def test_a_group_is_worn_down_and_forms_again_after_the_battle():
    group = {"creature": {"id": "skřeti", "armorClass": 13, "maxHitPoints": 7}, "members": 8}
    hero = {"id": "Radka", "armorClass": 16, "maxHitPoints": 40}
    dealt = []
    for damage in (28, 14):
        attack = {"modifier": 4, "damage": slashing(5), "targets": [{"creature": hero}], "faces": [12, 1]}
        turn = ask("group-attack", group=group, **attack)
        hero = turn["targets"][0]["creature"]
        dealt.append(turn["damageDealt"])
        hit = ask("group-damage", group=turn["group"], damage=slashing(damage), actorId="Radka")
        group = hit["group"]
    assert (dealt, hero["hitPoints"]) == ([10, 5], 25)
    assert [survivor["hitPoints"] for survivor in hit["survivors"]] == [7, 7]
    assert ask("group-reform", group=group, faces=[15])["formation"] == "LARGE"


def test_a_group_meets_single_combat_through_its_member():
    goblins = {"creature": {"id": "goblins", "armorClass": 13, "maxHitPoints": 7}, "members": 8}
    formed = api.result("jad/group-form", {"group": goblins})
    member, radka = formed["group"]["creature"], {"id": "Radka", "armorClass": 17, "maxHitPoints": 44}

    attack = api.result("jad/attack", {"attacker": radka, "modifier": 5, "target": member, "faces": [8]})
    assert (attack["hit"], attack["critical"], attack["damageDealt"]) == (True, False, 0)

    shove = {"maneuver": "KNOCK_DOWN", "actor": member, "target": radka, "advantage": True, "faces": [2, 15]}
    assert api.result("jad/maneuver", shove)["target"]["conditions"] == ["PRONE"]

    breath = [{"amount": f"(2k6 + 1) * {formed['areaDamageFactor']}", "type": "FIRE"}]
    burnt = api.result(
        "jad/area-effect", {"damage": breath, "targets": [{"creature": radka}], "faces": [3, 4]}
    )
    assert burnt["damageDealt"] == 16
