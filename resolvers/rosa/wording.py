"""Steps that are put together from several texts, because Czech declines the names in them."""

from resolvers.engine.context import RuleContext
from schema.rosa.character import Emotion, EmotionKind
from schema.rosa.ledger import GAME_MASTER, Currency, LedgerEntry, Reason, TrackKind

_AMOUNTS = {
    Currency.FREE_XP: "rosa.free-points",
    Currency.FIXED_XP: "rosa.fixed-points",
    Currency.LOCKED_XP: "rosa.locked-points",
    Currency.BASHING: "rosa.bashing-wounds",
    Currency.LETHAL: "rosa.lethal-wounds",
    Currency.AGGRAVATED: "rosa.aggravated-wounds",
}
_ON_TRACK = {
    TrackKind.PHYSICAL: "rosa.on-physical",
    TrackKind.SOCIAL: "rosa.on-social",
    TrackKind.MENTAL: "rosa.on-mental",
}
_LOSSES = {Reason.LAPSED: "rosa.lapses", Reason.LOCKING: "rosa.divides"}


def explain_entry(entry: LedgerEntry, context: RuleContext) -> None:
    """Says who gained or paid what, and why."""
    if not context.explain:
        return
    amount, actor = amount_in_words(abs(entry.amount), entry.currency, context), entry.actor_id
    if entry.track:
        rule = "rosa.heal" if entry.amount > 0 else "rosa.burn"
        context.step(
            rule, actor, reason=entry.reason, amount=amount, track=context.text(_ON_TRACK[entry.track])
        )
        return
    change = "rosa.earns" if entry.amount > 0 else _LOSSES.get(entry.reason, "rosa.costs")
    sentence = context.text(change, reason=entry.reason, amount=amount)
    context.step("rosa.locked-xp" if entry.trait else "rosa.xp", actor, change=sentence, trait=entry.trait)


def amount_in_words(count: int, currency: Currency, context: RuleContext) -> str:
    return context.text(_AMOUNTS[currency], count=count)


def emotion_name(emotion: Emotion, context: RuleContext) -> str:
    """Gives the name that follows the word "emotion" in a step, with its space, or nothing if it has none."""
    name = emotion.name or (emotion.kind if emotion.kind is EmotionKind.DESIRE else None)
    return " " + context.text("rosa.quoted", name=name) if name else ""


def shown_id(id: str, context: RuleContext) -> str:
    """Gives an id as a step shows it. The game master's default one becomes their title."""
    return context.text("rosa.game-master") if id == GAME_MASTER else id


def note_ignored(field: str, reason: str, actor: str | None, context: RuleContext) -> None:
    """Says that a field of the request had no effect. `reason` names the text that says why."""
    context.step("rosa.field-ignored", actor, field=field, reason=context.text(reason))
