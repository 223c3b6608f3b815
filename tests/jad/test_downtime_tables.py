"""Every row of the downtime tables, as the book prints it."""

import pytest

from tests.client import api

LIFESTYLES = ["WRETCHED", "SQUALID", "POOR", "MODEST", "COMFORTABLE", "WEALTHY", "ARISTOCRATIC"]
RARITIES = ["COMMON", "UNCOMMON", "RARE", "VERY_RARE", "LEGENDARY", "ARTIFACT"]
SEAT_TYPES = ["FORTRESS", "PALACE", "TOWER", "LABORATORY", "TEMPLE", "REFUGE"]


def table(name):
    return api.get(f"/v1/jad/tables/{name}").json["rows"]


def span(time):
    return time and f"{time['count']} {time['unit']}"


def seat(kind, rating, *benefits, **more):
    return {"seats": [{"type": kind, "rating": rating, "benefits": list(benefits), **more}]}


def test_ten_of_a_coin_make_the_next():
    assert {row["code"]: row["copper"] for row in table("coins")} == {"COPPER": 1, "SILVER": 10, "GOLD": 100}


def test_rarities_run_from_common_to_artifact():
    assert [row["code"] for row in table("rarities")] == RARITIES


def test_a_day_of_each_lifestyle_has_its_price():
    prices = [0, 0.1, 0.2, 1, 2, 4, 10]
    request = {"days": 1, "characters": [{"lifestyle": style} for style in LIFESTYLES]}
    assert [-entry["amount"] for entry in api.result("jad/downtime-period", request)["ledger"]] == prices
    assert [row["dailyGold"] for row in table("lifestyles")] == prices


@pytest.mark.parametrize(
    ("period", "fixed", "fewest", "most"),
    [
        ({"length": "SHORT"}, 2, 1, 3),
        ({"length": "MEDIUM"}, 3, 2, 5),
        ({"length": "LONG"}, 5, 3, 8),
        ({"kind": "WINTER"}, 4, 3, 5),
    ],
)
def test_a_period_has_a_fixed_length_or_a_rolled_one(period, fixed, fewest, most):
    assert api.result("jad/downtime-period", period)["scenes"] == fixed
    [odds] = api.answer("jad/downtime-period", {**period, "rollLength": True, "odds": ["scenes"]})["odds"]
    assert [outcome["value"] for outcome in odds["outcomes"]] == list(range(fewest, most + 1))


@pytest.mark.parametrize(
    ("days", "scenes"), [(6, 0), (7, 1), (29, 1), (30, 2), (89, 2), (90, 3), (180, 4), (365, 5), (999, 5)]
)
def test_calendar_time_brings_ever_fewer_scenes(days, scenes):
    assert api.result("jad/downtime-period", {"days": days})["scenes"] == scenes


@pytest.mark.parametrize(("level", "cost"), list(enumerate([10, 20, 100, 200, 400, 1000], start=1)))
def test_carousing_scales_with_its_lifestyle(level, cost):
    request = {"lifestyle": LIFESTYLES[level], "success": True, "faces": [12, 8, 10]}
    spree = api.result("jad/carousing", request)
    assert (spree["level"], spree["cost"], spree["creditedScenes"]) == (level, cost, level)
    assert spree["outcomes"][0]["rarity"] == RARITIES[level - 1]


