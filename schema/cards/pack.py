"""The poker pack that both decks are made from."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.records import Term, record

PACK_SIZE = 52
MAX_JOKERS = 2


class Rank(Term):
    """What a card is, whatever its suit."""

    TWO = auto()
    THREE = auto()
    FOUR = auto()
    FIVE = auto()
    SIX = auto()
    SEVEN = auto()
    EIGHT = auto()
    NINE = auto()
    TEN = auto()
    JACK = auto()
    QUEEN = auto()
    KING = auto()
    ACE = auto()
    JOKER = auto()


class Card(Term):
    """A card. Every shuffle of a whole deck starts from this order, so it never changes."""

    TWO_OF_CLUBS = auto()
    THREE_OF_CLUBS = auto()
    FOUR_OF_CLUBS = auto()
    FIVE_OF_CLUBS = auto()
    SIX_OF_CLUBS = auto()
    SEVEN_OF_CLUBS = auto()
    EIGHT_OF_CLUBS = auto()
    NINE_OF_CLUBS = auto()
    TEN_OF_CLUBS = auto()
    JACK_OF_CLUBS = auto()
    QUEEN_OF_CLUBS = auto()
    KING_OF_CLUBS = auto()
    ACE_OF_CLUBS = auto()
    TWO_OF_DIAMONDS = auto()
    THREE_OF_DIAMONDS = auto()
    FOUR_OF_DIAMONDS = auto()
    FIVE_OF_DIAMONDS = auto()
    SIX_OF_DIAMONDS = auto()
    SEVEN_OF_DIAMONDS = auto()
    EIGHT_OF_DIAMONDS = auto()
    NINE_OF_DIAMONDS = auto()
    TEN_OF_DIAMONDS = auto()
    JACK_OF_DIAMONDS = auto()
    QUEEN_OF_DIAMONDS = auto()
    KING_OF_DIAMONDS = auto()
    ACE_OF_DIAMONDS = auto()
    TWO_OF_HEARTS = auto()
    THREE_OF_HEARTS = auto()
    FOUR_OF_HEARTS = auto()
    FIVE_OF_HEARTS = auto()
    SIX_OF_HEARTS = auto()
    SEVEN_OF_HEARTS = auto()
    EIGHT_OF_HEARTS = auto()
    NINE_OF_HEARTS = auto()
    TEN_OF_HEARTS = auto()
    JACK_OF_HEARTS = auto()
    QUEEN_OF_HEARTS = auto()
    KING_OF_HEARTS = auto()
    ACE_OF_HEARTS = auto()
    TWO_OF_SPADES = auto()
    THREE_OF_SPADES = auto()
    FOUR_OF_SPADES = auto()
    FIVE_OF_SPADES = auto()
    SIX_OF_SPADES = auto()
    SEVEN_OF_SPADES = auto()
    EIGHT_OF_SPADES = auto()
    NINE_OF_SPADES = auto()
    TEN_OF_SPADES = auto()
    JACK_OF_SPADES = auto()
    QUEEN_OF_SPADES = auto()
    KING_OF_SPADES = auto()
    ACE_OF_SPADES = auto()
    BLACK_JOKER = auto()
    RED_JOKER = auto()

    @property
    def rank(self) -> Rank:
        return Rank.JOKER if self.endswith("JOKER") else Rank(self.partition("_")[0])


@record
class RankValue:
    """What the cards of one rank are worth at this table."""

    rank: Rank
    """The rank."""
    value: Annotated[int, Field(ge=-1_000, le=1_000)]
    """Its value."""


Cards = Annotated[list[Card], Field(max_length=PACK_SIZE + MAX_JOKERS)]
Jokers = Annotated[int, Field(ge=0, le=MAX_JOKERS)]
RankValues = Annotated[list[RankValue], Field(max_length=len(Rank))]

_CARDS = list(Card)


def pack(jokers: int) -> list[Card]:
    return _CARDS[: PACK_SIZE + jokers]
