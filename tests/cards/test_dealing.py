"""Making the decks, and what a state must hold."""

from hashlib import sha256
from itertools import count
from struct import unpack

import pytest

from tests.cards.states import PACK, cards, dealt, refusal, result, state
from tests.client import api


def published_shuffle(items, seed):
    """The shuffle as a client would write it from the docs."""
    blocks = (sha256(seed.encode() + block.to_bytes(4, "big")).digest() for block in count())
    words = (word for block in blocks for word in unpack(">8I", block))
    items = list(items)
    for i in range(len(items) - 1, 0, -1):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        items[i], items[j] = items[j], items[i]
    return items


@pytest.mark.parametrize(("seed", "jokers"), [("drak", 0), ("hýření", 1), ("42", 2)])
def test_the_deal_is_the_published_shuffle_of_the_pack_cut_in_three(seed, jokers):
    assert published_shuffle("ABCDE", "drak") == list("BEACD")
    pack, new = published_shuffle(PACK[: 52 + jokers], seed), dealt(seed=seed, jokers=jokers)["state"]
    assert (new["stamina"]["deck"], new["magic"]["deck"], new["leftover"]) == (
        pack[:30],
        pack[30:43],
        pack[43:],
    )


def test_a_refresh_is_the_published_shuffle_of_the_decks_cards_in_the_packs_order():
    deck = result("refresh-stamina", state("KC / 2H 4D / 9S AH 7C"))["state"]["stamina"]["deck"]
    assert deck == published_shuffle(cards("7C KC 4D 2H AH 9S"), "drak")


def test_what_the_page_leaves_out_passes_from_the_deal_into_the_state():
    given = {
        "id": "ela",
        "enduranceBonus": -1,
        "lives": 7,
        "scars": 2,
        "values": [{"rank": "ACE", "value": 1}],
    }
    assert given.items() <= dealt(**given)["state"].items()


def test_the_suggestion_trades_the_highest_leftovers_for_lower_magic_cards():
    before = state(magic="AC 3S AD QD")
    answer = result("storyteller-swap", before)
    assert answer["suggestion"] == {"returned": cards("AS KD"), "removed": cards("3S QD")}
    assert answer["state"]["magic"] == before["magic"]

    after = result("storyteller-swap", before, **answer["suggestion"])
    assert sorted(after["state"]["magic"]["deck"]) == sorted(cards("AC AD AS KD"))
    assert after["state"]["removed"] == cards("3S QD")
    assert after["suggestion"] == {"returned": [], "removed": []}


def test_the_suggestion_follows_the_tables_values_and_puts_an_unvalued_joker_first():
    before = state(magic="AC KD", jokers=1, values=[{"rank": "ACE", "value": 1}])
    assert result("storyteller-swap", before)["suggestion"] == {
        "returned": cards("BJ"),
        "removed": cards("AC"),
    }


def test_the_player_may_give_up_the_very_card_that_was_returned():
    after = result("storyteller-swap", state(), returned=cards("AS"), removed=cards("AS"))["state"]
    assert (sorted(after["magic"]["deck"]), after["removed"]) == (sorted(cards("3S QD 5H")), cards("AS"))


def test_a_removed_card_is_gone_for_good():
    after = result("storyteller-swap", state(), returned=cards("AS"), removed=cards("3S"))["state"]
    assert refusal("storyteller-swap", after, returned=cards("3S"), removed=cards("5H")) == "not-leftover"


@pytest.mark.parametrize(
    ("magic", "returned", "removed", "rule"),
    [
        ("3S QD 5H", "AS AD", "3S", "one-for-one"),
        ("3S QD 5H", "KC", "3S", "not-leftover"),
        ("3S QD 5H", "AS", "2H", "not-in-deck"),
        ("3S QD 5H", "AS AS", "3S 5H", "named-twice"),
        ("3S QD / 5H", "AS", "3S", "magic-in-use"),
    ],
)
def test_the_storytellers_swap_is_refused(magic, returned, removed, rule):
    swap = {"returned": cards(returned), "removed": cards(removed)}
    assert refusal("storyteller-swap", state(magic=magic), **swap) == rule


@pytest.mark.parametrize(
    ("change", "rule", "named"),
    [
        ({"leftover": state()["leftover"][1:]}, "lost-card", "two of clubs"),
        ({"removed": cards("KC")}, "doubled-card", "king of clubs"),
        ({"removed": cards("RJ")}, "foreign-card", "red joker"),
        ({"jokers": 1}, "lost-card", "black joker"),
        ({"endurance": 3}, "wrong-size", "stamina deck must have 9 cards"),
        ({"magicScore": 2}, "wrong-size", "magic deck must have 2 cards"),
        ({"energy": 3}, "too-much-energy", "2"),
    ],
)
def test_a_broken_state_is_refused_with_its_cause(change, rule, named):
    assert refusal("draw", state() | change) == rule
    assert named in api.rest("cards/draw", {"state": state() | change}).json["detail"]


def test_a_helper_card_from_the_second_pack_cannot_be_shuffled_in():
    mixed = state()
    mixed["stamina"]["discards"] += cards("AS")
    assert refusal("refresh-stamina", mixed) == "doubled-card"
