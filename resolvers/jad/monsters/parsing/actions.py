"""Attacks, charges, and whatever demands a save.

Each reader adds what it can to the draft and returns the places that it left unread, or None if the entry is
not of its kind.
"""

from copy import deepcopy
from dataclasses import replace

from resolvers.jad.combat.attacks.aiming import IN_MELEE, SPELLS
from resolvers.jad.monsters.parsing.block import Entry, Section
from resolvers.jad.monsters.parsing.clauses import Clause
from resolvers.jad.monsters.parsing.draft import Draft, blank_action
from resolvers.jad.monsters.parsing.outcome import Outcome
from resolvers.jad.monsters.parsing.outcome_reading import read_outcome
from resolvers.jad.monsters.parsing.phrasebook import Match, Phrasebook, Vocabulary
from resolvers.jad.monsters.parsing.targets import Limit, read_limit, read_targets
from resolvers.jad.monsters.parsing.text import Span, asides_of, fold, groups_of
from schema.jad.actions import Action, ActionAttack, ActionCost, TargetRequirement, Trigger
from schema.jad.terms import Circumstance, Condition, DamageType
from schema.jad.weapons import AttackKind

LONGEST_REACH = 10
"""In sáhy. A lone distance over this is a range."""


def read_attack(entry: Entry, draft: Draft) -> list[Span] | None:
    """Adds an attack. A weapon with both a reach and a range gives a melee attack and a throw."""
    book, passage = draft.book, entry.passage
    opening = next(filter(None, (pattern.match(passage.folded) for pattern in book.attacks)), None)
    limit = opening and _limit_of(entry, opening, book)
    if not opening or not limit:
        return None
    found = groups_of(opening)
    bonus, spell = int(found["bonus"].replace(" ", "")), bool(book.spell_attack.match(passage.folded))
    reach, short, long = _distances(found, book.words)
    action = replace(
        blank_action(entry),
        attack=ActionAttack(bonus=bonus),
        magical=spell,
        max_targets=book.words.count_in(found),
        requires=limit.requires,
    )
    outcome = read_outcome(action, passage, opening.end(), book)
    if reach is not None:
        kind = AttackKind.MELEE_SPELL if spell else AttackKind.MELEE
        strike = ActionAttack(kind=kind, bonus=bonus, reach=reach)
        draft.add(entry, replace(outcome.action, attack=strike))
        if outcome.optional_hold:
            name = f"{entry.name} ({book.labels.grapple})"
            draft.add(entry, replace(action, name=name, attack=strike, effects=[outcome.optional_hold]))
    if reach is None or short:
        kind = AttackKind.RANGED_SPELL if spell else AttackKind.RANGED if reach is None else AttackKind.THROWN
        shot = replace(deepcopy(outcome.action), attack=ActionAttack(kind=kind, bonus=bonus))
        shot.range, shot.long_range = short, long
        if reach is not None:
            shot.name = f"{entry.name} ({book.labels.thrown})"
        if outcome.thrown_dice:
            shot.damage[0].amount = outcome.thrown_dice
        draft.add(entry, shot)
    return asides_of(opening) + limit.unread + outcome.unread


def _limit_of(entry: Entry, opening: Match, book: Phrasebook) -> Limit | None:
    """An attack's limit on its targets, from its opening or from the note on its name."""
    if "limit" in groups_of(opening):
        return read_limit(opening.string, opening.span("limit"), book)
    noted = read_limit(fold(entry.name), (len(entry.plain_name), len(entry.name)), book)
    # Every note is reported whole.
    return noted and Limit(noted.requires, [])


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


def read_save_action(entry: Entry, draft: Draft) -> list[Span] | None:
    """A breath, a gaze or a blast: the words before its save say whom it reaches."""
    return _read_save(blank_action(entry), entry, draft)


def read_aura_or_burst(entry: Entry, draft: Draft) -> list[Span] | None:
    """A save as another's turn starts, or at the creature's death. Only the table knows who is near enough.

    So neither is automatic: the creature's owner is asked.
    """
    for trigger, cue in draft.book.areas.triggers:
        can_pay = entry.section is Section.TRAITS or trigger is not Trigger.DIES
        if can_pay and (found := cue.search(entry.passage.folded)):
            return _read_save(replace(blank_action(entry), trigger=trigger), entry, draft, found.end())
    return None


def _read_save(action: Action, entry: Entry, draft: Draft, earliest: int = 0) -> list[Span] | None:
    """Adds the action with its first save, unless that stands before the `earliest` place."""
    book, passage = draft.book, entry.passage
    saves = (pattern.search(passage.folded) for reader, pattern in book.clauses if reader is Outcome.save)
    save = min(filter(None, saves), key=lambda match: match.start(), default=None)
    unread = read_targets(action, passage, save, book) if save and save.start() >= earliest else None
    if save is None or unread is None:
        return None
    outcome = read_outcome(action, passage, save.start(), book)
    if not outcome.action.save:
        return None
    draft.add(entry, outcome.action)
    return unread + outcome.unread


def read_charge(entry: Entry, draft: Draft) -> list[Span] | None:
    """What a hit adds after a run: more damage, or a save against falling and an attack on the fallen."""
    opening = draft.book.charge.match(entry.passage.folded)
    if not opening or entry.usage:
        return None
    attacks = [action for action in draft.attacks() if not is_ranged(action)]
    if opening["attack"]:
        attacks = draft.actions_named(opening["attack"])
    unread = None
    for usual_type, ids in ids_by_damage_type(attacks).items():
        rider = replace(
            blank_action(entry),
            trigger=Trigger.HITS,
            automatic=True,
            when=[Circumstance.CHARGING],
            with_action_ids=ids,
        )
        outcome = read_outcome(rider, entry.passage, opening.end(), draft.book, usual_type)
        if outcome.action.damage or outcome.action.effects:
            draft.add(entry, outcome.action)
            unread, offer = outcome.unread, outcome.follow_up_offer
            if offer and _add_follow_up(entry, outcome.action, offer, draft):
                unread.remove(offer.span)
    return unread


def _add_follow_up(entry: Entry, charge: Action, offer: Clause, draft: Draft) -> bool:
    """Copies the attack that the clause names as a bonus action, and says whether there is such a one."""
    stems, prone = draft.stems(offer.groups["attack"]), TargetRequirement(conditions=[Condition.PRONE])
    entries, length = draft.named(stems)
    attacks = [
        one
        for one in draft.actions_of(entries if length == len(stems) else [])
        if one.attack and not is_ranged(one) and one.requires in (None, prone)
    ]
    for attack in attacks:
        copy = replace(deepcopy(attack), name=f"{entry.name}: {attack.name}", cost=ActionCost.BONUS_ACTION)
        draft.add(entry, replace(copy, after_action_id=charge.id, requires=prone))
    return bool(attacks)


def is_ranged(action: Action) -> bool:
    return bool(action.attack and action.attack.kind not in IN_MELEE)


def is_by_weapon(action: Action) -> bool:
    return bool(action.attack and action.attack.kind not in SPELLS)


def ids_by_damage_type(attacks: list[Action]) -> dict[DamageType, list[str]]:
    """Extra damage with no type is of the attack's own, so it takes an action for each type."""
    ids: dict[DamageType, list[str]] = {}
    for action in attacks:
        if action.attack and action.damage:
            ids.setdefault(action.damage[0].type, []).append(action.id)
    return ids
