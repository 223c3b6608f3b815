"""An encounter has no rule of its own for an attack."""

from random import Random

import pytest

from tests.client import api
from tests.contract.variations import EFFORT, SEED
from tests.jad.encounters.cast import custom, damage
from tests.jad.encounters.table import Table, action, foe, hero, use

FAVOR = custom("favor", modifiers=[{"rolls": ["ATTACK"], "bonus": "1k4"}], extraDamage=[{"amount": "1k6"}])
ATTACKERS = [
    {},
    {"conditions": ["POISONED"]},
    {"effects": [FAVOR]},
    {"effects": [{"kind": "HIDDEN"}]},
    {"exhaustion": 3},
]
TARGETS = [
    *({}, {"conditions": ["PRONE"]}, {"conditions": ["PARALYZED"]}, {"effects": [{"kind": "DODGING"}]}),
    *({"hitPoints": 5}, {"hitPoints": 0}, {"temporaryHitPoints": 4}, {"vulnerabilities": [{"type": "FIRE"}]}),
    *({"resistances": [{"unless": ["MAGICAL"]}]}, {"effects": [custom("ward", armorClass=3)]}),
]
FORMS = [
    ({"attack": {"bonus": 6}}, {"modifier": 6}),
    ({"attack": {}}, {"weapon": {}}),
    ({"attack": {"criticalRange": 15}}, {"weapon": {}, "criticalRange": 15}),
    (
        {"attack": {"weapon": {"bonus": 1, "properties": ["FINESSE"]}}},
        {"weapon": {"bonus": 1, "properties": ["FINESSE"]}},
    ),
    (
        {"attack": {"kind": "THROWN"}, "range": 1, "longRange": 9},
        {"kind": "THROWN", "weapon": {}, "range": 1, "longRange": 9},
    ),
    ({"attack": {"kind": "RANGED"}, "spell": {}}, {"kind": "RANGED_SPELL"}),
]
SITUATIONS = {
    "cover": ["HALF", "THREE_QUARTERS", "FULL"],
    "distance": [1, 1, 4],
    **{flag: [True] for flag in ("threatened", "targetUnseen", "attackerUnseen", "knockOut")},
}
ROLLS = {"advantage": [True], "bonusDice": ["-1k4"], "inspiration": [["ADVANTAGE"], ["BETTER_DAMAGE"]]}
RULES = {
    "criticalRule": ["DOUBLE_DICE"],
    "averageDamage": [True],
    "underwater": [True],
    "underwaterRule": ["BY_WEAPON"],
    "attackResolution": ["DEFENSE_ROLL", "OPPOSED"],
    "proficiencyDie": [True],
}


def some_of(choices, random):
    return {key: random.choice(values) for key, values in choices.items() if random.random() < 0.25}


@pytest.mark.parametrize("number", range(6 * EFFORT))
def test_an_attack_in_an_encounter_agrees_with_the_single_one_die_for_die(number):
    random, hits = Random(f"{SEED}/{number}"), 0
    for seed in range(20):
        (parts, fields), dice = random.choice(FORMS), damage("2k6", "PIERCING") + damage("1k4", "FIRE")
        situation, roll, rules = (some_of(choices, random) for choices in (SITUATIONS, ROLLS, RULES))
        numbers = {
            "level": 5,
            "abilities": {"strength": 14, "dexterity": 18},
            "spellcastingAbility": "STRENGTH",
        }
        attacker = hero(
            "a", action("hit", damage=dice, **parts), inspiration=1, **numbers, **random.choice(ATTACKERS)
        )
        table = Table(attacker, foe("x", armorClass=14, **random.choice(TARGETS)), foe("y"), **rules)

        rules["resolution"] = rules.pop("attackResolution", "ATTACK_ROLL")
        creatures = {
            "attacker": table.creature("a"),
            "target": table.creature("x"),
            "seed": f"{number}/{seed}",
        }
        single = api.rest("jad/attack", {**creatures, "damage": dice, **fields, **situation, **roll, **rules})
        moves = [use("hit", "x", roll=roll, **situation)]
        fight = api.rest(
            "jad/encounter-act", {"encounter": table.state, "moves": moves, "seed": creatures["seed"]}
        )

        assert fight.status == single.status
        single, fight = single.json, fight.json
        if "errors" in single:
            assert fight["errors"][0]["rule"] == single["errors"][0]["rule"]
            continue
        assert fight["rolls"] == single["rolls"]
        after = [one["creature"] for one in fight["result"]["encounter"]["combatants"]]
        assert after[:2] == [single["result"]["attacker"], single["result"]["target"]]
        hits += single["result"]["hit"]
    assert hits
