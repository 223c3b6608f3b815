"""The close of a chapter: the vote for the best player, and locking all experience."""

from collections import Counter

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.desire import owed_targets
from resolvers.rosa.ledger import Bookkeeper, trait_of
from schema.refusals import Refusal
from schema.rosa.chapter_end import (
    BestPlayerRequest,
    BestPlayerResult,
    Rise,
    SpendExperienceRequest,
    SpendExperienceResult,
    Standing,
)
from schema.rosa.character import TraitKind
from schema.rosa.ledger import Reason


@operation(
    example={
        "characters": [{"id": "anna"}, {"id": "bruno"}, {"id": "cyril"}],
        "votes": [
            {"actorId": "anna", "targetId": "bruno"},
            {"actorId": "bruno", "targetId": "anna"},
            {"actorId": "cyril", "targetId": "anna"},
        ],
        "prizes": 2,
    },
    followed_by=["background-action", "chapter-start"],
)
def best_player(request: BestPlayerRequest, context: RuleContext) -> BestPlayerResult:
    """Counts the votes for the chapter's best player, and awards one to three prizes."""
    keeper = Bookkeeper(request, context)
    keeper.expect_players(request.tie_break_ids, request, "tie_break_ids")
    votes = _count(request, keeper)
    if request.prizes > len(keeper.players):
        raise Refusal("rosa.too-many-prizes", request, "prizes", players=len(keeper.players))

    waiting = sorted((player.id for player in keeper.players), key=lambda id: -votes[id])
    standings = []
    for prize in range(request.prizes, 0, -1):
        leader = _leader([id for id in waiting if votes[id] == votes[waiting[0]]], request, context)
        waiting.remove(leader)
        standings.append(Standing(actor_id=leader, vote_count=votes[leader], xp=prize))
        context.step("rosa.place", leader, place=len(standings), votes=votes[leader])
        keeper.add_fixed(keeper.player(leader, request), prize, Reason.BEST_PLAYER)
    standings += [Standing(actor_id=id, vote_count=votes[id], xp=0) for id in waiting]
    context.step("rosa.names-chapter", standings[0].actor_id)
    return BestPlayerResult(**vars(keeper.result()), winner_id=standings[0].actor_id, standings=standings)


def _count(request: BestPlayerRequest, keeper: Bookkeeper) -> Counter[str]:
    voted = set()
    for vote in request.votes:
        if keeper.player(vote.actor_id, vote) is keeper.player(vote.target_id, vote, "target_id"):
            raise Refusal("rosa.own-vote", vote, "target_id")
        if vote.actor_id in voted:
            raise Refusal("rosa.second-vote", vote, "actor_id", id=vote.actor_id)
        voted.add(vote.actor_id)
    return Counter(vote.target_id for vote in request.votes)


def _leader(tied: list[str], request: BestPlayerRequest, context: RuleContext) -> str:
    if len(tied) == 1:
        return tied[0]
    for id in request.tie_break_ids:
        if id in tied:
            context.step("rosa.tie-broken", tied=tied, winner=id)
            return id
    raise Refusal("rosa.tie", request, "tie_break_ids", tied=tied)


@operation(
    example={
        "characters": [
            {
                "id": "anna",
                "freeXp": 2,
                "fixedXp": 5,
                "traits": [
                    {"name": "Šerm", "kind": "SKILL", "level": 1, "lockedXp": 1, "costs": [4, 6]},
                    {"name": "Síla", "kind": "ATTRIBUTE", "level": 2, "costs": [15]},
                ],
            }
        ],
        "actorId": "anna",
        "allocations": [{"trait": "Šerm", "amount": 3}, {"trait": "Síla", "amount": 4}],
    },
    followed_by=["chapter-start"],
)
def spend_experience(request: SpendExperienceRequest, context: RuleContext) -> SpendExperienceResult:
    """Locks all of a player's free and fixed experience to traits, which rise once they hold enough.

    It is the chapter's last step, so it is refused while the player still owes an emotional request.
    """
    keeper = Bookkeeper(request, context)
    player = keeper.player(request.actor_id, request)
    if owed := owed_targets(player):
        raise Refusal("rosa.request-owed", player, "emotions", targets=owed)
    held, divided = player.free_xp + player.fixed_xp, sum(share.amount for share in request.allocations)
    if divided != held:
        raise Refusal("rosa.lock-everything", request, "allocations", held=held, divided=divided)

    levels = [trait.level for trait in player.traits]
    keeper.take_unlocked(player, Reason.LOCKING)
    for share in request.allocations:
        trait = trait_of(player, share.trait, share)
        if trait.kind is TraitKind.GIFT and not trait.takes_xp:
            raise Refusal("rosa.gift-takes-no-xp", share, "trait", trait=trait.name)
        keeper.lock(player, trait, share.amount, Reason.LOCKING)
    for trait in player.traits:
        keeper.raise_if_due(player, trait)
    rises = [
        Rise(trait=trait.name, level=trait.level)
        for trait, before in zip(player.traits, levels, strict=True)
        if trait.level > before
    ]
    return SpendExperienceResult(**vars(keeper.result()), rises=rises)
