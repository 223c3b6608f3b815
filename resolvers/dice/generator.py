"""Dice from a seed. Clients check rolls against this algorithm, so it never changes."""

from hashlib import sha256
from struct import Struct

_WORDS = Struct(">8I")
_WORD_COUNT = 2**32


class Generator:
    def __init__(self, seed: str) -> None:
        self._seed = seed.encode()
        self._block = 0
        self._words: list[int] = []

    def face(self, sides: int) -> int:
        # The topmost words would favour the low faces.
        fair = _WORD_COUNT - _WORD_COUNT % sides
        while True:
            if not self._words:
                digest = sha256(self._seed + self._block.to_bytes(4, "big")).digest()
                self._words = list(reversed(_WORDS.unpack(digest)))
                self._block += 1
            word = self._words.pop()
            if word < fair:
                return word % sides + 1
