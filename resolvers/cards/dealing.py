"""Making the two decks."""

from resolvers.cards.examples import STATE
from resolvers.cards.piles import require_among, shuffle_deck, sort_key, without
from resolvers.cards.view import player_view
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from schema.cards.dealing import (
    DealRequest,
    DealResult,
    MagicAttribute,
    StorytellerSwapRequest,
    StorytellerSwapResult,
    Suggestion,
)
from schema.cards.pack import Rank, pack
from schema.cards.state import CARDS_PER_ENDURANCE, DeckKind, Piles, State
from schema.refusals import Refusal, needed


@operation(
    example={"endurance": 10, "intelligence": 13, "wisdom": 9, "enduranceBonus": 0, "seed": "drak"},
    followed_by=["draw", "play"],
)
def deal(request: DealRequest, context: RuleContext) -> DealResult:
    """Shuffles a poker pack and deals a stamina deck from its top, then a magic deck."""
    attribute, score = _magic_attribute(request)
    cards, stamina_size = pack(request.jokers), CARDS_PER_ENDURANCE * request.endurance
    if stamina_size > len(cards):
        raise Refusal("cards.pack-too-small", request, "endurance", size=stamina_size, count=len(cards))
    cards = context.shuffle(cards, "deal", request.id)
    stamina, rest = cards[:stamina_size], cards[stamina_size:]
    magic, leftover = rest[:score], rest[score:]

    context.step("cards.stamina-dealt", request.id, endurance=request.endurance, count=len(stamina))
    context.step("cards.magic-dealt", request.id, attribute=attribute, score=score, count=len(magic))
    if short := score - len(magic):
        context.step("cards.magic-short", request.id, count=short)
    _explain_ignored_fields(request, context)
    state = State(
        id=request.id,
        endurance=request.endurance,
        endurance_bonus=request.endurance_bonus,
        magic_score=score,
        jokers=request.jokers,
        values=request.values,
        stamina=Piles(deck=stamina),
        magic=Piles(deck=magic),
        leftover=leftover,
        energy=request.endurance,
        lives=request.lives,
        scars=request.scars,
    )
    return DealResult(state=state, view=player_view(state), magic_attribute=attribute, magic_short=short)


def _magic_attribute(request: DealRequest) -> tuple[MagicAttribute, int]:
    """The attribute that sizes the magic deck, with its score: the player's pick, or else the higher."""
    given = {MagicAttribute.INTELLIGENCE: request.intelligence, MagicAttribute.WISDOM: request.wisdom}
    options = [request.magic_attribute] if request.magic_attribute else list(given)
    scores = [(option, needed(given[option], request, option.lower())) for option in options]
    return max(scores, key=lambda scored: scored[1])


def _explain_ignored_fields(request: DealRequest, context: RuleContext) -> None:
    if request.magic_attribute and request.intelligence and request.wisdom:
        other = next(attribute for attribute in MagicAttribute if attribute is not request.magic_attribute)
        context.step(
            "cards.attribute-ignored", request.id, field=other.lower(), picked=request.magic_attribute
        )
    if not request.jokers and any(given.rank is Rank.JOKER for given in request.values):
        context.step("cards.joker-value-ignored", request.id)


@operation(
    example={"state": STATE, "returned": ["ACE_OF_SPADES"], "removed": ["THREE_OF_SPADES"], "seed": "drak"},
    followed_by=["draw"],
)
def storyteller_swap(request: StorytellerSwapRequest, context: RuleContext) -> StorytellerSwapResult:
    """Returns leftover cards into the magic deck, one for one, and suggests which would help most."""
    state, returned, removed = request.state, request.returned, request.removed
    if len(returned) != len(removed):
        raise Refusal("cards.one-for-one", request, "removed", given=len(returned), taken=len(removed))
    if state.magic.hand or state.magic.discards:
        raise Refusal("cards.magic-in-use", state, "magic")
    require_among(returned, state.leftover, "cards.not-leftover", request, "returned")
    enlarged = state.magic.deck + returned
    require_among(removed, enlarged, "cards.not-in-deck", request, "removed", deck=DeckKind.MAGIC)

    if returned:
        state.leftover = without(state.leftover, returned)
        state.magic.deck = without(enlarged, removed)
        state.removed += removed
        shuffle_deck(state, DeckKind.MAGIC, context)
        context.step("cards.storyteller-swap", state.id, count=len(returned))
    suggestion = _suggest(state)
    if suggestion.returned:
        context.step("cards.suggestion", state.id, count=len(suggestion.returned))
    else:
        context.step("cards.no-suggestion", state.id)
    return StorytellerSwapResult(state=state, view=player_view(state), suggestion=suggestion)


def _suggest(state: State) -> Suggestion:
    """Pairs the best leftover cards with the worst magic cards, for as long as each pair is a gain."""
    value = sort_key(state)
    best, worst = sorted(state.leftover, key=value, reverse=True), sorted(state.magic.deck, key=value)
    count = sum(value(new) > value(old) for new, old in zip(best, worst, strict=False))
    return Suggestion(returned=best[:count], removed=worst[:count])
