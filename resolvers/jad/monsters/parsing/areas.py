"""Whom an action with a save reaches, by the words before that save."""

from math import ceil

from resolvers.jad.monsters.parsing.phrasebook import AreaPhrases, Match, Phrasebook, Shape
from resolvers.jad.monsters.parsing.targets import read_limit
from resolvers.jad.monsters.parsing.text import Passage, Span, asides_of, blanked, groups_of
from schema.jad.actions import Action, Area, Trigger
from schema.jad.terms import MAX_CREATURES

SAHY_PER_TARGET = {Shape.CONE: 2, Shape.LINE: 6, Shape.CUBE: 1, Shape.RADIUS: 1, Shape.OWN_SPACE: 1}
"""With no map, an area is taken to catch one foe for so much of its size, rounded up."""


def aim(action: Action, passage: Passage, save: Match, book: Phrasebook) -> list[Span] | None:
    """Sets an action's area or targets and its range, and returns what is unread; None if unclear."""
    phrases, text = book.areas, passage.folded[: save.end()]
    unread = [span for match in phrases.description.finditer(text) for span in asides_of(match)]
    cues = [cue for trigger, cue in phrases.triggers if trigger is action.trigger]
    text = blanked(text, phrases.description, *cues)
    if state := phrases.state.search(text):
        if not (limit := read_limit(text, state.span(), book)):
            return None
        action.requires, unread = limit.requires, unread + limit.unread
        text = text[: state.start()] + " " * len(state[0]) + text[state.end() :]
    sentence = passage.sentence_at(save.start())[0]
    if phrases.precondition.search(text, 0, save.start()) or not _set_reach(action, text, sentence, book):
        return None
    action.magical = bool(phrases.magical.search(passage.folded, 0, save.end()))
    earlier = [(start, min(stop, save.start())) for start, stop in passage.sentences if start < save.start()]
    aiming = {sentence, passage.sentence_at(state.start())[0] if state else sentence}
    return unread + [span for span in earlier if _says_more(text, span, span[0] in aiming, phrases)]


def _set_reach(action: Action, text: str, sentence: int, book: Phrasebook) -> bool:
    """Says whether the words name any targets. `sentence` is where that of the save starts."""
    phrases, words = book.areas, book.words
    distances = {match.start(): words.sahy(match["size"]) for match in phrases.distance.finditer(text)}
    if action.trigger is Trigger.OTHER_TURN_START:
        action.range = max(distances.values(), default=None)
        return bool(distances)
    shapes = ((shape, match) for shape, pattern in phrases.shapes if (match := pattern.search(text)))
    shape, size = None, 0
    if found := next(shapes, None):
        shape, size = found[0], words.sahy(groups_of(found[1]).get("size", str(words.units_per_sah)))
    elif action.trigger is Trigger.DIES or phrases.everyone.search(text, sentence):
        radius_at = next((place for place in distances if place >= sentence), None)
        if radius_at is None:
            return False
        shape, size = Shape.RADIUS, distances.pop(radius_at)
    elif bolts := phrases.bolts.search(text):
        action.count = action.max_targets = words.number(bolts["count"])
    elif not (action.requires or phrases.one_target.search(text)):
        return False
    if shape:
        action.area = Area(expected_targets=min(max(ceil(size / SAHY_PER_TARGET[shape]), 1), MAX_CREATURES))
    action.range = size + max(distances.values(), default=0) or None
    return True


def _says_more(text: str, span: Span, names_target: bool, phrases: AreaPhrases) -> bool:
    """Whether a sentence does anything but aim the action."""
    aiming = [phrases.distance, phrases.bolts, *(pattern for _, pattern in phrases.shapes)]
    aims = names_target or any(pattern.search(text, *span) for pattern in aiming)
    return bool(phrases.side_effect.search(text, *span) or (not aims and text[slice(*span)].strip(" .")))
