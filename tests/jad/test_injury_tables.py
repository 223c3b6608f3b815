"""Every row of the three tables of injuries, by what it does to later rolls and turns."""

import pytest

from tests.client import api
from tests.promises import assert_holds

COMBAT = "LEG HIP TORSO AGONY WINDED BACK SHOULDER ARM FACE CONCUSSION"
LINGERING = (
    "LAME_LEG TORN_MUSCLES CHRONIC_BLEEDING INFECTION CHRONIC_PAIN "
    "BAD_BACK DAMAGED_JOINT DAMAGED_EYES LASTING_CONCUSSION TRAUMA"
)
BY_TYPE = {
    "PIERCING": "DEEP_WOUND",
    "BLUDGEONING": "BRUISING",
    "SLASHING": "BLEEDING",
    "LIGHTNING": "SPASMS",
    "THUNDER": "DISORIENTATION",
    "COLD": "NUMBNESS",
    "POISON": "POISONING",
    "ACID": "CORROSION",
    "FIRE": "BURNS",
    "NECROTIC": "FRAILTY",
    "PSYCHIC": "CONFUSION",
    "RADIANT": "DAZZLING",
    "FORCE": "MAGIC_SENSITIVITY",
}

FOE = {"armorClass": 10}
ROLLS = {
    "strength": ("check", {"ability": "STRENGTH"}),
    "climb": ("check", {"skill": "ATHLETICS", "circumstances": ["CLIMBING"]}),
    "dexterity": ("check", {"ability": "DEXTERITY"}),
    "acrobatics": ("check", {"skill": "ACROBATICS"}),
    "initiative": ("check", {"ability": "DEXTERITY", "circumstances": ["INITIATIVE"]}),
    "arcana": ("check", {"skill": "ARCANA"}),
    "perception": ("check", {"skill": "PERCEPTION"}),
    "insight": ("check", {"skill": "INSIGHT"}),
    "charisma": ("check", {"ability": "CHARISMA"}),
    "strength-save": ("saving-throw", {"ability": "STRENGTH", "dc": 10}),
    "dexterity-save": ("saving-throw", {"ability": "DEXTERITY", "dc": 10}),
    "fatigue-save": (
        "saving-throw",
        {"ability": "CONSTITUTION", "dc": 10, "circumstances": ["AGAINST_EXHAUSTION"]},
    ),
    "spell-save": ("saving-throw", {"ability": "WISDOM", "dc": 10, "circumstances": ["SPELL"]}),
    "concentration": ("concentration", {"damage": 5}),
    "melee": ("attack", {"target": FOE, "weapon": {}}),
    "finesse": ("attack", {"target": FOE, "weapon": {"properties": ["FINESSE"]}}),
    "bow": ("attack", {"target": FOE, "kind": "RANGED", "weapon": {}}),
    "charisma-spell": ("attack", {"target": FOE, "kind": "RANGED_SPELL", "ability": "CHARISMA"}),
}
ATTACKS = "melee finesse bow charisma-spell"
CHECKS = "strength climb dexterity acrobatics initiative arcana perception insight charisma"
CLUMSY = "dexterity acrobatics initiative dexterity-save finesse bow"
HINDERS = {
    "LEG": "climb acrobatics dexterity-save",
    "HIP": "melee finesse",
    "BACK": CLUMSY,
    "SHOULDER": f"strength climb strength-save concentration {ATTACKS}",
    "FACE": "perception bow charisma-spell",
    "CONCUSSION": "initiative arcana perception insight charisma charisma-spell concentration",
    "TORN_MUSCLES": f"strength climb {ATTACKS}",
    "CHRONIC_BLEEDING": "fatigue-save",
    "INFECTION": "fatigue-save concentration",
    "BAD_BACK": "climb acrobatics",
    "DAMAGED_JOINT": CLUMSY,
    "DAMAGED_EYES": "perception initiative bow charisma-spell",
    "LASTING_CONCUSSION": "arcana perception insight spell-save concentration",
    "TRAUMA": "charisma insight charisma-spell",
    "NUMBNESS": CLUMSY,
    "POISONING": f"{CHECKS} {ATTACKS}",
    "MAGIC_SENSITIVITY": "spell-save",
    "REELING": f"{CHECKS} {ATTACKS}",
}


def with_injury(kind):
    return {"injuries": [{"kind": kind}]}


def hindered(creature):
    def mode(operation, request):
        roller = "attacker" if operation == "attack" else "creature"
        return api.result(f"jad/{operation}", {**request, roller: creature, "seed": 1})["mode"]

    return {name for name, roll in ROLLS.items() if mode(*roll) == "DISADVANTAGE"}


@pytest.mark.parametrize(("system", "kinds"), [("COMBAT", COMBAT), ("LINGERING", LINGERING)])
def test_the_k10_picks_the_row(system, kinds):
    for face, kind in enumerate(kinds.split(), start=1):
        result = api.result("jad/injury", {"creature": {}, "rules": {"system": system}, "faces": [1, face]})
        assert [injury["code"] for injury in result["injuries"]] == [kind]


