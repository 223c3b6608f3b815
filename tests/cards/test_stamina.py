"""Drawing, playing, damage, energy and sleep."""

import pytest

from tests.cards.states import RANKS, cards, dealt, piles, refusal, result, state


def fight(id="most", rounds=3):
    return {"id": id, "quietRounds": rounds}


def test_cards_are_drawn_from_the_top_of_either_deck():
    stamina = result("draw", state(), count=2)
    assert stamina["drawn"] == cards("2H 9S")
    assert stamina["state"]["stamina"] == piles("KC / 4D AH 7C 2H 9S")
    magic = result("draw", state(), deck="MAGIC")
    assert magic["state"]["magic"] == piles("QD 5H / 3S")
    assert (magic["view"]["magicHand"], magic["view"]["hitPoints"]) == (cards("3S"), 6)


def test_no_more_is_drawn_than_the_deck_has():
    assert refusal("draw", state(), count=4) == "too-few-cards"


@pytest.mark.parametrize(("energy", "count", "exhausted"), [(0, 3, True), (0, 2, False), (1, 3, False)])
def test_total_exhaustion_takes_both_the_last_energy_and_the_last_card(energy, count, exhausted):
    view = result("draw", state(energy=energy), count=count)["view"]
    assert (view["exhausted"], view["canAct"]) == (exhausted, not exhausted)


def test_the_exhausted_use_no_stamina_but_may_use_magic():
    spent = state("/ 2H / 9S KC", "3S / QD", energy=0)
    assert refusal("draw", spent) == refusal("play", spent, cards=cards("2H")) == "is-exhausted"
    assert result("draw", spent, deck="MAGIC")["drawn"] == cards("3S")
    assert result("play", spent, cards=cards("QD"))["total"] == 12


def test_with_no_stamina_in_deck_or_hand_a_character_must_rest():
    view = result("play", state("/ 2H / 9S KC"), cards=cards("2H"))["view"]
    assert (view["hitPoints"], view["canAct"], view["exhausted"]) == (0, False, False)


def test_values_run_from_two_to_the_ace_at_fourteen():
    hearts = " ".join(f"{rank}H" for rank in "23456789TJQKA")
    played = result("play", state(f"2C 3C / {hearts}", "3S"), cards=cards(hearts))["played"]
    assert [card["value"] for card in played] == list(range(2, 2 + len(RANKS)))


def test_each_played_card_goes_to_the_discards_of_its_own_deck():
    outcome = result("play", state(magic="3S 5H / QD"), cards=cards("QD 4D"))
    assert [(card["deck"], card["value"]) for card in outcome["played"]] == [("MAGIC", 12), ("STAMINA", 4)]
    assert outcome["state"]["stamina"] == piles("2H 9S KC / AH 7C / 4D")
    assert outcome["state"]["magic"] == piles("3S 5H / / QD")


def test_the_tables_values_replace_the_usual_and_those_of_a_play_replace_both():
    table = state(values=[{"rank": "ACE", "value": 1}])
    assert result("play", table, cards=cards("AH 7C"))["total"] == 8
    assert result("play", table, cards=cards("AH 7C"), values=[{"rank": "ACE", "value": 11}])["total"] == 18


def test_a_joker_is_worth_what_the_caller_says():
    holding = state("2H 9S / RJ", jokers=2)
    assert refusal("play", holding, cards=cards("RJ")) == "joker-needs-value"
    assert result("play", holding, cards=cards("RJ"), values=[{"rank": "JOKER", "value": 15}])["total"] == 15


def test_only_cards_in_the_hand_are_played_and_each_once():
    assert refusal("play", state(), cards=cards("KC")) == "not-in-hand"
    assert refusal("play", state(), cards=cards("AH AH")) == "named-twice"


@pytest.mark.parametrize(
    ("amount", "after", "lives"),
    [
        (0, "2H 9S KC / 4D AH 7C", 5),
        (2, "KC / 4D AH 7C / 2H 9S", 5),
        (5, "/ AH / 2H 9S KC 4D 7C", 5),
        (6, "/ / 2H 9S KC 4D 7C AH", 5),
        (7, "/ / 2H 9S KC 4D 7C AH", 4),
        (99, "/ / 2H 9S KC 4D 7C AH", 0),
    ],
)
def test_damage_takes_the_deck_then_the_lowest_of_the_hand_then_lives(amount, after, lives):
    outcome = result("damage", state(magic="3S / QD", lives=5), amount=amount)
    assert (outcome["state"]["stamina"], outcome["view"]["lives"]) == (piles(after), lives)
    assert outcome["fromDeck"] + outcome["fromHand"] + outcome["fromLives"] == amount
    assert outcome["view"]["magicHand"] == cards("QD")


