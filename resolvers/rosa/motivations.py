"""Motivations, which are judged and chosen at the end of a chapter."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.awards import usual_award
from resolvers.rosa.ledger import Ledger
from resolvers.rosa.wording import note_ignored
from schema.refusals import Refusal
from schema.rosa.character import Character, Motivation, MotivationStatus
from schema.rosa.ledger import Currency, Reason, TrackKind
from schema.rosa.motivations import MotivationOutcome, MotivationRequest, MotivationResult, MotivationReview


@operation(
    example={
        "characters": [{"id": "anna", "motivations": {"chapter": {"text": "Najít bratra"}}}],
        "actorId": "anna",
        "chapter": {"outcome": "MET", "new": "Dostat ho z města"},
        "book": {"new": "Očistit jméno rodu"},
    },
    followed_by=["best-player", "chapter-start"],
)
def motivation(request: MotivationRequest, context: RuleContext) -> MotivationResult:
    """Judges a player's chapter, book and mystic motivations, and chooses or changes them."""
    ledger = Ledger(request, context)
    player = ledger.player(request.actor_id, request)
    held, xp = player.motivations, 0
    if not player.awakened and (request.mystic.outcome or request.mystic.new):
        raise Refusal("rosa.not-awakened", request, "mystic")

    for goal, review, reason in (
        (held.chapter, request.chapter, Reason.CHAPTER_MOTIVATION),
        (held.book, request.book, Reason.BOOK_MOTIVATION),
    ):
        if _judge(player, goal, review, context):
            ledger.add_fixed(player, usual_award(reason), reason)
            xp += usual_award(reason)
    if may_meet_avatar := _judge(player, held.mystic, request.mystic, context):
        context.step("rosa.avatar", player.id)

    if request.chapter.new:
        held.next_chapter = request.chapter.new
        context.step("rosa.next-motivation", player.id, motivation=request.chapter.new)
    if text := _new_motivation(player, held.book, request.book, context):
        _choose_for_book(player, text, request.book, ledger)
    if text := _new_motivation(player, held.mystic, request.mystic, context):
        _choose_mystic(player, text, request.mystic, context)
    return MotivationResult(**ledger.result_fields(), xp=xp, may_meet_avatar=may_meet_avatar)


def _judge(
    player: Character, goal: Motivation | None, review: MotivationReview, context: RuleContext
) -> bool:
    """Notes the verdict, and tells whether the motivation is met by it."""
    if review.outcome is None:
        return False
    if goal is None or goal.status is not MotivationStatus.OPEN:
        raise Refusal("rosa.no-open-motivation", review, "outcome")
    goal.status = MotivationStatus(review.outcome)
    context.step("rosa.motivation-judged", player.id, motivation=goal.text, outcome=review.outcome)
    return review.outcome is MotivationOutcome.MET


def _new_motivation(
    player: Character, goal: Motivation | None, review: MotivationReview, context: RuleContext
) -> str | None:
    """Gives the motivation that the player chooses, unless it is the open one that they already have."""
    if goal and goal.status is MotivationStatus.OPEN and goal.text == review.new:
        note_ignored("new", "rosa.ignored-because-same-motivation", player.id, context)
        return None
    return review.new


def _choose_for_book(player: Character, text: str, review: MotivationReview, ledger: Ledger) -> None:
    """Sets the book motivation. Replacing an open one burns an aggravated mental wound."""
    if goal := player.motivations.book:
        if goal.status is not MotivationStatus.OPEN:
            raise Refusal("rosa.wait-for-next-book", review, "new", status=goal.status)
        ledger.burn(player, TrackKind.MENTAL, Reason.CHANGING_MOTIVATION, wound=Currency.AGGRAVATED)
    player.motivations.book = Motivation(text=text)
    ledger.context.step("rosa.book-motivation", player.id, motivation=text)


def _choose_mystic(player: Character, text: str, review: MotivationReview, context: RuleContext) -> None:
    """Sets the mystic motivation, if the player has none or has spoiled the last."""
    goal = player.motivations.mystic
    if goal and goal.status is MotivationStatus.OPEN:
        raise Refusal("rosa.mystic-binds", review, "new")
    if goal and goal.status is MotivationStatus.MET:
        raise Refusal("rosa.wait-for-next-book", review, "new", status=goal.status)
    player.motivations.mystic = Motivation(text=text)
    context.step("rosa.mystic-motivation", player.id, motivation=text)
