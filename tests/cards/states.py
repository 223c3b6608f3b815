"""States laid out by hand, and short names for cards: `KH` is the king of hearts, `TC` the ten of clubs."""

from tests.client import api
from tests.promises import assert_state_is_accepted_back

RANKS = [
    "TWO",
    "THREE",
    "FOUR",
    "FIVE",
    "SIX",
    "SEVEN",
    "EIGHT",
    "NINE",
    "TEN",
    "JACK",
    "QUEEN",
    "KING",
    "ACE",
]
NAMES = {
    f"{letter}{suit[0]}": f"{rank}_OF_{suit}"
    for suit in ("CLUBS", "DIAMONDS", "HEARTS", "SPADES")
    for letter, rank in zip("23456789TJQKA", RANKS, strict=True)
} | {"BJ": "BLACK_JOKER", "RJ": "RED_JOKER"}
PACK = list(NAMES.values())


def cards(text):
    return [NAMES[short] for short in text.split()]


def piles(text):
    """`deck / hand / discards`."""
    return dict(zip(("deck", "hand", "discards"), map(cards, [*text.split("/"), "", ""]), strict=False))


def cards_of(piles):
    return piles["deck"] + piles["hand"] + piles["discards"]


def state(stamina="2H 9S KC / 4D AH 7C", magic="3S QD 5H", jokers=0, **more):
    """Its attributes follow from the cards, its energy is full, and the rest of the pack is left over."""
    stamina, magic = piles(stamina), piles(magic)
    dealt = cards_of(stamina) + cards_of(magic)
    return {
        "endurance": len(cards_of(stamina)) // 3,
        "energy": len(cards_of(stamina)) // 3,
        "magicScore": len(cards_of(magic)),
        "jokers": jokers,
        "stamina": stamina,
        "magic": magic,
        "leftover": [card for card in PACK[: 52 + jokers] if card not in dealt],
        **more,
    }


def dealt(**request):
    return api.result(
        "cards/deal", {"endurance": 10, "intelligence": 13, "wisdom": 9, "seed": "drak", **request}
    )


def result(operation, state, **request):
    outcome = api.result(f"cards/{operation}", {"state": state, "seed": "drak", **request})
    assert_state_is_accepted_back(f"cards/{operation}", outcome)
    return outcome


def refusal(operation, state, **request):
    """The rule that refuses, once both languages have been seen to word it."""
    request = {"state": state, **request}
    rule = api.refusal(f"cards/{operation}", request)
    assert api.refusal(f"cards/{operation}", {**request, "lang": "CS"}) == rule
    return rule.removeprefix("cards.")
