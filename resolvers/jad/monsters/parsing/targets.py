"""Whom an action may be aimed at: a limit such as "one prone creature", or the area of a save."""

import re
from math import ceil
from typing import NamedTuple

from resolvers.jad.monsters.parsing.phrasebook import AreaPhrases, Match, Phrasebook, Shape
from resolvers.jad.monsters.parsing.text import Passage, Span, asides_of, blanked, groups_of
from schema.jad.actions import Action, Area, TargetRequirement, Trigger
from schema.jad.terms import MAX_CREATURES

SAHY_PER_TARGET = {Shape.CONE: 2, Shape.LINE: 6, Shape.CUBE: 1, Shape.RADIUS: 1, Shape.OWN_SPACE: 1}
"""With no map, an area is taken to catch one foe for so much of its size, rounded up."""


class Limit(NamedTuple):
    """What a target must be, and the words about it that were not read."""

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


def read_targets(action: Action, passage: Passage, save: Match, book: Phrasebook) -> list[Span] | None:
    """Sets an action's area or targets and its range, by the words before its save.

    Returns what is unread of them, or None if they are unclear.
    """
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
    earlier = [(start, min(end, save.start())) for start, end in passage.sentences if start < save.start()]
    aiming = {sentence, passage.sentence_at(state.start())[0] if state else sentence}
    return unread + [span for span in earlier if _says_more(text, span, span[0] in aiming, phrases)]


def _set_reach(action: Action, text: str, sentence: int, book: Phrasebook) -> bool:
    """Sets the area and range, if any targets are named. The save's sentence starts at `sentence`."""
    phrases, words = book.areas, book.words
    distances = {match.start(): words.sahy(match["size"]) for match in phrases.distance.finditer(text)}
    if action.trigger is Trigger.OTHER_TURN_START:
        action.range = max(distances.values(), default=None)
        return bool(distances)
    shapes = ((shape, match) for shape, pattern in phrases.shapes if (match := pattern.search(text)))
    shape, size = None, 0
    if found := next(shapes, None):
        shape, match = found
        size = words.sahy(match["size"]) if "size" in groups_of(match) else 1
    elif action.trigger is Trigger.DIES or phrases.everyone.search(text, sentence):
        radius_at = next((place for place in distances if place >= sentence), None)
        if radius_at is None:
            return False
        shape, size = Shape.RADIUS, distances.pop(radius_at)
    elif bolts := phrases.bolts.search(text):
        action.count = action.max_targets = words.count_in(groups_of(bolts))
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
