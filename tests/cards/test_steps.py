import pytest

from tests.cards.states import cards, state
from tests.client import api

DEAL = {"endurance": 3, "intelligence": 5, "wisdom": 4}
JOKER_VALUE = [{"rank": "JOKER", "value": 15}]
FIGHT = {"state": state(enduranceBonus=0), "fight": {"id": "most", "quietRounds": 3}}


def steps(operation, request):
    answer = api.answer(f"cards/{operation}", {**request, "seed": "drak", "lang": "CS"})
    return {step["rule"].removeprefix("cards."): step["text"] for step in answer["steps"]}


@pytest.mark.parametrize(
    ("operation", "body", "change", "rule"),
    [
        ("deal", {**DEAL, "magicAttribute": "WISDOM"}, {"intelligence": None}, "attribute-ignored"),
        ("deal", {**DEAL, "values": JOKER_VALUE}, {"jokers": 1}, "joker-value-ignored"),
        (
            "play",
            {"state": state(), "cards": cards("4D"), "values": [{"rank": "ACE", "value": 1}]},
            {"cards": cards("AH")},
            "values-ignored",
        ),
        (
            "damage",
            {"state": state(), "amount": 3, "discardFirst": cards("AH")},
            {"amount": 4},
            "discard-first-ignored",
        ),
        ("refresh-stamina", {**FIGHT, "minutes": 5}, {"fight": None}, "minutes-ignored"),
    ],
)
def test_a_step_tells_of_a_field_only_when_it_has_no_effect(operation, body, change, rule):
    assert rule in steps(operation, body)
    assert rule not in steps(operation, body | change)


@pytest.mark.parametrize(
    ("amount", "told"),
    [
        (0, ["Vyvázne bez zranění."]),
        (1, ["Zranění za 1 bod bere 1 kartu z balíčku staminy."]),
        (
            8,
            [
                "Zranění za 8 bodů bere 3 karty z balíčku staminy, 3 karty z ruky, 2 životy.",
                "Má ještě 5 životů.",
            ],
        ),
    ],
)
def test_damage_names_only_what_it_takes(amount, told):
    assert list(steps("damage", {"state": state(lives=7), "amount": amount}).values()) == told


@pytest.mark.parametrize(
    ("energy", "minutes", "rule"),
    [(2, 480, "energy-full"), (1, 119, "sleep-too-short"), (1, 120, "energy-gained")],
)
def test_sleep_says_why_it_gives_nothing(energy, minutes, rule):
    assert list(steps("sleep", {"state": state(energy=energy), "minutes": minutes})) == ["sleep", rule]
