"""The grammar of "attacks twice with its claws and once with its bite", in any language.

Each word becomes a `Sign`, so that sentence is `#N&#N`. A routine is one way to fill the action.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from resolvers.jad.monsters.parsing.actions import is_ranged
from resolvers.jad.monsters.parsing.draft import Draft
from resolvers.jad.monsters.parsing.phrasebook import Sign
from resolvers.jad.monsters.parsing.text import groups_of
from schema.jad.actions import Action

_MAX_NAME_WORDS = 5
_WORD = re.compile("[a-z]+")

_CHOICE = "(?:K?NK?|K)"
_PART = re.compile(rf"[,&]*(U?#?{_CHOICE}(?:(?:,{_CHOICE})*,?/{_CHOICE})*(?:#(?![KN]))?|#)[,&]*")
_TOTAL = re.compile("#K?[:,](?=[#N])")
_ALTERNATIVE = re.compile(r"[,&]?/(?=[U#])")
_AMENDMENT = re.compile(r"[,&][^,&]*[XYOD].*")
_SWAP = re.compile(
    r"(?P<amount>[A#])?[XY](?P<amount_>[A#])?U?#?U?(?P<new>N)"
    r"|X(?P<amount___>#)?(?P<old>N(?:/N)*)U?#?(?P<new_>N)"
    r"|U?#?(?P<new__>N)X(?P<amount__>[A#])?(?P<old_>N(?:/N)*)?"
)


class Token(NamedTuple):
    sign: Sign
    number: int = 1
    ranged: bool = False
    actions: Sequence[Action] = ()
    """Those of a name. There are none if that entry was not read."""


class Part(NamedTuple):
    """So many uses, each of any of these actions."""

    times: int
    ids: tuple[str, ...]


Routine = list[Part]


class UnclearRoutine(Exception):
    """The words are not all known, or can be read in more than one way."""


def routines_in(sentences: Sequence[str], draft: Draft) -> list[Routine]:
    """The alternatives that these folded sentences give together."""
    tokens: list[Token] = []
    for sentence in sentences:
        tokens += [Token(Sign.AND)] * bool(tokens) + list(_tokens(sentence, draft))
    amendment = _AMENDMENT.search(_signs(tokens))
    end = amendment.start() if amendment else len(tokens)
    then = _signs(tokens[:end]).find(Sign.THEN)
    first = _routine(tokens[:then], draft) if then > 0 else []
    routines = [_routine(one, draft) for one in _alternatives(tokens[then + 1 : end])]
    if amendment:
        routines = [new for routine in routines for new in _amended(routine, tokens[end + 1 :], draft)]
    return [first + routine for routine in routines]


def names_unread_entry(sentence: str, draft: Draft) -> bool:
    """Whether a clear sentence offers something that did not become an action, and that its routines lack."""
    return any(token.sign is Sign.NAME and not token.actions for token in _tokens(sentence, draft))


def _tokens(sentence: str, draft: Draft) -> Iterator[Token]:
    position = 0
    while position < len(sentence):
        if sentence[position] in " .;)" or sentence[position:] == ", ":
            position += 1
            continue
        token, position = _token_at(sentence, position, draft)
        if token.sign:
            yield token


def _token_at(sentence: str, position: int, draft: Draft) -> tuple[Token, int]:
    """The known word, or the name of an action or of the creature, that starts here, and where it ends."""
    for sign, pattern in draft.book.signs:
        if match := pattern.match(sentence, position):
            found = groups_of(match)
            return Token(sign, draft.book.words.count_in(found), "ranged" in found), match.end()
    words = list(islice(_WORD.finditer(sentence, position), _MAX_NAME_WORDS))
    if words and words[0].start() == position:
        stems = [draft.book.words.stem(word[0]) for word in words]
        entries, length = draft.named(stems)
        if entries:
            return Token(Sign.NAME, actions=draft.actions_of(entries)), words[length - 1].end()
        if stems[0] in draft.stems(draft.creature.name or ""):
            return Token(Sign.FILLER), words[0].end()
    raise UnclearRoutine


def _signs(tokens: Sequence[Token]) -> str:
    return "".join(token.sign for token in tokens)


def _alternatives(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """An "or" starts another routine if a count or a verb follows it, and else only widens a part."""
    start = 0
    for separator in _ALTERNATIVE.finditer(_signs(tokens)):
        yield tokens[start : separator.start()]
        start = separator.end()
    yield tokens[start:]


def _routine(tokens: Sequence[Token], draft: Draft) -> Routine:
    """The parts of one alternative. They must add up to its total, if it opens with one."""
    signs = _signs(tokens)
    total = _TOTAL.match(signs)
    position = total.end() if total else 0
    kinds = [token for token in tokens[:position] if token.sign is Sign.KIND]
    routine: Routine = []
    while position < len(signs):
        part = _PART.match(signs, position)
        # In "twice with a sword and a dagger", the count may be of both or of the first.
        follows_several = not total and routine and routine[-1].times > 1
        if not part or (follows_several and not re.search("[#U]", part[1])):
            raise UnclearRoutine
        routine.append(_part([*kinds, *tokens[slice(*part.span(1))]], draft))
        position = part.end()
    if total and Sign.COUNT not in signs[total.end() :] and len(routine) == 1:
        return [routine[0]._replace(times=tokens[0].number)]
    if not routine or (total and sum(part.times for part in routine) != tokens[0].number):
        raise UnclearRoutine
    return routine


def _part(tokens: Sequence[Token], draft: Draft) -> Part:
    """So many uses of the actions that are named, or else of any attack of the kind that spends nothing."""
    times = next((token.number for token in tokens if token.sign is Sign.COUNT), 1)
    kinds = {token.ranged for token in tokens if token.sign is Sign.KIND}
    names = [token.actions for token in tokens if token.sign is Sign.NAME]
    if names:
        ids = (one for actions in names for one in ids_of_kind(actions, kinds))
        return Part(times, tuple(dict.fromkeys(ids)))
    attacks = [action for action in draft.attacks() if not action.resource_id]
    return Part(times, tuple(action.id for action in attacks if not kinds or is_ranged(action) in kinds))


def ids_of_kind(actions: Sequence[Action], ranged: set[bool]) -> tuple[str, ...]:
    """Of a weapon's melee attack and its throw, the ones that are meant. It is both if neither is."""
    meant = [action for action in actions if is_ranged(action) in ranged]
    return tuple(action.id for action in meant or actions)


