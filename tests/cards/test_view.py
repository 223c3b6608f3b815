import pytest

from tests.cards.states import PACK, cards, state
from tests.client import api


def test_the_whole_answer_names_no_card_outside_the_hand():
    held = state(stamina="2H 9S / 4D AH / KC 7C", magic="3S / QD / 5H")
    response = api.rest("cards/view", {"state": held})
    assert {card for card in PACK if card.encode() in response.body} == set(cards("4D AH QD"))
    assert response.json["steps"][0]["text"].lower().count(" of ") == 3
    assert response.json["rolls"] == []


@pytest.mark.parametrize("operation", ["draw", "refresh-stamina"])
def test_it_is_the_view_that_other_operations_give(operation):
    after = api.result(f"cards/{operation}", {"state": state(), "seed": "drak"})
    assert api.result("cards/view", {"state": after["state"]}) == {"view": after["view"]}
