"""What the steps of checks, attacks and damage tell a player."""

import pytest

from tests.client import api

TARGET = {"armorClass": 10}
FIRE = [{"amount": 5, "type": "FIRE"}]
DOWN = {"hitPoints": 0, "maxHitPoints": 9}
GROUP = {"creature": {"maxHitPoints": 5}, "members": 4}


def steps(operation, request, lang="EN"):
    return api.answer(f"jad/{operation}", {**request, "seed": "a", "lang": lang})["steps"]


def told(operation, request):
    return " ".join(step["text"] for step in steps(operation, request, "CS"))


@pytest.mark.parametrize(
    ("operation", "plain", "option"),
    [
        ("check", {}, {"ability": "WISDOM"}),
        ("check", {}, {"skill": "STEALTH"}),
        ("check", {}, {"tool": "lute"}),
        ("check", {"creature": {}, "ability": "WISDOM"}, {"proficiencyDie": True}),
        ("group-check", {"members": [{}], "dc": 10}, {"skill": "STEALTH"}),
        ("passive-check", {}, {"socialDefense": True}),
        ("saving-throw", {"dc": 10}, {"ability": "WISDOM"}),
        ("saving-throw", {"dc": 10, "creature": {}, "ability": "WISDOM"}, {"cover": "HALF"}),
        ("saving-throw", {"dc": 10, "cover": "FULL"}, {"modifier": 2}),
        ("inspiration", {"creature": {"inspiration": 1}, "action": "BEND_LUCK"}, {"maxInspiration": 3}),
        ("attack", {"target": TARGET}, {"knockOut": True}),
        ("attack", {"target": TARGET}, {"threatened": True}),
        ("attack", {"target": TARGET}, {"using": "REACTION"}),
        ("attack", {"target": TARGET, "kind": "RANGED"}, {"range": 4}),
        ("attack", {"target": TARGET}, {"underwaterRule": "BY_WEAPON"}),
        ("damage", {"target": {}, "damage": FIRE}, {"criticalRule": "DOUBLE_DICE"}),
        ("damage", {"target": {}, "damage": FIRE}, {"fumbledSave": True}),
        ("area-effect", {"targets": [{}], "damage": FIRE}, {"reversed": True}),
        ("heal", {"target": DOWN, "amount": 3}, {"keep": "OLD"}),
        (
            "death-save",
            {"creature": DOWN | {"inspiration": 1}, "inspiration": ["PASS_DEATH_SAVE"]},
            {"advantage": True},
        ),
        ("stabilize", {"target": DOWN | {"status": "STABLE"}}, {"modifier": 2}),
        ("concentration", {"dc": 12}, {"damage": 40}),
        ("injury", {"creature": {}, "injury": "ARM"}, {"advantage": True}),
        ("group-attack", {"group": GROUP}, {"surrounded": True}),
        ("group-damage", {"group": GROUP, "damage": FIRE}, {"knockOut": True}),
        ("downtime-scene", {"dc": 10}, {"ability": "WISDOM"}),
        ("downtime-scene", {"dc": 10}, {"skill": "HISTORY"}),
        (
            "network-action",
            {"network": {"rating": 1}, "challengeRating": 2, "task": "ERRAND"},
            {"skill": "HISTORY"},
        ),
        ("network-secrecy", {"network": {"rating": 1}, "challengeRating": 2}, {"ability": "CHARISMA"}),
    ],
)
def test_an_option_without_effect_is_named_and_changes_nothing(operation, plain, option):
    with_option, without = steps(operation, plain | option), steps(operation, plain)
    (note,) = [step for step in with_option if step not in without]
    assert note["rule"] == "jad.field-ignored"
    assert f" {next(iter(option))} " in note["text"]
    results = [api.result(f"jad/{operation}", {**one, "seed": "a"}) for one in (plain, plain | option)]
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("operation", "request_with"),
    [
        ("initiative", lambda roller: {"combatants": [roller]}),
        ("surprise", lambda roller: {"ambushers": [roller], "targets": [{"id": "b"}]}),
        ("surprise", lambda roller: {"ambushers": [{"id": "b"}], "targets": [roller]}),
        ("downtime-spring", lambda roller: {"characters": [roller], "dc": 10}),
        (
            "downtime-period",
            lambda roller: {"kind": "WINTER", "scenes": 2, "autumn": [{"preparation": roller | {"dc": 10}}]},
        ),
    ],
)
def test_a_skill_with_no_creature_to_have_it_is_named(operation, request_with):
    with_skill = steps(operation, request_with({"id": "a", "skill": "HISTORY"}))
    (note,) = [step for step in with_skill if step not in steps(operation, request_with({"id": "a"}))]
    assert note["rule"] == "jad.field-ignored"


