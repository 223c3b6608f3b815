"""The close of a chapter: the vote for the best player, and locking all experience."""

from collections import Counter

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.desire import owed_targets
from resolvers.rosa.ledger import Ledger
from resolvers.rosa.wording import note_ignored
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
    ledger = Ledger(request, context)
    ledger.require_players(request.tie_break_ids, request, "tie_break_ids")
    votes = _count_votes(request, ledger)
    if request.prizes > len(ledger.players):
        raise Refusal("rosa.too-many-prizes", request, "prizes", players=len(ledger.players))

    standings = _award_prizes(votes, request, ledger)
    context.step("rosa.names-chapter", standings[0].actor_id)
    return BestPlayerResult(**ledger.result_fields(), winner_id=standings[0].actor_id, standings=standings)


def _count_votes(request: BestPlayerRequest, ledger: Ledger) -> Counter[str]:
    """Counts the votes for each player, and refuses a vote for oneself or a second one."""
    voted = set()
    for vote in request.votes:
        if ledger.player(vote.actor_id, vote) is ledger.player(vote.target_id, vote, "target_id"):
            raise Refusal("rosa.own-vote", vote, "target_id")
        if vote.actor_id in voted:
            raise Refusal("rosa.second-vote", vote, "actor_id", id=vote.actor_id)
        voted.add(vote.actor_id)
    return Counter(vote.target_id for vote in request.votes)


def _award_prizes(votes: Counter[str], request: BestPlayerRequest, ledger: Ledger) -> list[Standing]:
    """Ranks the players by their votes and pays the prizes. The game master's ranking breaks ties."""
    waiting = sorted((player.id for player in ledger.players), key=lambda id: -votes[id])
    context, standings, any_tie = ledger.context, [], False
    for prize in range(request.prizes, 0, -1):
        leader, *others = tied = [id for id in waiting if votes[id] == votes[waiting[0]]]
        if others:
            ranked = [id for id in request.tie_break_ids if id in tied]
            if not ranked:
                raise Refusal("rosa.tie", request, "tie_break_ids", tied=tied)
            leader, any_tie = ranked[0], True
            context.step("rosa.tie-broken", tied=tied, winner=leader)
        waiting.remove(leader)
        standings.append(Standing(actor_id=leader, vote_count=votes[leader], xp=prize))
        context.step("rosa.place", leader, place=len(standings), votes=votes[leader])
        ledger.add_fixed(ledger.player(leader, request), prize, Reason.BEST_PLAYER)
    if request.tie_break_ids and not any_tie:
        note_ignored("tieBreakIds", "rosa.ignored-because-no-tie", None, context)
    return standings + [Standing(actor_id=id, vote_count=votes[id], xp=0) for id in waiting]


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
    ledger = Ledger(request, context)
    player = ledger.player(request.actor_id, request)
    if owed := owed_targets(player):
        raise Refusal("rosa.request-owed", player, "emotions", targets=owed)
    held, divided = player.free_xp + player.fixed_xp, sum(share.amount for share in request.allocations)
    if divided != held:
        raise Refusal("rosa.lock-everything", request, "allocations", held=held, divided=divided)

    levels = [trait.level for trait in player.traits]
    ledger.take_unlocked(player, Reason.LOCKING)
    for share in request.allocations:
        trait = ledger.trait(player, share.trait, share)
        if trait.kind is TraitKind.GIFT and not trait.takes_xp:
            raise Refusal("rosa.gift-takes-no-xp", share, "trait", trait=trait.name)
        ledger.lock(player, trait, share.amount, Reason.LOCKING)
    for trait in player.traits:
        ledger.raise_if_due(player, trait)
    rises = [
        Rise(trait=trait.name, level=trait.level)
        for trait, before in zip(player.traits, levels, strict=True)
        if trait.level > before
    ]
    return SpendExperienceResult(**ledger.result_fields(), rises=rises)
