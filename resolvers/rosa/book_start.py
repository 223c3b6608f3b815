"""The start of a book."""

from resolvers.declarations import operation
from resolvers.play import Play
from resolvers.rosa.bookkeeper import Bookkeeper
from resolvers.rosa.healing import heal_emotions_for_book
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
    }
)
def book_start(request: BookStartRequest, play: Play) -> BookStartResult:
    """Carries characters into a new book: emotions heal or vanish, and motivations and limits start anew."""
    keeper = Bookkeeper(request, play)
    for id in request.new_ids:
        keeper.character(id, request, "new_ids")
    play.step("rosa.book-starts")
    vanished = []
    for character in keeper.characters:
        if character.id not in request.new_ids:
            gone = heal_emotions_for_book(character, play)
            vanished += [VanishedEmotion(actor_id=character.id, emotion=emotion) for emotion in gone]
            _close_last_book(character, play)
    return BookStartResult(**vars(keeper.result()), vanished=vanished)


def _close_last_book(character: Character, play: Play) -> None:
    motivations = character.motivations
    if motivations.book or motivations.mystic:
        motivations.book = motivations.mystic = None
        play.step("rosa.motivations-end", character.id)
    character.requests = [request for request in character.requests if not request.closed]
    for request in character.requests:
        request.carried_over = True
        play.step("rosa.request-carried", character.id, target=request.target_id)
