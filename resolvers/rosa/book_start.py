"""The start of a book."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.healing import heal_emotions_for_book
from resolvers.rosa.ledger import Ledger
from schema.rosa.book_start import BookStartRequest, BookStartResult, VanishedEmotion
from schema.rosa.character import Character


@operation(
    example={
        "characters": [
            {
                "id": "anna",
                "emotions": [
                    {"kind": "DESIRE", "targetId": "bruno", "bashing": 2, "lethal": 1, "aggravated": 1},
                    {"kind": "OTHER", "name": "Vztek", "targetId": "cyril", "bashing": 1},
                ],
            }
        ]
    },
    followed_by=["chapter-start"],
)
def book_start(request: BookStartRequest, context: RuleContext) -> BookStartResult:
    """Carries characters into a new book: emotions heal or vanish, and motivations and limits start anew."""
    ledger = Ledger(request, context)
    for id in request.new_ids:
        ledger.character(id, request, "new_ids")
    context.step("rosa.book-starts")
    vanished = []
    for character in ledger.characters:
        if character.id not in request.new_ids:
            gone = heal_emotions_for_book(character, context)
            vanished += [VanishedEmotion(actor_id=character.id, emotion=emotion) for emotion in gone]
            _close_last_book(character, context)
    return BookStartResult(**ledger.result_fields(), vanished=vanished)


def _close_last_book(character: Character, context: RuleContext) -> None:
    """Ends the motivations of the last book, and carries over the requests that are still open."""
    motivations = character.motivations
    if motivations.book or motivations.mystic:
        motivations.book = motivations.mystic = None
        context.step("rosa.motivations-end", character.id)
    character.requests = [request for request in character.requests if not request.closed]
    for request in character.requests:
        request.carried_over = True
        context.step("rosa.request-carried", character.id, target=request.target_id)