def _amended(routine: Routine, tokens: Sequence[Token], draft: Draft) -> list[Routine]:
    """A routine after "only one may be…", "each with a different weapon" or "may replace… with…"."""
    signs, only = _signs(tokens), routine[0]
    if signs == Sign.DIFFERENT and len(routine) == 1 and only.times == 2:
        weapons = [
            tuple(one.id for one in actions if one.id in only.ids) for actions in draft.actions.values()
        ]
        weapons = [ids for ids in weapons if ids]
        return [
            [Part(1, ids), Part(1, sum(weapons[place:], ()))] for place, ids in enumerate(weapons[:-1], 1)
        ]
    if re.fullmatch("O##?U?N|NO#", signs) and len(routine) == 1:
        limited = _part(tokens, draft)
        others = tuple(one for one in only.ids if one not in limited.ids)
        return [[Part(limited.times, others + limited.ids), Part(only.times - limited.times, others)]]
    if swap := _SWAP.fullmatch(signs):
        found = {name.rstrip("_"): tokens[slice(*swap.span(name))] for name in _SWAP.groupindex if swap[name]}
        old = set(_part(found["old"], draft).ids) if "old" in found else None
        amount = found["amount"][0] if "amount" in found else None
        return _swapped(routine, _part(found["new"], draft).ids, old, amount)
    raise UnclearRoutine


def _swapped(
    routine: Routine, new: tuple[str, ...], old: set[str] | None, amount: Token | None
) -> list[Routine]:
    """The routines in which one use of an action stands in for some attacks, or some `old` ones."""
    replaced = [part for part in routine if new and (old is None or old.intersection(part.ids))]
    if amount and amount.sign is Sign.ANY:
        return [[Part(part.times, part.ids + new) if part in replaced else part for part in routine]]
    times = amount.number if amount else 1
    # With no amount, "in place of its claws" may mean one of those attacks or all.
    if any(part.times < times or (not amount and (old is None or part.times > 1)) for part in replaced):
        raise UnclearRoutine
    routines = [
        [
            *(Part(one.times - times, one.ids) if one is part else one for one in routine),
            Part(1, part.ids + new if times == 1 else new),
        ]
        for part in replaced
    ]
    return routines if routines and times == 1 else [routine, *routines]
