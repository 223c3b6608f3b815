"""Entries that refer to other actions: a multiattack, and a legendary action that repeats an attack."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise

from resolvers.jad.monsters.parsing.block import Entry, ListedAttack
from resolvers.jad.monsters.parsing.draft import Draft, blank_action
from resolvers.jad.monsters.parsing.routines import (
    Part,
    Routine,
    UnclearRoutine,
    ids_of_kind,
    names_unread_entry,
    routines_in,
)
from resolvers.jad.monsters.parsing.text import Passage, Span
from schema.jad.actions import MAX_ATTACKS, MultiattackPart
from schema.jad.effects import Until

_MAX_LENGTH = 400
_MAX_SENTENCES = 4
_MAX_PARTS = 10


def read_multiattack(entry: Entry, draft: Draft) -> list[Span] | None:
    """Adds an action for each alternative. The format's own list serves where the words are unclear."""
    if entry.usage:
        return None
    passage = entry.passage
    routines, partly_read, unread = _leading_routines(passage, draft)
    if unread and entry.listed_attacks and not draft.book.qualifier.search(passage.folded):
        routines = [[_listed_part(one, draft) for one in listed] for listed in entry.listed_attacks]
        unread = [] if all(part.ids for routine in routines for part in routine) else [passage.whole]
    routines = routines or _attack_per_head(passage, draft)
    usable = dict.fromkeys(tuple(part for part in one if part.ids and part.times > 0) for one in routines)
    several = [routine for routine in usable if sum(part.times for part in routine) > 1]
    if any(len(one) > _MAX_PARTS or sum(part.times for part in one) > MAX_ATTACKS for one in several):
        return None
    for routine in several:
        parts = [MultiattackPart(action_ids=list(dict.fromkeys(ids)), count=times) for times, ids in routine]
        draft.add(entry, replace(blank_action(entry), multiattack=parts))
    return partly_read + unread if several else None


def _leading_routines(passage: Passage, draft: Draft) -> tuple[list[Routine], list[Span], list[Span]]:
    """What as many of the first sentences as possible say, those read only in part, and those left."""
    options = (match.end() for match in draft.book.further_option.finditer(passage.folded, 0, _MAX_LENGTH))
    starts = sorted({*options, *(start for start, _ in passage.sentences)})
    spans = list(pairwise([*starts, len(passage.text)]))
    sentences = [passage.folded[start:end] for start, end in spans[:_MAX_SENTENCES] if end <= _MAX_LENGTH]
    for count in range(len(sentences), 0, -1):
        with suppress(UnclearRoutine):
            routines = routines_in(sentences[:count], draft)
            partly = [spans[place] for place in range(count) if names_unread_entry(sentences[place], draft)]
            return routines, partly, spans[count:]
    return [], [], spans


def _listed_part(listed: ListedAttack, draft: Draft) -> Part:
    return Part(listed.times, ids_of_kind(draft.actions_named(listed.name), {listed.ranged}))


def _attack_per_head(passage: Passage, draft: Draft) -> list[Routine]:
    """For the heads that the creature starts with. That it may lose or grow some stays unread."""
    if attack := draft.book.attack_per_head.search(passage.folded):
        for entry in draft.block.entries:
            if heads := draft.book.heads.search(entry.passage.folded):
                count = draft.book.words.count_in(heads.groupdict())
                return [[_listed_part(ListedAttack(attack["attack"], count, ranged=False), draft)]]
    return []


def read_reference(entry: Entry, draft: Draft) -> list[Span] | None:
    """Copies each action that an entry offers one use of, at that entry's cost."""
    routines, partly_read, unread = _leading_routines(entry.passage, draft)
    if any(len(routine) > 1 or routine[0].times > 1 for routine in routines):
        return None
    ids, blank = {one for routine in routines for one in routine[0].ids}, blank_action(entry)
    # An action can spend only one resource.
    actions = [one for one in draft.actions_of(draft.block.entries) if one.id in ids and not one.resource_id]
    for action in actions:
        name = entry.name if len(actions) == 1 else f"{entry.name}: {action.name}"
        copy = replace(deepcopy(action), name=name, cost=blank.cost, trigger=blank.trigger)
        for effect in copy.effects:
            # Outside the creature's own turn, the first end of a turn to come is that of its next.
            if copy.trigger and effect.until is Until.SOURCE_TURN_END:
                effect.turns = 1
        draft.add(entry, copy)
    if not actions:
        return None
    return partly_read + unread if len(actions) == len(ids) else [entry.passage.whole]
