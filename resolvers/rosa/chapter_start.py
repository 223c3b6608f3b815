"""The start of a chapter, and the background actions that may follow it."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.awards import judged, worth
from resolvers.rosa.healing import heal_for_chapter
from resolvers.rosa.ledger import Bookkeeper, trait_of
from schema.engine.scalars import distinct
from schema.notation.grammar import parse
from schema.refusals import Refusal, needed
from schema.rosa.chapter_start import (
    BackgroundAction,
    BackgroundActionRequest,
    BackgroundActionResult,
    ChapterStartRequest,
    ChapterStartResult,
    Contribution,
    Refreshments,
)
from schema.rosa.character import Character, Motivation, MotivationStatus, SceneTally, TraitKind
from schema.rosa.ledger import Reason, TrackKind

REFRESHMENTS = {
    Refreshments.PLAIN: Reason.REFRESHMENTS,
    Refreshments.EXCELLENT: Reason.EXCELLENT_REFRESHMENTS,
    Refreshments.FEAST: Reason.FEAST,
}
TRAINABLE = (TraitKind.ABILITY, TraitKind.KNOWLEDGE, TraitKind.CAP_ATTRIBUTE)


@operation(
    example={
        "characters": [{"id": "anna", "social": {"size": 5, "lethal": 2}}, {"id": "bruno"}, {"id": "cyril"}],
        "contributions": [{"actorId": "anna", "onTime": True, "venue": True, "journalXp": 3}],
        "seed": "drak",
    },
    followed_by=["scene-start"],
)
def chapter_start(request: ChapterStartRequest, context: RuleContext) -> ChapterStartResult:
    """Opens a chapter: rolls the order, rewards the players, heals wounds and emotions, and unlocks poles.

    Free and fixed experience left from the last chapter lapses.
    """
    keeper = Bookkeeper(request, context)
    keeper.expect_free_id(request.game_master_id, request)
    keeper.expect_players(request.absent_ids, request, "absent_ids")
    distinct((given.actor_id for given in request.contributions), request, "contributions")
    present = [player for player in keeper.players if player.id not in request.absent_ids]
    order = _roll_order(present, request, context)

    for character in keeper.characters:
        keeper.take_unlocked(character, Reason.LAPSED)
    for player in present:
        keeper.add_fixed(player, worth(Reason.ARRIVAL), Reason.ARRIVAL)
    for given in request.contributions:
        player = keeper.player(given.actor_id, given)
        if given.on_time and player.id in request.absent_ids:
            raise Refusal("rosa.absent", given, "on_time", id=player.id)
        for reason, amount in _rewards(given).items():
            keeper.add_fixed(player, amount, reason)

    for character in keeper.characters:
        heal_for_chapter(character, keeper)
        _turn_the_page(character, context)
    return ChapterStartResult(**vars(keeper.result()), order=order, first_id=order[0])


def _roll_order(present: list[Character], request: ChapterStartRequest, context: RuleContext) -> list[str]:
    last = len(present) + 1
    place = request.game_master_place or last
    if place > last:
        raise Refusal("rosa.no-such-place", request, "game_master_place", last=last)
    order = context.roll_off([player.id for player in present], parse(f"k{request.order_die}"), "order")
    order.insert(place - 1, request.game_master_id)
    context.step("rosa.order", order=order)
    return order


def _rewards(given: Contribution) -> dict[Reason, int]:
    rewards = {}
    if given.on_time:
        rewards[Reason.PUNCTUALITY] = worth(Reason.PUNCTUALITY)
    if given.refreshments or given.refreshments_xp:
        reason = REFRESHMENTS[needed(given.refreshments, given, "refreshments")]
        rewards[reason] = judged(reason, given.refreshments_xp, given, "refreshments_xp")
    if given.venue:
        rewards[Reason.VENUE] = worth(Reason.VENUE)
    if given.organizing_xp:
        rewards[Reason.ORGANIZING] = judged(Reason.ORGANIZING, given.organizing_xp, given, "organizing_xp")
    if given.journal_xp:
        rewards[Reason.JOURNAL] = judged(Reason.JOURNAL, given.journal_xp, given, "journal_xp")
    return rewards


def _turn_the_page(character: Character, context: RuleContext) -> None:
    character.scene = SceneTally()
    if character.poles.locked:
        character.poles.locked = None
        context.step("rosa.poles-unlock", character.id)
    motivations = character.motivations
    if motivations.next_chapter:
        context.step("rosa.motivation-begins", character.id, motivation=motivations.next_chapter)
        motivations.chapter, motivations.next_chapter = Motivation(text=motivations.next_chapter), None
    elif motivations.chapter and motivations.chapter.status is not MotivationStatus.OPEN:
        motivations.chapter = None


@operation(
    example={
        "characters": [
            {
                "id": "anna",
                "physical": {"size": 5},
                "mental": {"size": 5},
                "traits": [{"name": "Historie", "kind": "KNOWLEDGE", "level": 1, "costs": [6]}],
            }
        ],
        "actions": [
            {
                "actorId": "anna",
                "cap": 3,
                "physical": 1,
                "mental": 2,
                "training": [{"trait": "Historie", "amount": 2}],
            }
        ],
    },
    followed_by=["chapter-start"],
)
def background_action(request: BackgroundActionRequest, context: RuleContext) -> BackgroundActionResult:
    """Resolves Akce Zázemí: burns lethal wounds up to a cap, and locks what training or study earns."""
    keeper = Bookkeeper(request, context)
    actions = _in_order(request)
    for action in actions:
        player = keeper.player(action.actor_id, action)
        burns = dict(zip(TrackKind, (action.physical, action.social, action.mental), strict=True))
        count = sum(burns.values())
        if count > action.cap:
            raise Refusal("rosa.over-cap", action, "cap", count=count, cap=action.cap)
        context.step("rosa.background-action", player.id, count=count, cap=action.cap)
        for kind, wounds in burns.items():
            keeper.burn(player, kind, Reason.BACKGROUND_ACTION, wounds)
        for lesson in action.training:
            trait = trait_of(player, lesson.trait, lesson)
            if trait.kind not in TRAINABLE:
                raise Refusal("rosa.not-trainable", lesson, "trait", trait=trait.name, kind=trait.kind)
            keeper.lock(player, trait, lesson.amount, Reason.TRAINING)
    return BackgroundActionResult(**vars(keeper.result()), actor_ids=[action.actor_id for action in actions])


def _in_order(request: BackgroundActionRequest) -> list[BackgroundAction]:
    if (order := request.order) is None:
        return request.actions
    distinct(order, request, "order")
    for action in request.actions:
        if action.actor_id not in order:
            raise Refusal("rosa.not-in-order", action, "actor_id", id=action.actor_id)
    return sorted(request.actions, key=lambda action: order.index(action.actor_id))
