"""What a target must be, by words such as "one prone creature"."""

import re
from typing import NamedTuple

from resolvers.jad.monsters.parsing.phrasebook import Phrasebook
from resolvers.jad.monsters.parsing.text import Span, blanked
from schema.jad.actions import TargetRequirement


class Limit(NamedTuple):
    requires: TargetRequirement | None
    unread: list[Span]


def read_limit(folded: str, span: Span, book: Phrasebook) -> Limit | None:
    """The limit that these words set, in any order. None if they name a state that no requirement can say."""
    phrases, required = book.targets, TargetRequirement()
    words = folded[slice(*span)]
    if size := phrases.size.search(words):
        required.up_to_size = book.words.sizes[size["size"]]
    required.not_held = bool(phrases.not_held.search(words))
    rest = blanked(words, phrases.size, phrases.not_held)
    required.held = bool(phrases.held.search(rest))
    rest = blanked(rest, phrases.held)
    required.conditions = book.words.conditions.all_in(rest)
    # A requirement takes any one of its states, and cannot ask for two at once or for the lack of one.
    states = len(required.conditions) + required.held
    if states and (required.not_held or phrases.denial.search(rest)):
        return None
    if states > 1 and not phrases.either.search(rest):
        return None
    rest = blanked(rest, book.words.conditions.any, phrases.either, phrases.filler)
    unknown = [word.span() for word in re.finditer(r"\w+", rest)]
    unread = [(span[0] + unknown[0][0], span[0] + unknown[-1][1])] if unknown else []
    return Limit(None if required == TargetRequirement() else required, unread)