def test_a_roll_says_what_it_is_for():
    assert "Hází na dovednost Atletika " in told("check", {"creature": {}, "skill": "ATHLETICS", "dc": 10})
    assert "Hází na záchranu (Odolnost) " in told("concentration", {"creature": {}, "dc": 10})
    assert "Hází na iniciativu " in told("initiative", {"combatants": [{"id": "a"}]})


def test_each_bonus_is_told_once():
    covered = told("saving-throw", {"creature": {}, "ability": "DEXTERITY", "cover": "HALF", "dc": 10})
    assert covered.startswith("Poloviční kryt dává +2. Hází na záchranu")
    passive = told("passive-check", {"advantage": True})
    assert passive == "Výhoda dává pasivní hodnotě +5. Pasivní hodnota je 10 + 5 = 15."


def test_a_save_that_averts_all_damage_says_so():
    area = {"targets": [{}], "damage": FIRE, "dc": 1, "onSuccess": "NONE"}
    assert told("area-effect", area).endswith("Vyvázne bez újmy.")


def test_a_source_of_advantage_says_whose_it_is():
    shot = {"kind": "RANGED", "target": TARGET | {"injuries": [{"kind": "FACE"}]}}
    assert "Má výhodu (protivníkovo zranění „Obličej“)." in told("attack", shot)
    defended = told("attack", shot | {"resolution": "DEFENSE_ROLL"})
    assert "Má nevýhodu (vlastní zranění „Obličej“)." in defended
    assert "proti útočnému číslu 12." in defended


def test_the_unconscious_are_hard_to_shoot_because_they_lie():
    shot = {"kind": "RANGED", "target": TARGET | {"conditions": ["UNCONSCIOUS"]}}
    assert "(protivníkův stav Bezvědomý) a nevýhoda (protivníkův stav Ležící)" in told("attack", shot)


def test_effects_start_and_end_in_sentences():
    sand = {"kind": "CONDITION", "condition": "RESTRAINED", "name": "Tekutý písek"}
    change = {
        "creature": {"effects": [{"kind": "NO_REACTION"}]},
        "removeEffects": [{"kind": "NO_REACTION"}],
        "addEffects": [{"kind": "NO_ACTION"}, sand],
    }
    expected = "Opět může použít reakci. Nemůže provést akci. Získává stav Zadržený (Tekutý písek)."
    assert told("condition", change).startswith(expected)


def test_nothing_is_told_as_a_zero():
    assert told("heal", {"target": {"maxHitPoints": 9}, "amount": 3}) == "Výdrž se nemění."
    assert told("damage", {"target": {"immunities": [{}]}, "damage": FIRE}).endswith("Vyvázne bez újmy.")
    assert "Obratnost dává" not in told("check", {"creature": {}, "ability": "DEXTERITY"})
    assert "Únava mizí." in told("long-rest", {"creature": {"maxHitPoints": 9, "exhaustion": 1}})
    last_slot = {
        "creature": {"spellSlots": [{"level": 1, "total": 1}]},
        "plan": [{"kind": "CAST", "spell": {"level": 1}}],
    }
    assert "Utrácí pozici kouzla 1. stupně a další už nemá." in told("turn", last_slot)
