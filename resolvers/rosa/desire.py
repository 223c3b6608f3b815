"""Desire (Touha) at degree 2, and the limits on the emotional requests that go with it."""

from resolvers.engine.context import RuleContext
from schema.refusals import Refusal, needed
from schema.rosa.character import MAX_EMOTIONS, Character, Emotion, EmotionKind, RequestProgress

REQUEST_DEGREE = 2


def owed_targets(player: Character) -> list[str]:
    """Lists those of whom the player must make a request. Once the book's limit is reached, it is nobody."""
    if player.composure is not None and len(_requests_in_this_book(player)) >= player.composure:
        return []
    exempt = {player.id} | {request.target_id for request in player.requests if not request.closed}
    return [
        desire.target_id
        for desire in player.desires
        if desire.degree >= REQUEST_DEGREE and not desire.requested and desire.target_id not in exempt
    ]


def require_room_for_request(player: Character, target: Character, record: object) -> None:
    """Refuses a new request that breaks a limit: composure, requests owed, or the half made of players."""
    composure = needed(player.composure, player, "composure")
    made, owed = _requests_in_this_book(player), owed_targets(player)
    if len(made) >= composure:
        raise Refusal("rosa.request-limit", player, "composure", composure=composure)
    if target.id in owed:
        return
    if len(made) + len(owed) >= composure:
        raise Refusal("rosa.request-owed", record, "target_id", targets=owed)
    on_players = sum(not request.npc for request in made)
    if target.npc and 2 * on_players < len(made) + 1:
        raise Refusal("rosa.half-on-players", record, "target_id", players=on_players, total=len(made) + 1)


def raise_desire(player: Character, target: Character, context: RuleContext) -> None:
    """Gives the player Desire for the target at degree 2, as making a request does."""
    desire = _desire_for(player, target)
    if desire is None:
        if len(player.emotions) == MAX_EMOTIONS:
            raise Refusal("rosa.too-many", player, "emotions", limit=MAX_EMOTIONS)
        desire = Emotion(kind=EmotionKind.DESIRE, target_id=target.id)
        player.emotions.append(desire)
    if desire.degree < REQUEST_DEGREE:
        composure = needed(player.composure, player, "composure")
        if sum(emotion.degree == REQUEST_DEGREE for emotion in player.emotions) >= composure:
            raise Refusal("rosa.emotion-limit", player, "emotions", composure=composure)
        desire.degree = REQUEST_DEGREE
        context.step("rosa.desire", player.id, target=target.id)


def mark_requested(player: Character, target: Character) -> None:
    """Notes that the duty to ask is met. Any stage meets it, or closing a request would call for another."""
    desire = _desire_for(player, target)
    if desire and desire.degree >= REQUEST_DEGREE:
        desire.requested = True


def _desire_for(player: Character, target: Character) -> Emotion | None:
    return next((desire for desire in player.desires if desire.target_id == target.id), None)


def _requests_in_this_book(player: Character) -> list[RequestProgress]:
    return [request for request in player.requests if not request.carried_over]