@pytest.mark.parametrize(
    ("face", "benefit", "problem"),
    [
        (1, "NEW_FRIENDS", "CURSE"),
        (2, "LUCKY_GAMBLING", "ACCUSATION"),
        (3, "MAGIC_ITEM", "JILTED_SPOUSE"),
        (4, "LOVE", "FRAUD"),
        (5, "LEGENDARY_SPREE", "MEMORY_LOSS"),
        (6, "UNEXPECTED_INFORMATION", "ACCIDENT"),
        (7, "GRATITUDE", "ADDICTION"),
        (8, "POTIONS", "OBLIGATION"),
        (9, "CONTACTS", "BANISHMENT"),
        (10, "PRODUCTIVE_FUN", "DISGRACE"),
        (11, "FEY_FAVOR", "SECRET"),
    ],
)
def test_the_carousing_table(face, benefit, problem):
    for success, code in ((True, benefit), (False, problem)):
        spree = api.result("jad/carousing", {"lifestyle": "MODEST", "success": success, "faces": [face]})
        assert [outcome["code"] for outcome in spree["outcomes"]] == [code]
        assert spree["goldChange"] == {"LUCKY_GAMBLING": 100, "FRAUD": -200}.get(code, -100)


@pytest.mark.parametrize(
    ("kind", "spell_level", "row"),
    [
        ("ITEM", 0, ("COMMON", 1, "HUNDREDS", "POOR", "1 WEEK", 1)),
        ("ITEM", 1, (None, 1, "HUNDREDS", "POOR", "1 WEEK", 1)),
        ("ITEM", 2, ("UNCOMMON", 3, "THOUSANDS", "MODEST", "1 MONTH", 2)),
        ("ITEM", 3, (None, 5, "THOUSANDS", "MODEST", "1 MONTH", 2)),
        ("ITEM", 4, ("RARE", 7, "THOUSANDS", "COMFORTABLE", "3 MONTH", 3)),
        ("ITEM", 5, (None, 9, "ENORMOUS", "COMFORTABLE", "3 MONTH", 3)),
        ("ITEM", 6, ("VERY_RARE", 11, "ENORMOUS", "WEALTHY", "6 MONTH", 4)),
        ("ITEM", 7, (None, 13, "ENORMOUS", "WEALTHY", "6 MONTH", 4)),
        ("ITEM", 8, ("LEGENDARY", 15, None, "ARISTOCRATIC", "1 YEAR", 5)),
        ("ITEM", 9, ("ARTIFACT", 17, None, None, None, None)),
        ("SCROLL", 0, ("COMMON", 1, "TENS", "POOR", "1 DAY", 1)),
        ("SCROLL", 1, (None, 1, "TENS", "POOR", "1 DAY", 1)),
        ("SCROLL", 2, ("UNCOMMON", 3, "TENS", "MODEST", "1 WEEK", 1)),
        ("SCROLL", 3, (None, 5, "HUNDREDS", "MODEST", "1 WEEK", 1)),
        ("SCROLL", 4, ("RARE", 7, "HUNDREDS", "MODEST", "1 MONTH", 2)),
        ("SCROLL", 5, (None, 9, "HUNDREDS", "MODEST", "1 MONTH", 2)),
        ("SCROLL", 6, ("VERY_RARE", 11, "THOUSANDS", "COMFORTABLE", "2 MONTH", 2)),
        ("SCROLL", 7, (None, 13, "THOUSANDS", "COMFORTABLE", "2 MONTH", 2)),
        ("SCROLL", 8, ("LEGENDARY", 15, "ENORMOUS", "COMFORTABLE", "3 MONTH", 3)),
        ("SCROLL", 9, (None, 17, "ENORMOUS", "WEALTHY", None, None)),
    ],
)
def test_the_enchanting_tables(kind, spell_level, row):
    plan = api.result("jad/enchanting", {"kind": kind, "spellLevel": spell_level, "level": row[1]})
    columns = [plan[name] for name in ("rarity", "levelNeeded", "costTier", "lifestyleNeeded")]
    assert (*columns, span(plan["time"]), plan["scenesLeft"]) == row


