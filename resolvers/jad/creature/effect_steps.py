"""The steps that tell of a condition or an effect as it starts and ends."""

from collections.abc import Iterable

from resolvers.engine.context import RuleContext
from resolvers.engine.texts import Qualified
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.terms import Condition

# The end of a loss is told as what comes back.
_REGAINED: dict[object, str] = {
    EffectKind.NO_ACTION: "jad.action-regained",
    EffectKind.NO_BONUS_ACTION: "jad.bonus-action-regained",
    EffectKind.NO_REACTION: "jad.reaction-regained",
    EffectKind.REACTION_SPENT: "jad.reaction-regained",
    EffectKind.ROOTED: "jad.movement-regained",
    EffectKind.SLOWED: "jad.speed-regained",
}


def explain_gained(creature: Creature, label: str | Qualified, context: RuleContext) -> None:
    """Adds the step for a new condition or effect, given by its `label`."""
    if isinstance(label, EffectKind):
        sentence = context.summary(label)
    else:
        sentence = context.text(
            "jad.condition-starts" if _is_condition(label) else "jad.effect-starts", name=label
        )
    context.step("jad.effect-gained", creature.id, sentence=sentence)


def explain_ended(creature: Creature, labels: Iterable[str | Qualified], context: RuleContext) -> None:
    """Adds one step for all the conditions and effects that end together."""
    sentences = dict.fromkeys(_ending(label, context) for label in labels if context.explain)
    context.step("jad.effects-end", creature.id, sentences=" ".join(sentences))


def _ending(label: str | Qualified, context: RuleContext) -> str:
    if isinstance(label, EffectKind) and label in _REGAINED:
        return context.text(_REGAINED[label])
    return context.text("jad.condition-ends" if _is_condition(label) else "jad.effect-ends", name=label)


def _is_condition(label: str | Qualified) -> bool:
    return isinstance(label, Condition | Qualified)
