"""Scars, meditation and the personal ritual."""

import pytest

from tests.cards.states import cards, cards_of, dealt, refusal, result, state

DAY = 24 * 60


def sitting(at=0, **more):
    return {"startsAt": at, "magicPlace": True, **more}


def ritual(to_magic="KC", to_stamina="3S", **more):
    return {"toMagic": cards(to_magic), "toStamina": cards(to_stamina), **sitting(**more)}


def test_a_scar_refreshes_only_an_empty_deck_and_as_often_as_needed():
    assert refusal("refresh-magic", state(magic="3S / / QD 5H")) == "magic-not-spent"
    view = result("refresh-magic", state(magic="/ 3S / QD 5H", scars=2, lastSittingAt=7))["view"]
    assert (view["magicCards"], view["magicHand"], view["scars"]) == (3, [], 3)
    assert view["nextSittingAt"] == 7 + DAY


def test_scars_stay_inside_their_bound():
    assert refusal("refresh-magic", state(magic="/ / 3S", scars=100_000)) == "too-many-scars"


def test_an_hours_meditation_refreshes_the_deck_without_a_scar_even_before_it_is_empty():
    outcome = result("refresh-magic", state(magic="3S / / QD 5H"), meditation=sitting(600, minutes=60))
    assert (outcome["scarsTaken"], outcome["minutes"]) == (0, 60)
    view = outcome["view"]
    assert (view["magicCards"], view["scars"], view["energy"], view["nextSittingAt"]) == (3, 0, 2, 600 + DAY)


@pytest.mark.parametrize(
    ("fault", "rule"),
    [
        ({"minutes": 59}, "too-short"),
        ({"disturbed": True}, "disturbed"),
        ({"magicPlace": False}, "no-magic-place"),
    ],
)
def test_a_meditation_is_refused(fault, rule):
    assert refusal("refresh-magic", state(), meditation=sitting(**fault)) == rule


SITTINGS = {
    "refresh-magic": lambda at, swap: {"meditation": sitting(at)},
    "ritual-swap": lambda at, swap: ritual(*swap, at=at),
}


@pytest.mark.parametrize("first", SITTINGS)
@pytest.mark.parametrize("second", SITTINGS)
def test_there_is_one_meditation_or_ritual_in_24_hours(first, second):
    after = result(first, state(), **SITTINGS[first](0, ("KC", "3S")))["state"]
    assert refusal(second, after, **SITTINGS[second](DAY - 1, ("2H", "QD"))) == "once-a-day"
    assert result(second, after, **SITTINGS[second](DAY, ("2H", "QD")))["view"]["nextSittingAt"] == 2 * DAY


def test_swapped_cards_take_each_others_places_so_a_ritual_refreshes_nothing():
    before = state("2H 9S KC / 4D / AH 7C", "3S QD / / 5H")
    outcome = result("ritual-swap", before, **ritual("AH 4D", "3S 5H"))
    stamina, magic = outcome["state"]["stamina"], outcome["state"]["magic"]
    assert (stamina["hand"], stamina["discards"], magic["discards"]) == (
        cards("5H"),
        cards("3S 7C"),
        cards("4D"),
    )
    assert sorted(magic["deck"]) == sorted(cards("AH QD"))
    assert outcome["minutes"] == 20


@pytest.mark.parametrize(("pick", "limit"), [("INTELLIGENCE", 7), ("WISDOM", 4)])
def test_a_ritual_swaps_up_to_half_the_decks_attribute_rounded_up(pick, limit):
    before = dealt(intelligence=13, wisdom=8, magicAttribute=pick)["state"]

    def swap(count):
        stamina, magic = cards_of(before["stamina"]), cards_of(before["magic"])
        return {"toMagic": stamina[:count], "toStamina": magic[:count], **sitting()}

    assert result("ritual-swap", before, **swap(limit))["minutes"] == 10 * limit
    assert refusal("ritual-swap", before, **swap(limit + 1)) == "swap-limit"


def test_the_limit_follows_the_attribute_even_if_the_deck_came_out_short():
    before = dealt(endurance=15)["state"]
    swap = {"toMagic": before["stamina"]["deck"][:7], "toStamina": before["magic"]["deck"], **sitting()}
    assert result("ritual-swap", before, **swap)["minutes"] == 70


@pytest.mark.parametrize(
    ("swap", "rule"),
    [
        (ritual("KC 2H", "3S"), "one-for-one"),
        (ritual("QD", "3S"), "not-in-deck"),
        (ritual("KC", "AS"), "not-in-deck"),
        (ritual("KC KC", "3S QD"), "named-twice"),
        (ritual("KC 2H", "3S QD", minutes=19), "too-short"),
        (ritual(magicPlace=False), "no-magic-place"),
    ],
)
def test_a_ritual_is_refused(swap, rule):
    assert refusal("ritual-swap", state(), **swap) == rule
