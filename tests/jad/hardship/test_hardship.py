"""The table of hazards, and hardship that carries from one operation into another."""

import pytest

from tests.client import api

DAMAGE = {
    (1, 4): ("1k10", "2k10", "4k10"),
    (5, 10): ("2k10", "4k10", "10k10"),
    (11, 16): ("4k10", "10k10", "18k10"),
    (17, 20): ("10k10", "18k10", "24k10"),
}
SEVERITIES = {"NASTY": (10, 11, 3, 5), "DANGEROUS": (12, 15, 6, 8), "DEADLY": (16, 20, 9, None)}


@pytest.mark.parametrize(("levels", "row"), DAMAGE.items(), ids=str)
def test_a_hazard_deals_the_dice_of_its_level_and_severity(levels, row):
    for level in levels:
        for severity, dice in zip(SEVERITIES, row, strict=True):
            count = int(dice.removesuffix("k10"))
            request = {
                "severity": severity,
                "level": level,
                "targets": [{}],
                "faces": [1] + ["k10:2"] * count,
            }
            result = api.result("jad/hazard", request)
            assert (result["guide"]["damage"], result["targets"][0]["damageDealt"]) == (dice, 2 * count)


@pytest.mark.parametrize(("severity", "figures"), SEVERITIES.items())
def test_a_severity_has_its_dcs_and_attack_bonuses(severity, figures):
    guide = api.result("jad/hazard", {"severity": severity})["guide"]
    keys = ("lowestDc", "highestDc", "lowestAttackBonus", "highestAttackBonus")
    assert tuple(guide[key] for key in keys) == figures


def after(operation, creature, **request):
    return api.result(f"jad/{operation}", {"creature": creature, **request})["creature"]


def test_rest_removes_the_exhaustion_of_hunger_only_after_a_meal():
    starved = after("long-rest", after("deprivation", {}, days=[{"count": 5, "food": False}]))
    assert starved["exhaustion"] == 2
    assert after("long-rest", after("deprivation", starved, days=[{}]))["exhaustion"] == 1


def test_thirst_starts_afresh_once_its_exhaustion_is_slept_off():
    dry = [{"water": 0}]
    rested = after("long-rest", after("deprivation", {}, days=dry))
    assert after("deprivation", rested, days=dry)["exhaustion"] == 1


def test_the_suffocated_regain_no_points_until_they_breathe():
    diver = {"maxHitPoints": 20, "hitDice": [{"sides": 8, "total": 2}], "variants": {"lethality": "SAFE"}}
    drowned = after("suffocation", diver, withoutWarning=True, rounds=1)
    rest = {"spendHitDice": 1, "faces": [5]}
    assert after("short-rest", drowned, **rest)["hitPoints"] == 0
    assert after("short-rest", after("suffocation", drowned, breathes=True), **rest)["hitPoints"] == 5


def test_a_cure_lifts_the_maximum_but_does_not_heal():
    rot = {"name": "Rot", "dc": 12, "symptoms": {"weakening": {"maxHitPointLoss": 8}}}
    ill = after("long-rest", after("disease", {"maxHitPoints": 20}, disease=rot, faces=[1]))
    cured = after("disease", ill, disease=rot, occasion="REMEDY")
    assert (ill["hitPoints"], cured["hitPoints"], after("long-rest", cured)["hitPoints"]) == (12, 12, 20)


def test_the_odds_of_thousands_of_days_are_paid_for_by_the_day():
    days = [{"count": 30}] * 98 + [{"count": 3, "water": 0.5}]
    creature = {"effects": [{"kind": "CURSE"}] * 190}
    response = api.rest("jad/deprivation", {"creature": creature, "days": days, "odds": ["exhaustionGained"]})
    assert response.json["errors"][0]["rule"] == "request.too-costly"
