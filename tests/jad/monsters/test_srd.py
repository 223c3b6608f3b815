"""Monsters in the JSON of the 5e SRD API."""

import pytest

from tests.client import api
from tests.jad.monsters.samples import (
    SLAG_HULK,
    actions_named,
    attack,
    damage,
    from_json,
    read,
    routines,
    unread_of,
)
from tests.promises import assert_holds

HIT = "6 (1d4 + 4) piercing damage"
SAVE = "must succeed on a DC 13 Constitution saving throw"


def test_the_figures_are_those_given_with_feet_as_sahy():
    expected = {
        "creature": {
            "size": "LARGE",
            "speed": 5,
            "climbSpeed": 3,
            "armorClass": 15,
            "maxHitPoints": 68,
            "proficiencyBonus": 2,
            "hitDice": [{"total": 8, "sides": 10}],
            "saves": ["CONSTITUTION"],
            "skills": [{"skill": "SLEIGHT_OF_HAND", "proficiency": "PROFICIENT", "bonus": 0}],
            "resistances": [{"type": "COLD", "unless": []}, *[{"unless": ["MAGICAL", "ADAMANTINE"]}] * 2],
            "vulnerabilities": [],
            "conditionImmunities": ["POISONED"],
            "immuneToExhaustion": True,
            "actions": [
                {"name": "Hook", "attack": {"kind": "MELEE", "bonus": 6, "reach": 1}},
                {"name": "Maw"},
                {"name": "Shard", "attack": {"reach": 2}, "damage": [damage("2k6 + 4", "PIERCING")]},
                {
                    "attack": {"kind": "THROWN"},
                    "range": 5,
                    "longRange": 15,
                    "damage": [damage("1k6 + 4", "PIERCING")],
                },
            ],
        },
        "unread": [
            {"name": "Speed", "text": "burrow 10 ft."},
            {"name": "Armor Class", "text": "17 (Lid)"},
            {"name": "Senses", "text": "tremorsense 40 ft."},
            {"name": "Damage Vulnerabilities", "text": "thunder from temple bells"},
        ],
    }
    assert_holds(read(monster=SLAG_HULK), expected)


@pytest.mark.parametrize(
    "older",
    [
        {"armor_class": 15, "challenge_rating": "3", "reactions": None, "legendary_actions": ""},
        {"speed": "25 ft., climb 15 ft.", "senses": "tremorsense 40 ft., passive Perception 11"},
        {"speed": {"walk": 25, "climb": 15, "hover": False}},
        {
            "proficiencies": [
                {"name": "Saving Throw: CON", "value": 5},
                {"name": "Skill: Sleight of Hand", "value": 1},
            ]
        },
        {"proficiencies": [], "constitution_save": 5, "sleight_of_hand": 1},
        {"condition_immunities": "exhaustion, poisoned", "damage_immunities": "fire"},
        {"damage_resistances": "cold; piercing, slashing from nonmagical attacks not adamantine"},
    ],
)
def test_older_shapes_of_a_field_give_the_same_creature(older):
    assert from_json(**older)["creature"] == from_json()["creature"]