@pytest.mark.parametrize(
    ("rating", "scenes", "total", "cost"),
    [
        (1, 2, 2, "TENS"),
        (2, 2, 4, "HUNDREDS"),
        (3, 2, 6, "THOUSANDS"),
        (4, 4, 10, "ENORMOUS"),
        (5, 5, 15, None),
    ],
)
def test_the_table_of_networks(rating, scenes, total, cost):
    plan = api.result("jad/network-build", {"network": {"rating": rating - 1}, "creditedScenes": 0})
    assert (plan["scenesLeft"], plan["costTier"]) == (scenes, cost)
    network = api.result("jad/network-build", {"creditedScenes": total})["network"]
    assert (network["rating"], network["scenesDone"]) == (rating, 0)
    assert table("network-ratings")[rating - 1]["totalScenes"] == total


@pytest.mark.parametrize(
    ("trait", "demand"),
    [
        ("VIOLENT", {"task": "CRIME", "violent": True}),
        ("CAPABLE", {"task": "CRIME", "demanding": True}),
        ("SELF_SUFFICIENT", {"task": "COMMON_INFORMATION", "remote": True}),
        ("WIDE", {"task": "DEFENSIBLE_INFLUENCE", "distance": 1}),
        ("INFLUENTIAL", {"task": "BLATANT_INFLUENCE"}),
        ("SPYING", {"task": "SECRET_INFORMATION"}),
    ],
)
def test_a_trait_allows_what_a_network_cannot_do_without_it(trait, demand):
    request = {**demand, "challengeRating": 0, "faces": [10]}
    assert api.result("jad/network-action", {**request, "network": {"rating": 1, "traits": [trait]}})[
        "success"
    ]
    assert (
        api.refusal("jad/network-action", {**request, "network": {"rating": 1}}) == "jad.network-lacks-trait"
    )


@pytest.mark.parametrize(
    ("rating", "row"),
    [
        (1, (0, -2, "STRAIGHTFORWARD", 2)),
        (2, (0, -2, "CLEARLY_DESCRIBED", 2)),
        (3, (1, -1, "OUTLINED", 2)),
        (4, (1, -1, "GOAL_ONLY", 2)),
        (5, (2, 0, "INVENTIVE", None)),
    ],
)
def test_the_table_of_apprentices(rating, row):
    taught = api.result("jad/apprentice", {"apprentice": {"rating": rating}, "creditedScenes": 0})
    bonus = taught["apprentice"]["creature"]["proficiencyBonus"]
    assert (bonus, taught["lifestyleShift"], taught["taskScope"], taught["scenesLeft"]) == row


@pytest.mark.parametrize(
    ("calling", "second", "fourth"),
    [
        ("ALCHEMIST", "CHEST_USE", "IMPROVISATION"),
        ("BARBARIAN", "RAGE", "UNARMORED_DEFENSE"),
        ("FIGHTER", "SECOND_WIND", "FIGHTING_STYLE"),
        ("MONSTER_HUNTER", "HUNT", "HUNTERS_HEX"),
        ("ROGUE", "EXPERTISE", "SNEAK_ATTACK"),
        ("SPELLCASTER", "CANTRIPS", "SPELL_SLOTS"),
    ],
)
def test_class_features_come_at_the_second_and_fourth_rating(calling, second, fourth):
    for rating, count in ((1, 1), (2, 2), (3, 2), (4, 3)):
        request = {"apprentice": {"rating": rating, "calling": calling}, "creditedScenes": 0}
        assert (
            api.result("jad/apprentice", request)["features"]
            == ["CLASS_PROFICIENCIES", second, fourth][:count]
        )


@pytest.mark.parametrize(
    ("face", "code", "trouble"),
    [
        (1, "DREADFUL_FAILURE", "DISASTER"),
        (2, "IRRESPONSIBILITY", "ACCIDENT"),
        (3, "DEADLY_FOLLY", "MORTAL_DANGER"),
        (4, "CHAOS", "DISARRAY"),
        (5, "EMBARRASSMENT", "BAD_NAME"),
        (6, "LEAK", "LEAK"),
        (7, "BREAKAGE", None),
        (8, "DEAL", "RASH_PROMISE"),
        (9, "NEW_APPRENTICE", None),
        (10, "MYSTERY", None),
        (11, "QUIET_STUDY", None),
        (12, "SUCCESSFUL_EXPERIMENTS", None),
    ],
)
def test_the_table_of_neglect(face, code, trouble):
    result = api.result("jad/apprentice-neglect", {"apprentice": {}, "faces": [face]})
    outcome = result["outcome"]
    assert (outcome["code"], outcome["trouble"], outcome["scenesOwed"]) == (code, trouble, face <= 3)
    assert (outcome["learnsLanguageOrTool"], result["creditedScenes"]) == (face == 11, face == 12)
    assert result["apprentice"]["scenesDone"] == 1


