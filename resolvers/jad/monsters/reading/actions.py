"""Attacks, charges, and actions that demand a save.

Each reader adds what it can to the draft and returns the places that it left unread, or None if the entry is
not of its kind.
"""

from copy import deepcopy
from dataclasses import replace

from resolvers.jad.monsters.reading.areas import aim
from resolvers.jad.monsters.reading.block import Entry
from resolvers.jad.monsters.reading.clauses import asides_of, groups_of
from resolvers.jad.monsters.reading.draft import Draft, blank_action
from resolvers.jad.monsters.reading.outcomes import read_outcome
from resolvers.jad.monsters.reading.phrasebook import Meaning, Vocabulary
from resolvers.jad.monsters.reading.text import Passage, Span
from schema.jad.actions import Action, ActionAttack, Trigger
from schema.jad.terms import Circumstance, DamageType
from schema.jad.weapons import AttackKind

LONGEST_REACH = 10
"""In sáhy. A lone distance over this is a range."""


def read_attack(entry: Entry, passage: Passage, draft: Draft) -> list[Span] | None:
    """A weapon with both a reach and a range gives a melee attack and a throw."""
    words = draft.book.words
    opening = next(filter(None, (pattern.match(passage.folded) for pattern in draft.book.attacks)), None)
    if not opening:
        return None
    found = groups_of(opening)
    bonus, spell = int(found["bonus"].replace(" ", "")), bool(draft.book.spell_attack.match(passage.folded))
    reach, short, long = _distances(found, words)
    action = replace(
        blank_action(entry),
        attack=ActionAttack(bonus=bonus),
        magical=spell,
        max_targets=words.number(found.get("count", "1")),
        effects_up_to_size=words.sizes[found["size"]] if "size" in found else None,
    )
    outcome = read_outcome(action, passage, opening.end(), draft.book)
    if reach is not None:
        kind = AttackKind.MELEE_SPELL if spell else AttackKind.MELEE
        draft.add(entry, replace(outcome.action, attack=ActionAttack(kind=kind, bonus=bonus, reach=reach)))
    if reach is None or short:
        kind = AttackKind.RANGED_SPELL if spell else AttackKind.RANGED if reach is None else AttackKind.THROWN
        shot = replace(deepcopy(outcome.action), attack=ActionAttack(kind=kind, bonus=bonus))
        shot.range, shot.long_range = short, long
        if reach is not None:
            shot.name = f"{entry.name} ({draft.book.labels.thrown})"
        if outcome.thrown_dice:
            shot.damage[0].amount = outcome.thrown_dice
        draft.add(entry, shot)
    return asides_of(opening) + outcome.unread


def _distances(found: dict[str, str], words: Vocabulary) -> tuple[int | None, int | None, int | None]:
    """An attack's reach, or None if it is only ranged, and its two ranges."""
    reach, short, long = (
        words.sahy(found[key]) if key in found else None for key in ("reach", "range", "long")
    )
    if short is not None:
        return reach, short, long
    if "ranged" in found or (reach or 0) > LONGEST_REACH:
        return None, reach, None
    return 1 if reach is None else reach, None, None


def read_save_action(entry: Entry, passage: Passage, draft: Draft) -> list[Span] | None:
    """A breath, a gaze or a blast: the words before its save say whom it reaches."""
    saves = (
        pattern.search(passage.folded) for meaning, pattern in draft.book.clauses if meaning is Meaning.SAVE
    )
    save = min(filter(None, saves), key=lambda match: match.start(), default=None)
    action = blank_action(entry)
    unread = aim(action, passage, save, draft.book) if save else None
    if save is None or unread is None:
        return None
    outcome = read_outcome(action, passage, save.start(), draft.book)
    if not outcome.action.save:
        return None
    draft.add(entry, outcome.action)
    return unread + outcome.unread


def read_charge(entry: Entry, passage: Passage, draft: Draft) -> list[Span] | None:
    """What a hit adds after a run: more damage, a save against falling, or both."""
    opening = draft.book.charge.match(passage.folded)
    if not opening or entry.usage:
        return None
    attacks = [action for action in draft.attacks() if not is_ranged(action)]
    if opening["attack"]:
        attacks = draft.actions_of(draft.named(draft.stems(opening["attack"]))[0])
    unread = None
    for usual_type, ids in ids_by_damage_type(attacks).items():
        rider = replace(
            blank_action(entry),
            trigger=Trigger.HITS,
            automatic=True,
            when=[Circumstance.CHARGING],
            with_action_ids=ids,
        )
        outcome = read_outcome(rider, passage, opening.end(), draft.book, usual_type)
        if outcome.action.damage or outcome.action.effects:
            draft.add(entry, outcome.action)
            unread = outcome.unread
    return unread


def is_ranged(action: Action) -> bool:
    return bool(action.attack and action.attack.kind not in (AttackKind.MELEE, AttackKind.MELEE_SPELL))


def is_by_weapon(action: Action) -> bool:
    return bool(action.attack and action.attack.kind not in (AttackKind.MELEE_SPELL, AttackKind.RANGED_SPELL))


def ids_by_damage_type(attacks: list[Action]) -> dict[DamageType, list[str]]:
    """Extra damage with no type is of the attack's own, so it takes an action for each type."""
    ids: dict[DamageType, list[str]] = {}
    for action in attacks:
        if action.attack and action.damage:
            ids.setdefault(action.damage[0].type, []).append(action.id)
    return ids
