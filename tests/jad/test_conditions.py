"""The tables behind a roll: difficulties, skills, conditions and exhaustion."""

import pytest

from tests.client import api

SKILLS = {
    "strength": "ATHLETICS",
    "dexterity": "ACROBATICS SLEIGHT_OF_HAND STEALTH",
    "intelligence": "HISTORY ARCANA RELIGION INVESTIGATION NATURE",
    "wisdom": "MEDICINE ANIMAL_HANDLING SURVIVAL INSIGHT PERCEPTION",
    "charisma": "DECEPTION PERSUASION PERFORMANCE INTIMIDATION",
}
SIGNS = {"ADVANTAGE": "+", "NORMAL": "=", "DISADVANTAGE": "-"}


def test_the_named_difficulties_rise_by_five():
    names = ["VERY_EASY", "EASY", "MEDIUM", "HARD", "VERY_HARD", "NEARLY_IMPOSSIBLE"]
    dcs = [api.result("jad/check", {"difficulty": name, "faces": [1]})["dc"] for name in names]
    assert dcs == [5, 10, 15, 20, 25, 30]


@pytest.mark.parametrize(("ability", "skills"), SKILLS.items())
def test_a_skill_rests_on_its_ability(ability, skills):
    for skill in skills.split():
        request = {"creature": {"abilities": {ability: 18}}, "skill": skill}
        assert api.result("jad/passive-check", request)["total"] == 14


def sign(operation, **request):
    response = api.rest(f"jad/{operation}", {**request, "seed": 1})
    if response.status == 409:
        return "x"
    result = response.json["result"]
    return "!" if result["natural"] is None else SIGNS[result["mode"]]


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        # Its check, its Dexterity save, its attack, then attacks on it from next to it and from afar.
        # `!` fails by itself, and `x` is refused.
        ("INCAPACITATED", "= = x = ="),
        ("STUNNED", "= ! x + +"),
        ("PARALYZED", "= ! x + +"),
        ("UNCONSCIOUS", "! ! x + ="),
        ("PETRIFIED", "= ! x + +"),
        ("PRONE", "= = - + -"),
        ("GRAPPLED", "= = = = ="),
        ("RESTRAINED", "= - - + +"),
        ("PINNED", "= - - + -"),
        ("BLINDED", "= = - + +"),
        ("POISONED", "- = - = ="),
        ("FRIGHTENED", "- = - = ="),
        ("INVISIBLE", "= = + - -"),
        (1, "= = = = ="),
        (2, "- = = = ="),
        (3, "- - - = ="),
    ],
)
def test_a_condition_or_exhaustion_sways_these_rolls(state, expected):
    creature = {
        "armorClass": 10,
        **({"conditions": [state]} if isinstance(state, str) else {"exhaustion": state}),
    }
    assert [
        sign("check", creature=creature, ability="WISDOM"),
        sign("saving-throw", creature=creature, ability="DEXTERITY", dc=10),
        sign("attack", attacker=creature, target={"armorClass": 10}),
        sign("attack", target=creature),
        sign("attack", target=creature, kind="RANGED"),
    ] == expected.split()


def test_the_deaf_fail_what_needs_hearing():
    assert sign("check", creature={"conditions": ["DEAFENED"]}, circumstances=["NEEDS_HEARING"]) == "!"


@pytest.mark.parametrize(
    ("creature", "removed", "ending"),
    [
        ({"conditions": ["PINNED"]}, "PRONE", "only Grappled."),
        ({"conditions": ["RESTRAINED"]}, "GRAPPLED", "cause does: Restrained."),
        ({"hitPoints": 0}, "UNCONSCIOUS", "cause does: Dying."),
        ({"effects": [{"kind": "DISEASE", "name": "rot", "condition": "BLINDED"}]}, "BLINDED", "does: rot."),
    ],
)
def test_removing_a_condition_says_what_is_left_of_it(creature, removed, ending):
    steps = api.answer("jad/condition", {"creature": creature, "remove": [removed]})["steps"]
    assert steps[0]["text"].endswith(ending)
