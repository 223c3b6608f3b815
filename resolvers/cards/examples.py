"""The state that the operations' examples start from."""

from typing import Any

from schema.cards.pack import pack

_STAMINA = ["KING_OF_HEARTS", "FOUR_OF_CLUBS", "NINE_OF_SPADES", "TWO_OF_HEARTS"]
_HAND = ["ACE_OF_CLUBS", "SIX_OF_DIAMONDS"]
_MAGIC = ["THREE_OF_SPADES", "QUEEN_OF_DIAMONDS", "FIVE_OF_HEARTS"]

STATE: dict[str, Any] = {
    "endurance": 2,
    "enduranceBonus": 0,
    "magicScore": 3,
    "stamina": {"deck": _STAMINA, "hand": _HAND},
    "magic": {"deck": _MAGIC},
    "leftover": [card.value for card in pack(jokers=0) if card not in _STAMINA + _HAND + _MAGIC],
    "energy": 1,
    "lives": 10,
}
