"""Reads the `Accept` family of headers."""

import re
from functools import lru_cache

from schema.engine.envelope import Language

# Real headers are far shorter, and the cache keeps what it is given.
_MAX_LENGTH = 256
_WEIGHT = re.compile(r";\s*q\s*=\s*([01](?:\.[0-9]{0,3})?)")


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
