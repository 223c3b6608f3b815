"""Raising the rating of a network, a stronghold or an apprentice, which all grow by scenes."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from resolvers.engine.context import RuleContext
from schema.jad.downtime.apprentices.training import Apprentice
from schema.jad.downtime.durations import MAX_SCENES
from schema.jad.downtime.money import CostTier
from schema.jad.downtime.networks import Network
from schema.jad.downtime.scenes import WorkScene
from schema.jad.downtime.stronghold_benefits import StrongholdSeat
from schema.records import Term, by_ordinal
from schema.refusals import Refusal

T = TypeVar("T", bound=Term)
Rated = Network | StrongholdSeat | Apprentice


def require_higher_rating(scene: WorkScene, rated: Rated, highest: int) -> None:
    """Refuses a scene for something that is already at its highest rating."""
    if rated.rating >= highest and scene.credited_scenes != 0:
        raise Refusal("jad.rating-limit", rated, "rating", limit=highest)


def advance_rating(
    rated: Rated,
    scenes: int,
    highest: int,
    scenes_for: Callable[[int], int | None],
    actor: str | None,
    context: RuleContext,
) -> int | None:
    """Spends scenes on one rating after another. Returns how many the next still needs, if that is known."""
    rated.scenes_done += scenes
    while rated.rating < highest:
        price = scenes_for(rated.rating + 1)
        if price is None:
            rated.scenes_done = min(rated.scenes_done, MAX_SCENES)
            return None
        if (left := price - rated.scenes_done) > 0:
            context.step("jad.rating-ahead", actor, rating=rated.rating + 1, left=left)
            return left
        rated.rating, rated.scenes_done = rated.rating + 1, rated.scenes_done - price
        context.step("jad.rating-reached", actor, rating=rated.rating)
    rated.scenes_done = 0
    return None


def ratings_worked_on(before: int, after: int) -> range:
    """Lists the ratings that were gained or, if none was, the one that is being built."""
    return range(before + 1, max(after, before + 1) + 1)


def total_cost(tiers: Sequence[CostTier | None]) -> CostTier | None:
    """Adds up orders of magnitude, which gives the greatest. One unknown cost makes the sum unknown."""
    known = [tier for tier in tiers if tier]
    return max(known, key=by_ordinal) if known and len(known) == len(tiers) else None


def take_improvements(
    owned: list[T], wanted: list[T], rating: int, kind: str, actor: str | None, context: RuleContext
) -> None:
    """Adds the wanted traits or benefits that the rating has room for, which is one for each point."""
    for improvement in wanted:
        if has_room := len(owned) < rating:
            owned.append(improvement)
        explain_improvement(kind, improvement, has_room, actor, context)


def explain_improvement(kind: str, name: str, taken: bool, actor: str | None, context: RuleContext) -> None:
    """Says that something is gained, or not yet. `kind` names the text that says what sort of thing it is."""
    rule = "jad.improvement-taken" if taken else "jad.improvement-waits"
    context.step(rule, actor, what=context.text(kind, name=name))
