"""How a step names what gives a roll advantage, disadvantage or a set result, and whose it is."""

from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.condition_rules import ExhaustionLevel
from schema.jad.effects import EffectKind
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Condition


class OnOpponent(NamedTuple):
    """A source that lies on the other party to the roll."""

    source: str


RollSource = str | OnOpponent
"""A term, or the name of a custom effect."""

# By the kind of source, the text for the roller's own and for the opponent's. Any other is shown as it is.
_TEXTS: dict[type, tuple[str | None, str]] = {
    Condition: ("jad.own-condition", "jad.opponents-condition"),
    InjuryKind: ("jad.own-injury", "jad.opponents-injury"),
    ExhaustionLevel: (None, "jad.opponents-exhaustion"),
    EffectKind: (None, "jad.opponents-effect"),
    str: (None, "jad.opponents-effect"),
}


def describe_sources(sources: list[RollSource], context: RuleContext, reverse: bool = False) -> list[str]:
    """The sources as the roller would name them or, with `reverse`, as its opponent would."""
    described = []
    for source in sources:
        name = source.source if isinstance(source, OnOpponent) else source
        own, opponents = _TEXTS.get(type(name), (None, None))
        text = opponents if isinstance(source, OnOpponent) != reverse else own
        described.append(context.text(text, name=name) if text and context.explain else name)
    return described
