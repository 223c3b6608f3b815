"""Losing stamina and getting it back."""

from dataclasses import dataclass

from resolvers.cards.examples import STATE
from resolvers.cards.piles import refresh_deck, require_among, sort_key, without
from resolvers.cards.view import player_view
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table, operation
from schema.cards.stamina import (
    BonusSign,
    DamageRequest,
    DamageResult,
    Fight,
    RefreshStaminaRequest,
    RefreshStaminaResult,
    SleepRequest,
    SleepResult,
)
from schema.cards.state import DeckKind, State
from schema.refusals import Refusal, needed

QUIET_ROUNDS = 3
REST_MINUTES = 5
REST_PRICE = 1
SLEEP_MINUTES_PER_ENERGY = 120


@dataclass(frozen=True)
class EnergyRow:
    """Refreshing in a fight. The two `per_point` columns count the bonus without its sign."""

    code: BonusSign
    refreshes: int
    refreshes_per_point: int
    price: int
    price_per_point: int


ENERGY = Table(
    "energy",
    [
        EnergyRow(BonusSign.POSITIVE, refreshes=1, refreshes_per_point=1, price=1, price_per_point=0),
        EnergyRow(BonusSign.ZERO, refreshes=1, refreshes_per_point=0, price=1, price_per_point=0),
        EnergyRow(BonusSign.NEGATIVE, refreshes=1, refreshes_per_point=0, price=1, price_per_point=1),
    ],
)


@operation(example={"state": STATE, "amount": 5}, followed_by=["draw", "sleep"])
def damage(request: DamageRequest, context: RuleContext) -> DamageResult:
    """Takes damage a card at a point: from the stamina deck, then from the hand, and the rest from lives."""
    state, stamina, amount = request.state, request.state.stamina, request.amount
    require_among(request.discard_first, stamina.hand, "cards.not-stamina-in-hand", request, "discard_first")
    was_exhausted = state.exhausted
    unnamed = sorted(without(stamina.hand, request.discard_first), key=sort_key(state))

    from_deck = stamina.deck[:amount]
    from_hand = (request.discard_first + unnamed)[: amount - len(from_deck)]
    from_lives = amount - len(from_deck) - len(from_hand)
    stamina.deck, stamina.hand = stamina.deck[amount:], without(stamina.hand, from_hand)
    stamina.discards += from_deck + from_hand
    _explain_losses(state, len(from_deck), len(from_hand), from_lives, context)
    if request.discard_first and not from_hand:
        context.step("cards.discard-first-ignored", state.id)
    if from_lives and state.lives is not None:
        state.lives = max(0, state.lives - from_lives)
        context.step(
            "cards.lives-left" if state.lives else "cards.no-lives-left", state.id, lives=state.lives
        )
    if state.exhausted and not was_exhausted:
        context.step("cards.exhausted", state.id)
    return DamageResult(
        state=state,
        view=player_view(state),
        from_deck=len(from_deck),
        from_hand=len(from_hand),
        from_lives=from_lives,
    )


def _explain_losses(
    state: State, from_deck: int, from_hand: int, from_lives: int, context: RuleContext
) -> None:
    """Tells where damage went, leaving out the places that it did not reach."""
    counts = {"cards.from-deck": from_deck, "cards.from-hand": from_hand, "cards.from-lives": from_lives}
    if losses := [context.text(text, count=count) for text, count in counts.items() if count]:
        context.step("cards.damage", state.id, amount=sum(counts.values()), losses=losses)
    else:
        context.step("cards.no-damage", state.id)


@operation(
    example={"state": STATE, "fight": {"id": "most", "quietRounds": 3}, "seed": "drak"}, followed_by=["draw"]
)
def refresh_stamina(request: RefreshStaminaRequest, context: RuleContext) -> RefreshStaminaResult:
    """Spends energy to shuffle all the stamina cards back into their deck, in a fight or after a rest."""
    state = request.state
    if request.fight:
        price, left = _count_fight_refresh(state, request.fight, context)
        if request.minutes is not None:
            context.step("cards.minutes-ignored", state.id)
    elif request.minutes is not None and request.minutes < REST_MINUTES:
        raise Refusal("cards.too-short", request, "minutes", minutes=REST_MINUTES)
    else:
        price, left = REST_PRICE, None
    if price > state.energy:
        raise Refusal("cards.too-little-energy", state, "energy", price=price, energy=state.energy)
    state.energy -= price
    context.step("cards.energy-spent", state.id, price=price, energy=state.energy)
    refresh_deck(state, DeckKind.STAMINA, context)
    if not state.energy:
        context.step("cards.last-energy", state.id)
    return RefreshStaminaResult(state=state, view=player_view(state), energy_spent=price, refreshes_left=left)


def _count_fight_refresh(state: State, fight: Fight, context: RuleContext) -> tuple[int, int]:
    """Counts a refresh against the fight. Returns its price, and how many more the fight allows."""
    if fight.quiet_rounds < QUIET_ROUNDS:
        raise Refusal("cards.too-few-rounds", fight, "quiet_rounds", rounds=QUIET_ROUNDS)
    bonus = needed(state.endurance_bonus, state, "endurance_bonus")
    row = ENERGY[BonusSign.POSITIVE if bonus > 0 else BonusSign.NEGATIVE if bonus else BonusSign.ZERO]
    allowed = row.refreshes + row.refreshes_per_point * abs(bonus)
    used = state.fight_refreshes if state.fight_id == fight.id else 0
    if used >= allowed:
        raise Refusal("cards.no-refresh-left", state, "fight_refreshes", bonus=bonus, allowed=allowed)
    state.fight_id, state.fight_refreshes = fight.id, used + 1
    context.step("cards.fight-refresh", state.id, bonus=bonus, used=used + 1, allowed=allowed)
    return row.price + row.price_per_point * abs(bonus), allowed - used - 1


@operation(example={"state": STATE, "minutes": 480}, followed_by=["draw"])
def sleep(request: SleepRequest, context: RuleContext) -> SleepResult:
    """Restores one energy for each two hours of sleep, up to Odolnost."""
    state = request.state
    gained = min(request.minutes // SLEEP_MINUTES_PER_ENERGY, state.endurance - state.energy)
    state.energy += gained
    context.step("cards.sleep", state.id, minutes=request.minutes)
    if gained:
        context.step("cards.energy-gained", state.id, gained=gained, energy=state.energy)
    else:
        context.step(
            "cards.energy-full" if state.energy == state.endurance else "cards.sleep-too-short", state.id
        )
    return SleepResult(state=state, view=player_view(state), energy_gained=gained)