@pytest.mark.parametrize(
    ("rating", "total", "time", "cost", "lifestyle"),
    [
        (1, 1, "1 MONTH", "HUNDREDS", "MODEST"),
        (2, 3, "3 MONTH", "THOUSANDS", "COMFORTABLE"),
        (3, 6, "6 MONTH", "ENORMOUS", "WEALTHY"),
        (4, 10, "1 YEAR", "ENORMOUS", "ARISTOCRATIC"),
        (5, 15, None, None, "ARISTOCRATIC"),
    ],
)
def test_the_table_of_strongholds(rating, total, time, cost, lifestyle):
    request = {"type": "TOWER", "stronghold": seat("TOWER", rating - 1), "creditedScenes": 0}
    plan = api.result("jad/stronghold-build", request)
    assert (plan["scenesLeft"], span(plan["time"]), plan["costTier"]) == (rating, time, cost)
    built = api.result("jad/stronghold-build", {"type": "TOWER", "creditedScenes": total})["stronghold"]
    [figures] = api.result("jad/stronghold", {"stronghold": built})["seats"]
    assert (figures["rating"], figures["lifestyle"]) == (rating, lifestyle)
    assert table("stronghold-ratings")[rating - 1]["totalScenes"] == total


@pytest.mark.parametrize(
    ("kind", "activities"),
    [
        ("FORTRESS", ["WARFARE", "FOLLOWERS"]),
        ("PALACE", ["NETWORK"]),
        ("TOWER", ["SPELL_RESEARCH", "WONDER_MAKING"]),
        ("LABORATORY", ["ITEM_RESEARCH", "ITEM_MAKING"]),
        ("TEMPLE", ["SPELL_RESEARCH", "WONDER_MAKING"]),
        ("REFUGE", ["SPELL_RESEARCH", "WONDER_MAKING"]),
    ],
)
def test_each_type_of_seat_gives_advantage_to_its_activities(kind, activities):
    home = {"stronghold": seat(kind, 1)}
    assert api.result("jad/stronghold", home)["seats"][0]["activities"] == activities
    for activity in activities:
        request = {
            **home,
            "project": {"activity": activity},
            "useStronghold": True,
            "dc": 10,
            "faces": [1, 10],
        }
        assert api.result("jad/downtime-scene", request)["success"]


def test_eleven_mundane_benefits_fit_any_seat():
    mundane = ["ENCLOSURE", "FORTIFICATION", "BARRACKS", "GRANARY", "WORKSHOPS", "HOSPITAL"]
    mundane += ["REVENUE", "LIBRARY", "HALLS", "LUXURY", "CONCEALMENT"]
    for code in mundane:
        everywhere = {"seats": [{"type": kind, "rating": 1, "benefits": [code]} for kind in SEAT_TYPES]}
        [benefit] = api.result("jad/stronghold", {"stronghold": everywhere})["benefits"]
        assert (benefit["code"], benefit["wonder"]) == (code, False)


