"""What holds after any sequence of operations."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from service.core.registry import GAMES
from tests.cards.states import PACK, cards_of, dealt
from tests.client import api


def moves(state, random, day):
    """A likely request for each operation. Some are against the rules."""
    stamina, magic, count = state["stamina"], state["magic"], random.randint(1, 3)
    sitting = {"startsAt": day * 24 * 60, "magicPlace": True}

    def some(cards):
        return random.sample(cards or PACK, min(count, len(cards or PACK)))

    return {
        "storyteller-swap": {"returned": some(state["leftover"]), "removed": some(magic["deck"])},
        "draw": {"deck": random.choice(["STAMINA", "MAGIC"]), "count": count},
        "play": {"cards": some(stamina["hand"] + magic["hand"])},
        "damage": {"amount": random.randint(0, 12), "discardFirst": stamina["hand"][-1:]},
        "refresh-stamina": {"fight": random.choice([None, {"id": str(count), "quietRounds": 3}])},
        "sleep": {"minutes": 100 * count},
        "refresh-magic": {"meditation": random.choice([None, sitting])},
        "ritual-swap": {"toMagic": some(cards_of(stamina)), "toStamina": some(cards_of(magic)), **sitting},
    }


def assert_no_card_is_lost_or_doubled(state, first):
    everywhere = cards_of(state["stamina"]) + cards_of(state["magic"]) + state["leftover"] + state["removed"]
    assert sorted(everywhere) == sorted(PACK[: 52 + first["jokers"]])
    for deck in ("stamina", "magic"):
        assert len(cards_of(state[deck])) == len(first[deck]["deck"])


def assert_only_the_hand_is_shown(state, view):
    shown = json.dumps(view)
    assert {card for card in PACK if card in shown} == {*state["stamina"]["hand"], *state["magic"]["hand"]}


def test_no_sequence_loses_or_doubles_a_card_or_shows_one_that_is_face_down():
    operations = [entry.name for entry in GAMES["cards"].operations if entry.name not in ("deal", "view")]
    played = set()

    @settings(max_examples=40)
    @given(
        st.randoms(use_true_random=True),
        st.fixed_dictionaries(
            {
                "endurance": st.integers(1, 17),
                "intelligence": st.integers(1, 20),
                "wisdom": st.integers(1, 3),
                "enduranceBonus": st.integers(-2, 2),
                "jokers": st.integers(0, 2),
                "seed": st.integers(0, 999),
            }
        ),
        st.lists(st.sampled_from(operations), min_size=15, max_size=30),
    )
    def play(random, character, sequence):
        deal = dealt(**character, lives=5)
        state = first = deal["state"]
        assert_no_card_is_lost_or_doubled(state, first)
        assert_only_the_hand_is_shown(state, deal["view"])
        for turn, name in enumerate(sequence):
            request = {"state": state, "seed": turn, **moves(state, random, day=turn // 3)[name]}
            response = api.rest(f"cards/{name}", request)
            if response.status != 200:
                assert response.status == 409, response.json
                continue
            state = response.json["result"]["state"]
            assert_no_card_is_lost_or_doubled(state, first)
            assert_only_the_hand_is_shown(state, response.json["result"]["view"])
            assert 0 <= state["energy"] <= state["endurance"]
            played.add(name)

    play()
    assert played == set(operations)
