"""The start of a chapter, and the background actions that may follow it."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.awards import checked_award, usual_award
from resolvers.rosa.healing import heal_for_chapter
from resolvers.rosa.ledger import Ledger
from resolvers.rosa.wording import shown_id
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
    ledger = Ledger(request, context)
    ledger.require_unused_id(request.game_master_id, request)
    ledger.require_players(request.absent_ids, request, "absent_ids")
    distinct((contribution.actor_id for contribution in request.contributions), request, "contributions")
    present = [player for player in ledger.players if player.id not in request.absent_ids]
    order = _roll_order(present, request, context)

    for character in ledger.characters:
        ledger.take_unlocked(character, Reason.LAPSED)
    for player in present:
        ledger.add_fixed(player, usual_award(Reason.ARRIVAL), Reason.ARRIVAL)
    for contribution in request.contributions:
        player = ledger.player(contribution.actor_id, contribution)
        if contribution.on_time and player.id in request.absent_ids:
            raise Refusal("rosa.absent", contribution, "on_time", id=player.id)
        for reason, amount in _rewards(contribution).items():
            ledger.add_fixed(player, amount, reason)

    for character in ledger.characters:
        heal_for_chapter(character, ledger)
        _reset_for_chapter(character, context)
    return ChapterStartResult(**ledger.result_fields(), order=order, first_id=order[0])


def _roll_order(present: list[Character], request: ChapterStartRequest, context: RuleContext) -> list[str]:
    """Rolls the players' order, and puts the game master in the place that they choose."""
    last = len(present) + 1
    place = request.game_master_place or last
    if place > last:
        raise Refusal("rosa.no-such-place", request, "game_master_place", last=last)
    order = context.roll_off([player.id for player in present], parse(f"k{request.order_die}"), "order")
    order.insert(place - 1, request.game_master_id)
    context.step("rosa.order", order=[shown_id(id, context) for id in order])
    return order


def _rewards(contribution: Contribution) -> dict[Reason, int]:
    """Gives the experience that a player's contribution to the session earns, by reason."""
    rewards = {}
    if contribution.on_time:
        rewards[Reason.PUNCTUALITY] = usual_award(Reason.PUNCTUALITY)
    if contribution.refreshments or contribution.refreshments_xp:
        reason = REFRESHMENTS[needed(contribution.refreshments, contribution, "refreshments")]
        rewards[reason] = checked_award(reason, contribution.refreshments_xp, contribution, "refreshments_xp")
    if contribution.venue:
        rewards[Reason.VENUE] = usual_award(Reason.VENUE)
    if contribution.organizing_xp:
        rewards[Reason.ORGANIZING] = checked_award(
            Reason.ORGANIZING, contribution.organizing_xp, contribution, "organizing_xp"
        )
    if contribution.journal_xp:
        rewards[Reason.JOURNAL] = checked_award(
            Reason.JOURNAL, contribution.journal_xp, contribution, "journal_xp"
        )
    return rewards


def _reset_for_chapter(character: Character, context: RuleContext) -> None:
    """Clears the last scene, unlocks the poles, and puts the next chapter's motivation in force."""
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
    ledger = Ledger(request, context)
    actions = _actions_in_order(request)
    for action in actions:
        player = ledger.player(action.actor_id, action)
        burns = dict(zip(TrackKind, (action.physical, action.social, action.mental), strict=True))
        count = sum(burns.values())
        if count > action.cap:
            raise Refusal("rosa.over-cap", action, "cap", count=count, cap=action.cap)
        context.step("rosa.background-action", player.id, count=count, cap=action.cap)
        for kind, wounds in burns.items():
            ledger.burn(player, kind, Reason.BACKGROUND_ACTION, wounds)
        for lesson in action.training:
            trait = ledger.trait(player, lesson.trait, lesson)
            if trait.kind not in TRAINABLE:
                raise Refusal("rosa.not-trainable", lesson, "trait", trait=trait.name, kind=trait.kind)
            ledger.lock(player, trait, lesson.amount, Reason.TRAINING)
    return BackgroundActionResult(**ledger.result_fields(), actor_ids=[action.actor_id for action in actions])


def _actions_in_order(request: BackgroundActionRequest) -> list[BackgroundAction]:
    """Sorts the actions by the chapter's order, if the request gives one."""
    if (order := request.order) is None:
        return request.actions
    distinct(order, request, "order")
    for action in request.actions:
        if action.actor_id not in order:
            raise Refusal("rosa.not-in-order", action, "actor_id", id=action.actor_id)
    return sorted(request.actions, key=lambda action: order.index(action.actor_id))
