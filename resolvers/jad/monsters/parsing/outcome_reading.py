"""Reads what an action does to its target clause by clause, as far as that is safe.

Reading stops at the first clause that is unknown or that the model cannot say, since later ones may depend on
it. If what was read then lacks something, such as a condition's end, it starts again and stops sooner.
"""

from collections.abc import Sequence
from dataclasses import replace

from resolvers.jad.monsters.parsing.clauses import Clause, clauses_of
from resolvers.jad.monsters.parsing.outcome import Outcome
from resolvers.jad.monsters.parsing.phrasebook import Pattern, Phrasebook
from resolvers.jad.monsters.parsing.text import Passage
from schema.jad.actions import Action
from schema.jad.damage import SaveEffect
from schema.jad.terms import Condition, DamageType

# These speak of the save or the hold alone, so they count even after words that were not read.
_INDEPENDENT = (
    Outcome.half_on_success,
    Outcome.repeated_save,
    Outcome.immune_afterwards,
    Outcome.immune_on_success,
    Outcome.hold_limit,
)
# These only lead up to what follows them in their sentence.
_PREFACES = (Outcome.on_failure, Outcome.while_it_lasts, Outcome.up_to_size)


def read_outcome(
    action: Action, passage: Passage, start: int, book: Phrasebook, usual_type: DamageType | None = None
) -> Outcome:
    """A copy of the action with what the passage says from `start`. Untyped damage is of the `usual_type`."""
    clauses = list(clauses_of(passage, start, book.clauses, book.joiner))
    stop = _first_unknown(clauses, passage, book)
    while True:
        outcome = Outcome(replace(action, damage=[], effects=[]), passage, book, usual_type)
        fault = _read(outcome, clauses, stop)
        if fault is None:
            outcome.finish()
            return outcome
        stop = min(fault, stop - 1)


def _first_unknown(clauses: Sequence[Clause], passage: Passage, book: Phrasebook) -> int:
    """The place of the first unknown words, or of the clause before them if they narrow it."""
    for place, clause in enumerate(clauses):
        if clause.reader is None:
            start = clause.span[0]
            follows_hit = place == 1 and clauses[0].reader is Outcome.damage
            runs_on = clause.attached and not (follows_hit or book.addition.match(passage.folded, start))
            narrows = not clause.opens_sentence and (runs_on or book.qualifier.match(passage.folded, start))
            return max(place - 1, 0) if narrows else place
    return len(clauses)


def _read(outcome: Outcome, clauses: Sequence[Clause], stop: int) -> int | None:
    """Reads up to `stop`, and returns the place of a clause that must not be read, if there is one."""
    while 0 < stop < len(clauses) and clauses[stop - 1].reader in _PREFACES:
        if not clauses[stop - 1].opens_sentence:
            break
        stop -= 1
    for place, clause in enumerate(clauses):
        outcome.begin(place, clause)
        allowed = place < stop or (clause.reader in _INDEPENDENT and clause.opens_sentence)
        if clause.reader and allowed and clause.reader(outcome, clause):
            outcome.places.setdefault(clause.reader, place)
            outcome.unread += clause.asides
        elif place < stop:
            return place
        else:
            outcome.unread.append(clause.span)
    return _incomplete(outcome)


def _incomplete(outcome: Outcome) -> int | None:
    """The place of a clause that was read, but lacks what it needs from the others."""
    action, save, lasting = outcome.action, outcome.action.save, outcome.lasting
    has_end = outcome.duration or (save and save.repeats)
    # Nobody sleeps through a wound, so unconsciousness that no damage ends has an end that was not read.
    sleeps_on = any(one.condition is Condition.UNCONSCIOUS and not one.ends_on_damage for one in lasting)
    if lasting and (sleeps_on or not has_end or _unread_has(outcome, outcome.book.ends_early)):
        return outcome.first_lasting
    if outcome.duration and not lasting:
        return outcome.duration_place
    if action.drain and not outcome.drain_has_end:
        return outcome.places[Outcome.drain]
    if save:
        damage = outcome.damage_on_failure
        misses_half = (
            damage and save.on_success is SaveEffect.NONE and _unread_has(outcome, outcome.book.halves)
        )
        if misses_half or not (damage or action.effects or action.drain):
            return outcome.places[Outcome.save]
    return None if action.effects else outcome.places.get(Outcome.up_to_size)


def _unread_has(outcome: Outcome, sign: Pattern) -> bool:
    return any(sign.search(outcome.passage.folded, *span) for span in outcome.unread)
