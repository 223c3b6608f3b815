"""Dice from a seed. Clients check rolls against this algorithm, so it never changes."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from struct import Struct

_WORDS = Struct(">8I")
_WORD_COUNT = 2**32


class Generator:
    """Turns a seed into an endless sequence of fair faces."""

    def __init__(self, seed: str) -> None:
        self._words = _words(seed.encode())

    def face(self, sides: int) -> int:
        # The topmost words would favor the low faces.
        fair = _WORD_COUNT - _WORD_COUNT % sides
        while (word := next(self._words)) >= fair:
            pass
        return word % sides + 1


def _words(seed: bytes) -> Iterator[int]:
    """The 32-bit words of the SHA-256 hashes of the seed with a counter."""
    for block in count():
        yield from _WORDS.unpack(sha256(seed + block.to_bytes(4, "big")).digest())
