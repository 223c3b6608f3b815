"""Compares words as people type them."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f]")


def without_diacritics(text: str) -> str:
    """The text in lower case and without diacritics, whichever Unicode form it came in."""
    return _MARKS.sub("", unicodedata.normalize("NFD", text.casefold()))
