"""What an action does to its target: damage, a save and conditions, read clause by clause.

Reading stops at the first clause that is unknown or that the model cannot say, since later ones may depend on
it. If what was read then lacks something, such as a condition's end, it starts again and stops sooner.
"""

from collections.abc import Sequence
from dataclasses import replace

from resolvers.jad.monsters.parsing.clauses import Clause, clauses_of
from resolvers.jad.monsters.parsing.parts import READERS, Outcome, Parts
from resolvers.jad.monsters.parsing.phrasebook import Meaning, Pattern, Phrasebook
from resolvers.jad.monsters.parsing.text import Passage
from schema.jad.actions import Action
from schema.jad.damage import SaveEffect
from schema.jad.terms import Condition, DamageType

# These speak of the save or the hold alone, so they count even after words that were not read.
_INDEPENDENT = (
    Meaning.HALF_ON_SUCCESS,
    Meaning.REPEATED_SAVE,
    Meaning.IMMUNE_AFTERWARDS,
    Meaning.IMMUNE_ON_SUCCESS,
    Meaning.HOLD_LIMIT,
)
_PREFACES = (Meaning.ON_FAILURE, Meaning.MEANWHILE, Meaning.UP_TO_SIZE)


def read_outcome(
    action: Action, passage: Passage, start: int, book: Phrasebook, usual_type: DamageType | None = None
) -> Outcome:
    """A copy of the action with what the passage says from `start`. Untyped damage is of the `usual_type`."""
    clauses = list(clauses_of(passage, start, book.clauses, book.joiner))
    stop = _first_unknown(clauses, passage, book)
    while True:
        parts = Parts(replace(action, damage=[], effects=[]), passage, book, usual_type)
        fault = _read(parts, clauses, stop)
        if fault is None:
            return parts.finish()
        stop = min(fault, stop - 1)


def _first_unknown(clauses: Sequence[Clause[Meaning]], passage: Passage, book: Phrasebook) -> int:
    """The place of the first unknown words, or of the clause before them if they narrow it."""
    for place, clause in enumerate(clauses):
        if clause.meaning is None:
            start = clause.span[0]
            follows_hit = place == 1 and clauses[0].meaning is Meaning.DAMAGE
            runs_on = clause.attached and not (follows_hit or book.addition.match(passage.folded, start))
            narrows = not clause.opens_sentence and (runs_on or book.qualifier.match(passage.folded, start))
            return max(place - 1, 0) if narrows else place
    return len(clauses)


def _read(parts: Parts, clauses: Sequence[Clause[Meaning]], stop: int) -> int | None:
    """Reads up to `stop`, and returns the place of a clause that must not be read, if there is one."""
    while 0 < stop < len(clauses) and clauses[stop - 1].meaning in _PREFACES:
        if not clauses[stop - 1].opens_sentence:
            break
        stop -= 1
    for place, clause in enumerate(clauses):
        parts.begin(place, clause)
        allowed = place < stop or (clause.meaning in _INDEPENDENT and clause.opens_sentence)
        if clause.meaning and allowed and READERS[clause.meaning](parts, clause):
            parts.places.setdefault(clause.meaning, place)
            parts.outcome.unread += clause.asides
        elif place < stop:
            return place
        else:
            parts.outcome.unread.append(clause.span)
    return _incomplete(parts)


def _incomplete(parts: Parts) -> int | None:
    """The place of a clause that was read, but lacks what it needs from the others."""
    action, save, lasting = parts.action, parts.action.save, parts.lasting
    has_end = parts.duration or (save and save.repeats)
    # Nobody sleeps through a wound, so unconsciousness that no damage ends has an end that was not read.
    sleeps_on = any(one.condition is Condition.UNCONSCIOUS and not one.ends_on_damage for one in lasting)
    if lasting and (sleeps_on or not has_end or _unread_has(parts, parts.book.ends_early)):
        return parts.first_lasting
    if parts.duration and not lasting:
        return parts.duration_place
    if action.drain and not parts.drain_ends:
        return parts.places[Meaning.DRAIN]
    if save:
        damage = parts.damage_on_failure
        misses_half = damage and save.on_success is SaveEffect.NONE and _unread_has(parts, parts.book.halves)
        if misses_half or not (damage or action.effects or action.drain):
            return parts.places[Meaning.SAVE]
    return None if action.effects else parts.places.get(Meaning.UP_TO_SIZE)


def _unread_has(parts: Parts, sign: Pattern) -> bool:
    return any(sign.search(parts.passage.folded, *span) for span in parts.outcome.unread)
