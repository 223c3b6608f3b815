"""Finds a term by what a person typed: its code, or its Czech name."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from schema.engine.envelope import Language
from schema.notation.words import without_diacritics
from schema.records import Term
from service.core.catalogues import CATALOGUES
from service.core.errors import nearest

# Longer than any name, so that a long text costs nothing to refuse.
_MAX_LENGTH = 200
_SEPARATORS = re.compile(r"[\s_,.\-‐‑–—−\ufeff\u200b]+")
# Participles, which have a long and a short form (otrávený, otráven, získána), and hard adjectives (sečný).
_ADJECTIVE = re.compile(r"(?P<participle>.{2,}(?:[aá]n|[eě]n|ut))[aoýáé]?|(?P<hard>.{2,})[ýáé]")
_HARD_ENDINGS = ("y", "a", "e")
_SHORT_ENDINGS = ("", "o", *_HARD_ENDINGS)
_WITH_REGION = re.compile(r"([a-z]{2}) (?:[a-z]{2}|[0-9]{3})")


def terms_named(kind: type[Term], text: str) -> list[Term]:
    """The values that the text can mean. A code wins over a name, and a name over another's other gender."""
    if len(text.strip()) > _MAX_LENGTH:
        return []
    typed = _folded(text)
    if kind is Language and (tag := _WITH_REGION.fullmatch(typed)):
        typed = tag[1]
    if (code := typed.replace(" ", "_").upper()) in kind.__members__:
        return [kind[code]]
    by_name, by_gender = _czech_names(kind)
    return by_name.get(typed) or by_gender.get(typed, [])


def nearest_term(kind: type[Term], text: str) -> str | None:
    """The code that the text most likely meant, with its Czech name if it was that which was near."""
    czech = CATALOGUES[Language.CS]
    hints = {_folded(czech.name(term)): f"{term} ({czech.name(term)})" for term in kind}
    hints |= {_folded(term): str(term) for term in kind}
    found = nearest(_folded(text[:_MAX_LENGTH]), hints)
    return None if found is None else hints[found]


def _folded(text: str) -> str:
    return _SEPARATORS.sub(" ", without_diacritics(text)).strip()


@cache
def _czech_names(kind: type[Term]) -> tuple[dict[str, list[Term]], dict[str, list[Term]]]:
    """The values by their names, and by those names in every gender."""
    by_name: dict[str, list[Term]] = {}
    by_gender: dict[str, list[Term]] = {}
    for term in kind:
        name = CATALOGUES[Language.CS].name(term)
        by_name.setdefault(_folded(name), []).append(term)
        for words in product(*map(_genders, _SEPARATORS.split(name.lower()))):
            by_gender.setdefault(" ".join(words).strip(), []).append(term)
    return by_name, by_gender


def _genders(word: str) -> Iterator[str]:
    """A word that is no adjective has one form. A noun that looks like one only gains harmless forms."""
    if match := _ADJECTIVE.fullmatch(word):
        stem = without_diacritics(match["participle"] or match["hard"])
        yield from (stem + ending for ending in (_HARD_ENDINGS if match["hard"] else _SHORT_ENDINGS))
    else:
        yield without_diacritics(word)