@pytest.mark.parametrize(
    ("wonder", "types", "attunement"),
    [
        ("SCRYING", SEAT_TYPES[2:], True),
        ("GUARDIANS", SEAT_TYPES[2:], True),
        ("SMOKE_AND_MIRRORS", ["TOWER"], True),
        ("PORTALS", ["TOWER"], False),
        ("LIGHTNING", ["TOWER", "LABORATORY"], True),
        ("GAS_CLOUDS", ["LABORATORY"], True),
        ("ENGINE_ROOM", ["LABORATORY"], False),
        ("BLESSING", ["TEMPLE"], False),
        ("SANCTUARY", ["TEMPLE"], False),
        ("SOURCE_OF_LIFE", ["REFUGE"], False),
        ("FRIENDSHIP_OF_NATURE", ["REFUGE"], True),
    ],
)
def test_a_wonder_fits_only_its_own_seats(wonder, types, attunement):
    for kind in SEAT_TYPES:
        request = {"stronghold": seat(kind, 1, wonder)}
        if kind in types:
            assert api.result("jad/stronghold", request)["benefits"][0]["needsAttunement"] is attunement
        else:
            assert api.refusal("jad/stronghold", request) == "jad.wonder-in-wrong-seat"


@pytest.mark.parametrize(
    ("kind", "rating", "guardians", "challenge"),
    [
        ("TOWER", 1, "ELEMENTALS", 0.25),
        ("LABORATORY", 2, "ELEMENTALS", 0.5),
        ("TEMPLE", 3, "CELESTIALS_OR_FIENDS", 1),
        ("REFUGE", 5, "WILD_CREATURES", 4),
    ],
)
def test_guardians_grow_in_number_and_double_in_danger(kind, rating, guardians, challenge):
    [benefit] = api.result("jad/stronghold", {"stronghold": seat(kind, rating, "GUARDIANS")})["benefits"]
    assert (benefit["count"], benefit["guardians"], benefit["challengeRating"]) == (
        rating,
        guardians,
        challenge,
    )


@pytest.mark.parametrize(
    ("benefit", "fitting", "other"),
    [
        ("GRANARY", {"project": {"activity": "SURVIVAL"}, "topics": ["FOOD"]}, {"topics": []}),
        ("WORKSHOPS", {"tool": "Kovářské"}, {"tool": "tkalcovské"}),
        ("HOSPITAL", {"project": {"activity": "RECOVERY"}}, {"project": {}}),
        ("LIBRARY", {"project": {"activity": "SPELL_RESEARCH"}, "skill": "ARCANA"}, {"skill": "HISTORY"}),
        ("LIBRARY", {"topics": ["RESEARCH"], "skill": "ARCANA"}, {"topics": []}),
        ("HALLS", {"topics": ["HOSTING"], "skill": "PERSUASION"}, {"skill": "ATHLETICS"}),
        ("LUXURY", {"topics": ["PERSONAL_LIFE"]}, {"topics": []}),
        ("BLESSING", {}, {"stronghold": seat("TEMPLE", 1)}),
    ],
)
def test_a_benefit_gives_advantage_to_the_scenes_that_it_bears_on(benefit, fitting, other):
    home = seat("TEMPLE", 1, benefit, crafts=["kovářské"], subjects=["ARCANA"])
    request = {"stronghold": home, "dc": 10, **fitting}
    assert api.result("jad/downtime-scene", request)["check"]["mode"] == "ADVANTAGE"
    assert api.result("jad/downtime-scene", request | other)["check"]["mode"] == "NORMAL"


@pytest.mark.parametrize(
    ("rating", "row"),
    [
        (1, ("HUNDREDS", "SQUALID", "GREAT_HOUSE")),
        (2, ("THOUSANDS", "POOR", "KEEP")),
        (3, ("ENORMOUS", "MODEST", "CASTLE")),
        (4, ("ENORMOUS", "COMFORTABLE", "CITADEL")),
        (5, (None, "WEALTHY", "IMPERIAL_COURT")),
    ],
)
def test_the_table_of_domains(rating, row):
    domain = api.result("jad/domain", {"rating": rating})
    assert (domain["yearlyYield"], domain["lifestyle"], domain["support"]["code"]) == row
