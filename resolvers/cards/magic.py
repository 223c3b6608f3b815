"""Refreshing the magic deck, and the ritual that trades its cards."""

from math import ceil

from resolvers.cards.examples import STATE
from resolvers.cards.piles import refresh_deck, require_among, shuffle_deck
from resolvers.cards.view import player_view
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.cards.magic import (
    RefreshMagicRequest,
    RefreshMagicResult,
    RitualSwapRequest,
    RitualSwapResult,
    Sitting,
)
from schema.cards.state import DeckKind, State
from schema.engine.scalars import MAX_AMOUNT
from schema.refusals import Refusal

MEDITATION_MINUTES = 60
MINUTES_PER_SWAP = 10


@operation(
    example={"state": STATE, "meditation": {"startsAt": 600, "magicPlace": True}, "seed": "drak"},
    followed_by=["draw"],
)
def refresh_magic(request: RefreshMagicRequest, context: RuleContext) -> RefreshMagicResult:
    """Shuffles all the magic cards back into their deck: at once for a Šrám, or by an hour's meditation."""
    state, meditation = request.state, request.meditation
    if meditation:
        if meditation.disturbed:
            raise Refusal("cards.disturbed", meditation, "disturbed")
        _start_sitting(state, meditation, MEDITATION_MINUTES)
        context.step("cards.meditation", state.id)
    else:
        _take_scar(state, context)
    refresh_deck(state, DeckKind.MAGIC, context)
    scars, minutes = (0, MEDITATION_MINUTES) if meditation else (1, 0)
    return RefreshMagicResult(state=state, view=player_view(state), scars_taken=scars, minutes=minutes)


def _take_scar(state: State, context: RuleContext) -> None:
    """Pays for a new magic deck with a Šrám, which is allowed only once the old one is empty."""
    if state.magic.deck:
        raise Refusal("cards.magic-not-spent", state.magic, "deck", left=len(state.magic.deck))
    if state.scars == MAX_AMOUNT:
        raise Refusal("cards.too-many-scars", state, "scars", limit=MAX_AMOUNT)
    state.scars += 1
    context.step("cards.scar", state.id, scars=state.scars)


@operation(
    example={
        "state": STATE,
        "toMagic": ["KING_OF_HEARTS"],
        "toStamina": ["THREE_OF_SPADES"],
        "startsAt": 600,
        "magicPlace": True,
        "seed": "drak",
    },
    followed_by=["draw"],
)
def ritual_swap(request: RitualSwapRequest, context: RuleContext) -> RitualSwapResult:
    """Trades stamina cards for magic cards, one for one, in a personal ritual at a magic place."""
    state, to_magic, to_stamina = request.state, request.to_magic, request.to_stamina
    count, limit = len(to_magic), ceil(state.magic_score / 2)
    if count != len(to_stamina):
        raise Refusal("cards.one-for-one", request, "to_stamina", given=count, taken=len(to_stamina))
    if count > limit:
        raise Refusal("cards.swap-limit", request, "to_magic", score=state.magic_score, limit=limit)
    require_among(
        to_magic, state.stamina.cards, "cards.not-in-deck", request, "to_magic", deck=DeckKind.STAMINA
    )
    require_among(
        to_stamina, state.magic.cards, "cards.not-in-deck", request, "to_stamina", deck=DeckKind.MAGIC
    )
    minutes = count * MINUTES_PER_SWAP
    _start_sitting(state, request, minutes)

    partner = dict(zip(to_magic + to_stamina, to_stamina + to_magic, strict=True))
    for kind in DeckKind:
        piles = state.piles(kind)
        for pile in (piles.deck, piles.hand, piles.discards):
            pile[:] = [partner.get(card, card) for card in pile]
        # The player has looked through the deck to choose.
        shuffle_deck(state, kind, context)
    context.step("cards.ritual", state.id, count=count, minutes=minutes)
    return RitualSwapResult(state=state, view=player_view(state), minutes=minutes)


def _start_sitting(state: State, sitting: Sitting, minutes: int) -> None:
    """Checks the place and the time of a meditation or ritual, and notes when it began."""
    if not sitting.magic_place:
        raise Refusal("cards.no-magic-place", sitting, "magic_place")
    if sitting.minutes is not None and sitting.minutes < minutes:
        raise Refusal("cards.too-short", sitting, "minutes", minutes=minutes)
    allowed_from = state.next_sitting_at
    if allowed_from is not None and sitting.starts_at < allowed_from:
        raise Refusal("cards.once-a-day", sitting, "starts_at", minute=allowed_from)
    state.last_sitting_at = sitting.starts_at