@pytest.mark.parametrize(
    ("rider", "expected", "unread"),
    [
        (
            f", and the target {SAVE} or take 7 (2d6) poison damage and be poisoned for 1 hour.",
            {
                "save": {"onSuccess": "NONE", "damage": [damage("2k6", "POISON")]},
                "effects": [{"condition": "POISONED", "turns": 600}],
            },
            [],
        ),
        (
            f". If the target is a humanoid, it {SAVE} or be blinded for 2 days.",
            {"effects": [{"condition": "BLINDED", "until": None}]},
            ["If the target is a humanoid", "for 2 days."],
        ),
        (
            ", and it is grappled (escape DC 12). Until the grapple ends, "
            "it is restrained and takes 2 (1d4) fire "
            "damage at the start of each of its turns.",
            {
                "effects": [
                    {
                        "condition": "RESTRAINED",
                        "escapeDc": 12,
                        "eachTurn": {"damage": [damage("1k4", "FIRE")]},
                    }
                ]
            },
            [],
        ),
        (
            f". The target {SAVE} or be pushed 15 feet and knocked prone. "
            f"The target is also deafened for 1 minute.",
            {"effects": [{"condition": "PRONE"}]},
            ["be pushed 15 feet", "The target is also deafened for 1 minute."],
        ),
        (
            f", and the target is grappled (escape DC 12). It {SAVE} or take 3 (1d6) acid damage.",
            {"save": None, "effects": [{"condition": "GRAPPLED"}]},
            [f"It {SAVE} or take 3 (1d6) acid damage."],
        ),
    ],
)
def test_what_follows_a_hit(rider, expected, unread):
    result = from_json(attack("Probe", HIT + rider))
    assert_holds(actions_named(result, "Probe"), [{"damage": [damage("1k4 + 4", "PIERCING")], **expected}])
    assert unread_of(result, "Probe") == unread


@pytest.mark.parametrize(
    ("lead", "targets", "reach"),
    [
        ("It sprays sparks in a 25-foot cone. Each creature there", 3, 5),
        ("It spits a line of slag that is 65 ft. long. Each creature there", 3, 13),
        ("Each creature within 10 feet of it", 2, 2),
        ("It lobs slag at a point within 50 feet. Each creature in a 15-foot-radius sphere there", 3, 13),
    ],
)
def test_an_area_catches_foes_by_its_size(lead, targets, reach):
    desc = f"{lead} {SAVE}, taking 9 (2d8) fire damage on a failure, or half on a success."
    expected = {"area": {"expectedTargets": targets}, "range": reach, "save": {"onSuccess": "HALF"}}
    assert_holds(actions_named(from_json({"name": "Probe", "desc": desc}), "Probe"), [expected])


@pytest.mark.parametrize(
    ("note", "usage", "resource"),
    [
        ("", {"type": "recharge on roll", "min_value": 4}, {"recovery": "RECHARGE", "rechargeOn": 4}),
        ("", {"type": "per day", "times": 3}, {"recovery": "LONG_REST", "total": 3}),
        ("", {"type": "recharge after rest", "rest_types": ["short", "long"]}, {"recovery": "SHORT_REST"}),
        (" (Recharge 6)", None, {"recovery": "RECHARGE", "rechargeOn": 6}),
        (" (2/Day)", None, {"recovery": "LONG_REST", "total": 2}),
    ],
)
def test_a_limit_on_uses_is_a_resource(note, usage, resource):
    result = from_json({**attack("Probe" + note, HIT), "usage": usage})
    assert_holds(result["creature"]["resources"], [{"id": "probe", **resource}])
    assert_holds(actions_named(result, "Probe"), [{"name": "Probe", "resourceId": "probe"}])


def test_the_options_of_one_action_share_its_uses():
    blast = f"Each creature within 5 feet {SAVE} or take 3 (1d6)"
    desc = f"It uses one of the following.\nHot Vent. {blast} fire damage.\nSour Vent. {blast} acid damage."
    result = from_json({"name": "Vents (Recharge 5-6)", "desc": desc})
    assert [action["resourceId"] for action in result["creature"]["actions"][-2:]] == ["vents", "vents"]


def listed(name, count, kind="melee"):
    return {"action_name": name, "count": count, "type": kind}


@pytest.mark.parametrize(
    ("desc", "lists", "expected"),
    [
        ("The hulk makes three attacks: one with its maw and two with its hooks.", {}, ["1 maw, 2 hook"]),
        ("The hulk makes two hook attacks or two ranged attacks.", {}, ["2 hook", "2 shard-thrown"]),
        ("The hulk makes two hook attacks. If it is hungry, it can make one maw attack.", {}, ["2 hook"]),
        (
            "It flails about.",
            {"actions": [listed("Hooks", "2"), listed("Shard", 1, "ranged")]},
            ["2 hook, 1 shard-thrown"],
        ),
        (
            "It flails about.",
            {
                "action_options": {
                    "choose": 1,
                    "from": {"options": [listed("Maw", 2), {"items": [listed("Hook", 3)]}]},
                }
            },
            ["2 maw", "3 hook"],
        ),
        ("It flails about if it is angry.", {"actions": [listed("Hook", 2)]}, []),
        ("The hulk makes 1d6 hook attacks.", {"actions": [listed("Hook", "1d6")]}, []),
    ],
)
def test_a_multiattack_is_read_from_its_words_or_else_from_its_list(desc, lists, expected):
    assert routines(from_json({"name": "Multiattack", "desc": desc, **lists})) == expected


