"""Reads the `Accept` family of headers, and `Prefer`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from schema.engine.envelope import Language

# Real headers are far shorter, and the cache keeps what it is given.
_MAX_LENGTH = 256
_WEIGHT = re.compile(r";\s*q\s*=\s*([01](?:\.[0-9]{0,3})?)")
_QUOTED_TEXT = re.compile(rb'"((?:[^"\\]|\\.)*)"?')


def preferences(header: bytes) -> tuple[str, ...]:
    """What the client accepts, the most wanted first."""
    return _preferences(header[:_MAX_LENGTH])


@lru_cache(maxsize=256)
def _preferences(header: bytes) -> tuple[str, ...]:
    weighted = [
        (float(weight[1]) if (weight := _WEIGHT.search(item)) else 1.0, item.partition(";")[0].strip())
        for item in header.decode("latin-1").lower().split(",")
    ]
    return tuple(name for weight, name in sorted(weighted, key=lambda pair: -pair[0]) if weight and name)


def accepted_language(header: bytes) -> Language:
    for tag in preferences(header):
        if language := Language.__members__.get(tag.partition("-")[0].upper()):
            return language
    return Language.EN


def prefers_compact(headers: Iterable[tuple[bytes, bytes]]) -> bool:
    """Whether the `Prefer` headers ask for `compact`, which takes no value.

    By RFC 7240 several headers make one list, letter case and parameters do not matter, an empty value is
    no value, and only the first mention of a preference counts.
    """
    listed = b",".join(value for name, value in headers if name == b"prefer")
    unquoted = _QUOTED_TEXT.sub(lambda quoted: b"text" if quoted[1] else b"", listed)
    for preference in unquoted.lower().split(b","):
        name, _, value = preference.partition(b";")[0].partition(b"=")
        if name.strip() == b"compact":
            return not value.strip()
    return False
