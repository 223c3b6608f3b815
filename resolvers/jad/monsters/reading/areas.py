"""Whom an action with a save reaches, by the words before that save."""

from math import ceil

from resolvers.jad.monsters.reading.clauses import asides_of, groups_of
from resolvers.jad.monsters.reading.phrasebook import AreaPhrases, Match, Phrasebook, Shape
from resolvers.jad.monsters.reading.text import Passage, Span
from schema.jad.actions import Action, Area
from schema.jad.terms import MAX_CREATURES

SAHY_PER_TARGET = {Shape.CONE: 2, Shape.LINE: 6, Shape.CUBE: 1, Shape.RADIUS: 1, Shape.OWN_SPACE: 1}
"""With no map, an area is taken to catch one foe for so much of its size, rounded up."""


def aim(action: Action, passage: Passage, save: Match, book: Phrasebook) -> list[Span] | None:
    """Sets an action's area or targets and its range, and returns what is unread; None if unclear."""
    phrases, words, end = book.areas, book.words, save.end()
    text, unread = _without_descriptions(passage.folded[:end], phrases)
    if phrases.precondition.search(text, 0, save.start()):
        return None
    sentence = passage.sentence_at(save.start())[0]
    distances = {match.start(): words.sahy(match["size"]) for match in phrases.distance.finditer(text)}
    shapes = ((shape, match) for shape, pattern in phrases.shapes if (match := pattern.search(text)))
    shape, size = None, 0
    if found := next(shapes, None):
        shape, size = found[0], words.sahy(groups_of(found[1]).get("size", str(words.units_per_sah)))
    elif phrases.everyone.search(text, sentence):
        radius_at = next((place for place in distances if place >= sentence), None)
        if radius_at is None:
            return None
        shape, size = Shape.RADIUS, distances.pop(radius_at)
    elif bolts := phrases.bolts.search(text):
        action.count = action.max_targets = words.number(bolts["count"])
    elif not phrases.one_target.search(text):
        return None
    if shape:
        action.area = Area(expected_targets=min(max(ceil(size / SAHY_PER_TARGET[shape]), 1), MAX_CREATURES))
    action.range = size + max(distances.values(), default=0) or None
    action.magical = bool(phrases.magical.search(passage.folded, 0, end))
    earlier = [
        (start, min(stop, save.start())) for start, stop in passage.sentences() if start < save.start()
    ]
    return unread + [span for span in earlier if _says_more(text, span, span[0] == sentence, phrases)]


def _without_descriptions(text: str, phrases: AreaPhrases) -> tuple[str, list[Span]]:
    """The text with blanks for the words that need no rule, and the asides among those."""
    asides = [span for match in phrases.description.finditer(text) for span in asides_of(match)]
    return phrases.description.sub(lambda match: " " * len(match[0]), text), asides


def _says_more(text: str, span: Span, has_save: bool, phrases: AreaPhrases) -> bool:
    """Whether a sentence does anything but aim the action."""
    aiming = [phrases.distance, phrases.bolts, *(pattern for _, pattern in phrases.shapes)]
    aims = has_save or any(pattern.search(text, *span) for pattern in aiming)
    return bool(phrases.side_effect.search(text, *span) or (not aims and text[slice(*span)].strip(" .")))