def test_a_multiattack_reports_its_offer_of_an_action_that_is_unread():
    offer = "It can use its Gulp instead of its maw."
    result = from_json(
        {"name": "Multiattack", "desc": f"It makes one maw attack and one hook attack. {offer}"},
        {"name": "Gulp", "desc": "It gulps."},
    )
    assert (routines(result), unread_of(result, "Multiattack")) == (["1 maw, 1 hook"], [offer])


def test_a_touch_that_heals_another_is_not_for_the_creature_itself():
    result = from_json(
        {"name": "Probe", "desc": "The hulk touches another creature. It regains 5 hit points."}
    )
    assert_holds(actions_named(result, "Probe"), [{"healing": "5", "requires": {"notSelf": True}}])


def test_a_creature_bites_once_for_each_of_its_heads():
    heads = {"name": "Heads", "desc": "The hulk has four heads."}
    multiattack = {"name": "Multiattack", "desc": "It has as many maw attacks as it has heads."}
    assert routines(from_json(multiattack, special_abilities=[heads])) == ["4 maw"]


def test_a_legendary_action_copies_each_attack_that_it_offers():
    lash = {"name": "Lash (Costs 2 Actions)", "desc": "The hulk makes one hook attack or maw attack."}
    copy = {"trigger": "OTHER_TURN_END", "resourceCost": 2, "attack": {"bonus": 6}}
    expected = [{"name": "Lash: Hook", **copy}, {"name": "Lash: Maw", **copy}]
    assert_holds(actions_named(from_json(legendary_actions=[lash]), "Lash"), expected)


def test_extra_damage_is_of_each_weapons_type_and_comes_once_in_a_multiattack():
    desc = "Once per turn, it deals an extra 5 (2d4) damage to a foe within 5 ft. of an ally."
    multiattack = {"name": "Multiattack", "desc": "It makes two attacks."}
    result = from_json(multiattack, special_abilities=[{"name": "Gang Up", "desc": desc}])
    rider = {"trigger": "HITS", "automatic": True, "when": ["ALLY_BESIDE_TARGET"], "resourceId": "gang-up"}
    expected = [
        {**rider, "withActionIds": ["hook"], "damage": [damage("2k4", "SLASHING")]},
        {**rider, "withActionIds": ["maw", "shard", "shard-thrown"], "damage": [damage("2k4", "PIERCING")]},
    ]
    assert_holds(actions_named(result, "Gang Up"), expected)


def test_a_trait_is_read_by_its_words_and_not_by_its_name():
    desc = "The hulk has advantage on saving throws against magic while it glows."
    result = from_json(special_abilities=[{"name": "Magic Resistance", "desc": desc}])
    assert (result["creature"]["effects"], unread_of(result, "Magic Resistance")) == ([], [desc])


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"hit_points": None}, "hit_points"),
        ({"strength": 31}, "strength"),
        ({"size": "Roomy"}, "size"),
        ({"armor_class": []}, "armor_class"),
        ({"actions": [{"desc": "It hums."}]}, "actions.0.name"),
        ({"stealth": "high"}, "stealth"),
    ],
)
def test_a_malformed_monster_is_refused_by_its_field(change, field):
    response = api.rest("jad/stat-block", {"monster": {**SLAG_HULK, **change}})
    assert response.status == 422
    assert response.json["errors"][0]["detail"].endswith(f": {field}.")
