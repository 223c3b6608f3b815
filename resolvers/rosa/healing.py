"""What heals when a book, a chapter or a scene begins."""

from resolvers.engine.context import RuleContext
from resolvers.rosa.ledger import WORK_PER_CHANGE, Ledger, add_wounds, track_of
from resolvers.rosa.wording import amount_in_words, emotion_name
from schema.rosa.character import Character, Emotion
from schema.rosa.ledger import Currency, TrackKind


def heal_emotions_for_book(character: Character, context: RuleContext) -> list[Emotion]:
    """Heals each emotion's bashing wounds and its one worst wound. Returns those with none, which vanish."""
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
            name = emotion_name(emotion, context)
            context.step("rosa.emotion-vanishes", character.id, emotion=name, target=emotion.target_id)
    character.emotions = lasting
    return vanished


def heal_for_chapter(character: Character, ledger: Ledger) -> None:
    """Heals each track's lethal wounds or else an aggravated one, and each emotion a severity lower."""
    for kind in TrackKind:
        track = track_of(character, kind)
        if track.lethal:
            ledger.heal(character, kind, Currency.LETHAL, track.lethal)
        elif track.aggravated:
            ledger.heal(character, kind, Currency.AGGRAVATED, 1)
    for emotion in character.emotions:
        if emotion.bashing:
            _heal_emotion(character, emotion, Currency.BASHING, emotion.bashing, ledger.context)
        elif emotion.lethal:
            _heal_emotion(character, emotion, Currency.LETHAL, 1, ledger.context)


def heal_for_scene(character: Character, ledger: Ledger) -> None:
    """Heals the bashing wounds on all three tracks."""
    for kind in TrackKind:
        ledger.heal(character, kind, Currency.BASHING, track_of(character, kind).bashing)


def _heal_emotion(
    character: Character, emotion: Emotion, wound: Currency, count: int, context: RuleContext
) -> None:
    if count:
        context.budget.spend(WORK_PER_CHANGE)
        add_wounds(emotion, wound, -count)
        name, amount = emotion_name(emotion, context), amount_in_words(count, wound, context)
        context.step(
            "rosa.emotion-heals", character.id, emotion=name, target=emotion.target_id, amount=amount
        )