@pytest.mark.parametrize(("damage_type", "kind"), BY_TYPE.items())
def test_the_type_of_damage_picks_a_harsh_injury(damage_type, kind):
    request = {"creature": {}, "rules": {"system": "HARSH_BY_TYPE"}, "risk": {"damageType": damage_type}}
    creature = api.result("jad/injury", {**request, "faces": [1, 1]})["creature"]
    assert_holds(creature["injuries"], [{"kind": kind, "becomes": "LAME_LEG"}])


@pytest.mark.parametrize(("kind", "expected"), HINDERS.items())
def test_an_injury_hinders_these_rolls_and_no_others(kind, expected):
    assert hindered(with_injury(kind)) == set(expected.split())


@pytest.mark.parametrize("kind", ["HIP", "BACK", "LAME_LEG"])
def test_an_injury_halves_speed(kind):
    assert api.result("jad/condition", {"creature": with_injury(kind)})["speed"] == 3


def test_a_hurt_face_is_an_easy_mark_for_shooters_only():
    request = {"target": {**FOE, **with_injury("FACE")}, "seed": 1}
    assert api.result("jad/attack", {**request, "kind": "RANGED"})["mode"] == "ADVANTAGE"
    assert api.result("jad/attack", request)["mode"] == "NORMAL"


@pytest.mark.parametrize(
    ("kind", "changes", "effects"),
    [
        ("TORSO", {"canAct": False}, ["NO_ACTION"]),
        ("AGONY", {"canTakeBonusAction": False, "canReact": False}, ["NO_BONUS_ACTION", "NO_REACTION"]),
        (
            "WINDED",
            {"canAct": False, "canTakeBonusAction": False, "canReact": False},
            ["NO_ACTION", "NO_BONUS_ACTION"],
        ),
        ("DEEP_WOUND", {"speed": 3}, ["SLOWED", "EXPOSED"]),
        ("BRUISING", {}, ["HAMPERED"]),
        (
            "SPASMS",
            {"speed": 3, "canTakeBonusAction": False, "canReact": False},
            ["SLOWED", "NO_BONUS_ACTION", "NO_REACTION"],
        ),
        ("DISORIENTATION", {"canAct": False}, ["NO_ACTION", "DEAFENED"]),
        ("DAZZLING", {}, ["BLINDED"]),
    ],
)
def test_a_failed_save_as_the_turn_starts_lasts_until_the_next(kind, changes, effects):
    unhurt = {"speed": 6, "canAct": True, "canTakeBonusAction": True, "canReact": True}
    failed = api.result("jad/turn-start", {"creature": with_injury(kind), "faces": [14]})
    assert_holds(failed, unhurt | changes)
    assert [effect["condition"] or effect["kind"] for effect in failed["creature"]["effects"]] == effects
    passed = api.result("jad/turn-start", {"creature": failed["creature"], "faces": [15]})
    assert_holds(passed, {**unhurt, "creature": {"effects": []}})


@pytest.mark.parametrize(
    ("kind", "casts_with", "mode"),
    [
        ("CONCUSSION", "CHARISMA", "ADVANTAGE"),
        ("LASTING_CONCUSSION", "WISDOM", "ADVANTAGE"),
        ("LASTING_CONCUSSION", "CHARISMA", "NORMAL"),
        ("TRAUMA", "CHARISMA", "ADVANTAGE"),
        ("TRAUMA", "INTELLIGENCE", "NORMAL"),
    ],
)
def test_a_hurt_head_makes_its_spells_easier_to_resist(kind, casts_with, mode):
    caster = {**with_injury(kind), "spellcastingAbility": casts_with}
    request = {"attacker": caster, "dc": 10, "circumstances": ["SPELL"], "seed": 1}
    assert api.result("jad/saving-throw", request)["mode"] == mode


def test_a_deep_wound_opens_the_guard_in_melee_only():
    failed = api.result("jad/turn-start", {"creature": {**FOE, **with_injury("DEEP_WOUND")}, "faces": [14]})
    request = {"target": failed["creature"], "seed": 1}
    assert api.result("jad/attack", request)["mode"] == "ADVANTAGE"
    assert api.result("jad/attack", {**request, "kind": "RANGED"})["mode"] == "NORMAL"


def test_bruising_hinders_checks_and_attacks_but_not_saves():
    creature = api.result("jad/turn-start", {"creature": with_injury("BRUISING"), "faces": [14]})["creature"]
    assert hindered(creature) == set(f"{CHECKS} {ATTACKS}".split())


def test_the_k10_says_what_the_confused_do():
    request = {"creature": with_injury("CONFUSION")}
    behaviors = [
        api.result("jad/turn-start", {**request, "faces": [1, n]})["confusion"] for n in range(1, 11)
    ]
    assert behaviors == ["WANDERS"] + ["IDLES"] * 5 + ["LASHES_OUT"] * 2 + ["FRIGHTENED"] * 2
