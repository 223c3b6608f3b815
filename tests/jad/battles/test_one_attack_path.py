"""An attack goes the same way whether one creature, a group or a crowd of minions makes it."""

import pytest

from tests.client import api

SLASH = [{"amount": "1k6 + 2", "type": "SLASHING"}]


def effects(kind, **fields):
    return {"effects": [{"kind": kind, **fields}]}


def custom(**fields):
    return effects("CUSTOM", name="Kouzlo", **fields)


# The attacker's state, the target's, and the request's options.
SITUATIONS = {
    "plain": ({}, {}, {}),
    "submerged": (effects("SUBMERGED"), {}, {}),
    "fire under water": ({}, {}, {"underwater": True, "damage": [{"amount": "2k6", "type": "FIRE"}]}),
    "water by 5E's rule": ({}, {}, {"underwater": True, "underwaterRule": "BY_WEAPON"}),
    "hidden": (effects("HIDDEN"), {}, {}),
    "hidden from a dodger": (effects("HIDDEN"), effects("DODGING"), {}),
    "helped": (effects("HELPED_ATTACK", targetId="t"), {}, {}),
    "helped against another": (effects("HELPED_ATTACK", targetId="x"), {}, {}),
    "an opening": (effects("OPENING", targetId="t", amount=12), {"armorClass": 30}, {}),
    "a lure": ({}, effects("LURING", targetId="a", amount=2), {}),
    "a paralyzed target": ({}, {"conditions": ["PARALYZED"]}, {}),
    "a bonus": (custom(modifiers=[{"rolls": ["ATTACK"], "bonus": 3}]), {}, {}),
    "armor": ({}, custom(armorClass=2), {}),
    "extra damage": (custom(extraDamage=[{"amount": "1k4"}], until="NEXT_ATTACK"), {}, {}),
    "extra damage with advantage": (
        custom(extraDamage=[{"amount": 3, "when": ["WITH_ADVANTAGE"]}]),
        {},
        {"advantage": True},
    ),
    "magic": (custom(damageProperties=["MAGICAL"]), {"immunities": [{"unless": ["MAGICAL"]}]}, {}),
    "resistance for one attack": ({}, custom(resistances=[{}], until="NEXT_ATTACK"), {}),
}
each_situation = pytest.mark.parametrize("situation", SITUATIONS)


def parties(situation):
    attacker, target, options = SITUATIONS[situation]
    return (
        {"id": "a", "maxHitPoints": 10, **attacker},
        {"id": "t", "armorClass": 14, "maxHitPoints": 200, **target},
        {"modifier": 3, "damage": SLASH, **options},
    )


def group_of(member):
    return {"creature": member, "members": 4, "noAdvantage": True}


def faces_of(answer):
    return [roll["face"] for roll in answer["rolls"]]


@each_situation
@pytest.mark.parametrize("seed", "abcd")
def test_a_groups_two_strikes_are_two_single_attacks(situation, seed):
    attacker, target, options = parties(situation)
    targets = [{"creature": target, "attacks": 2}]
    answer = api.answer(
        "jad/group-attack", {**options, "group": group_of(attacker), "targets": targets, "seed": seed}
    )
    faces, rules = faces_of(answer), set()
    for strike in answer["result"]["strikes"]:
        request = {**options, "attacker": attacker, "target": target, "faces": faces, "facesOnly": True}
        single = api.rest("jad/attack", request).json
        faces, result = single["unusedFaces"], single["result"]
        attacker, target = result["attacker"], result["target"]
        rules |= {step["rule"] for step in single["steps"]}
        shared = strike.keys() & result.keys()
        assert {key: strike[key] for key in shared} == {key: result[key] for key in shared}
    assert faces == []
    assert answer["result"]["group"]["creature"] == attacker
    assert answer["result"]["targets"][0]["creature"] == target
    assert rules - {"jad.whole-bonus"} <= {step["rule"] for step in answer["steps"]}


@each_situation
def test_a_minion_hits_as_often_as_a_single_attacker(situation):
    attacker, target, options = parties(situation)
    counted = api.result("jad/minion-attack", {**options, "attacks": 1, "minion": attacker, "target": target})
    rolled = api.answer("jad/attack", {**options, "attacker": attacker, "target": target, "odds": ["hit"]})
    chance = sum(one["probability"] for one in rolled["odds"][0]["outcomes"] if one["value"])
    assert counted["hitChance"] == pytest.approx(chance)


@pytest.mark.parametrize("situation", [name for name in SITUATIONS if name != "an opening"])
def test_a_minions_hit_leaves_what_a_single_hit_does(situation):
    attacker, target, options = parties(situation)
    options |= {"averageDamage": True, "target": target}
    counted = api.result(
        "jad/minion-attack", {**options, "attacks": 1, "carryOver": 0.99, "minion": attacker}
    )
    single = api.rest("jad/attack", {**options, "attacker": attacker, "faces": [19, 19]}).json["result"]
    assert (counted["target"], counted["minion"]) == (single["target"], single["attacker"])


@pytest.mark.parametrize(("face", "struck"), [(10, False), (11, True), (12, True), (13, False)])
def test_a_miss_by_the_covers_bonus_strikes_the_cover_whoever_attacks(face, struck):
    attacker, target, options = parties("plain")
    options |= {"damage": [], "faces": [face]}
    single = api.result("jad/attack", {**options, "target": target, "cover": "HALF"})
    targets = [{"creature": target, "cover": "HALF"}]
    group = api.result("jad/group-attack", {**options, "group": group_of(attacker), "targets": targets})
    assert (single["hitCover"], group["strikes"][0]["hitCover"]) == (struck, struck)

    shot = {"maneuver": "CALLED_SHOT", "actor": attacker, "target": target, "aim": {"cover": "HALF"}}
    called = api.rest("jad/maneuver", {**shot, "modifier": 3, "faces": [face]}).json
    assert ("jad.hits-cover" in [step["rule"] for step in called["steps"]]) == struck


@pytest.mark.parametrize(("advantage", "hits", "cover_hits"), [(False, 40, 10), (True, 64, 11)])
def test_minions_count_the_attacks_that_strike_the_cover(advantage, hits, cover_hits):
    # A +3 hits 14 + 2 on 8 faces, and the cover on 2 more. With advantage, that is 1 − 0.6² and 1 − 0.5².
    request = {"attacks": 100, "modifier": 3, "advantage": advantage, "cover": "HALF"}
    counted = api.result("jad/minion-attack", {**request, "target": {"armorClass": 14}})
    assert (counted["hits"], counted["coverHits"]) == (hits, cover_hits)


def test_the_target_of_a_group_may_force_a_reroll():
    attacker, target, options = parties("plain")
    target |= {"inspiration": 1, "variants": {"inspirationChoices": ["FORCE_REROLL"]}}
    request = {**options, "damage": [], "group": group_of(attacker), "targets": [{"creature": target}]}
    offered = api.result("jad/group-attack", {**request, "faces": [15]})
    assert [choice["kind"] for choice in offered["choices"]] == ["FORCE_REROLL"]
    rerolled = api.result("jad/group-attack", {**request, "faces": [15, 2], "choices": offered["choices"]})
    assert (offered["hits"], rerolled["hits"]) == (1, 0)