def test_the_player_chooses_what_the_hand_loses():
    assert result("damage", state(), amount=5, discardFirst=cards("AH"))["view"]["staminaHand"] == cards("7C")
    assert result("damage", state(), amount=3, discardFirst=cards("AH"))["fromHand"] == 0
    magic = state(magic="/ QD")
    assert refusal("damage", magic, amount=4, discardFirst=cards("QD")) == "not-stamina-in-hand"


def test_damage_to_uncounted_lives_is_still_reported():
    outcome = result("damage", state(), amount=8)
    assert (outcome["fromLives"], outcome["view"]["lives"]) == (2, None)


def test_damage_that_empties_the_deck_exhausts_like_the_last_draw():
    assert result("damage", state(energy=0), amount=3)["view"]["exhausted"]


@pytest.mark.parametrize(
    ("bonus", "refreshes", "price"), [(3, 4, 1), (1, 2, 1), (0, 1, 1), (-1, 1, 2), (-3, 1, 4)]
)
def test_the_energy_table(bonus, refreshes, price):
    now = dealt(enduranceBonus=bonus)["state"]
    for left in reversed(range(refreshes)):
        outcome = result("refresh-stamina", now, fight=fight())
        assert (outcome["energySpent"], outcome["refreshesLeft"]) == (price, left)
        now = outcome["state"]
    assert now["energy"] == 10 - refreshes * price
    assert refusal("refresh-stamina", now, fight=fight()) == "no-refresh-left"
    assert result("refresh-stamina", now, fight=fight("brod"))["refreshesLeft"] == refreshes - 1


@pytest.mark.parametrize("bonus", [2, 0, -3, None])
def test_outside_a_fight_a_refresh_always_costs_one_and_has_no_count(bonus):
    now = state(enduranceBonus=bonus, fightId="most", fightRefreshes=9)
    outcome = result("refresh-stamina", now, minutes=5)
    assert (outcome["energySpent"], outcome["view"]["energy"], outcome["refreshesLeft"]) == (1, 1, None)


def test_a_refresh_restores_every_stamina_card_and_nothing_else():
    view = result("refresh-stamina", state("2H / 9S KC / 4D AH 7C", "3S / QD / 5H", lives=1))["view"]
    assert (view["staminaCards"], view["staminaHand"], view["staminaDiscards"]) == (6, [], 0)
    assert (view["magicCards"], view["magicHand"], view["lives"]) == (1, cards("QD"), 1)


@pytest.mark.parametrize(
    ("character", "rest", "rule"),
    [
        ({"enduranceBonus": 0}, {"fight": fight(rounds=2)}, "too-few-rounds"),
        ({"enduranceBonus": -2}, {"fight": fight()}, "too-little-energy"),
        ({}, {"fight": fight()}, "request.needed"),
        ({}, {"minutes": 4}, "too-short"),
        ({"energy": 0}, {}, "too-little-energy"),
    ],
)
def test_a_refresh_is_refused(character, rest, rule):
    assert refusal("refresh-stamina", state(**character), **rest) == rule


@pytest.mark.parametrize(("minutes", "energy"), [(119, 4), (120, 5), (479, 7), (720, 10), (1440, 10)])
def test_sleep_gives_one_energy_for_two_hours_up_to_endurance(minutes, energy):
    outcome = result("sleep", {**dealt()["state"], "energy": 4}, minutes=minutes)
    assert (outcome["view"]["energy"], outcome["energyGained"]) == (energy, energy - 4)


def test_from_the_deal_through_a_fight_to_total_exhaustion_and_sleep():
    now = dealt(endurance=3, enduranceBonus=-1, lives=6)["state"]

    def then(operation, **request):
        nonlocal now
        outcome = result(operation, now, **request)
        now = outcome["state"]
        return outcome

    then("storyteller-swap", **then("storyteller-swap")["suggestion"])
    hand = then("draw", count=3)["drawn"]
    assert then("play", cards=hand[:2])["view"]["hitPoints"] == 7
    blow = then("damage", amount=9)
    assert (blow["fromDeck"], blow["fromHand"], blow["view"]["lives"]) == (6, 1, 4)
    assert not blow["view"]["canAct"]

    view = then("refresh-stamina", fight=fight())["view"]
    assert (view["staminaCards"], view["energy"], view["canAct"]) == (9, 1, True)
    then("play", cards=then("draw", count=9)["drawn"])
    assert refusal("refresh-stamina", now, fight=fight()) == "no-refresh-left"

    assert then("refresh-stamina", minutes=10)["view"]["energy"] == 0
    assert not then("draw", count=8)["view"]["exhausted"]
    last = then("draw")
    assert last["view"]["exhausted"]
    assert refusal("play", now, cards=last["drawn"]) == "is-exhausted"
    assert refusal("refresh-stamina", now) == "too-little-energy"

    view = then("sleep", minutes=8 * 60)["view"]
    assert (view["energy"], view["exhausted"]) == (3, False)
    view = then("refresh-stamina")["view"]
    assert (view["staminaCards"], view["energy"], view["lives"]) == (9, 2, 4)
