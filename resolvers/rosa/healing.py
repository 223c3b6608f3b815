"""What heals when a book, a chapter or a scene begins."""

from resolvers.engine.context import RuleContext
from resolvers.rosa.ledger import Bookkeeper, track_of
from schema.rosa.character import Character, Emotion
from schema.rosa.ledger import Currency, TrackKind


def heal_emotions_for_book(character: Character, context: RuleContext) -> list[Emotion]:
    """All bashing wounds and the one worst wound. Returns the emotions that had no such wound, and vanish."""
    lasting: list[Emotion] = []
    vanished: list[Emotion] = []
    for emotion in character.emotions:
        (lasting if emotion.aggravated or emotion.lethal else vanished).append(emotion)
        _heal_emotion(character, emotion, Currency.BASHING, emotion.bashing, context)
        if emotion.aggravated:
            _heal_emotion(character, emotion, Currency.AGGRAVATED, 1, context)
        elif emotion.lethal:
            _heal_emotion(character, emotion, Currency.LETHAL, 1, context)
        else:
            name = emotion.name or emotion.kind
            context.step("rosa.emotion-vanishes", character.id, emotion=name, target=emotion.target_id)
    character.emotions = lasting
    return vanished


def heal_for_chapter(character: Character, keeper: Bookkeeper) -> None:
    for kind in TrackKind:
        track = track_of(character, kind)
        if track.lethal:
            keeper.heal(character, kind, Currency.LETHAL, track.lethal)
        elif track.aggravated:
            keeper.heal(character, kind, Currency.AGGRAVATED, 1)
    for emotion in character.emotions:
        if emotion.bashing:
            _heal_emotion(character, emotion, Currency.BASHING, emotion.bashing, keeper.context)
        elif emotion.lethal:
            _heal_emotion(character, emotion, Currency.LETHAL, 1, keeper.context)


def heal_for_scene(character: Character, keeper: Bookkeeper) -> None:
    for kind in TrackKind:
        keeper.heal(character, kind, Currency.BASHING, track_of(character, kind).bashing)


def _heal_emotion(
    character: Character, emotion: Emotion, wound: Currency, count: int, context: RuleContext
) -> None:
    if count:
        setattr(emotion, wound.lower(), getattr(emotion, wound.lower()) - count)
        name, target = emotion.name or emotion.kind, emotion.target_id
        context.step(
            "rosa.emotion-heals", character.id, emotion=name, target=target, wound=wound, count=count
        )
