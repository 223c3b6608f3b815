"""An action and its counter-actions as they are declared, checked before any die falls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from resolvers.drd2.skills import attribute_of
from schema.drd2.actions import Action, Effect, Protection, Reaction
from schema.drd2.characters import Character
from schema.drd2.skills import Attribute
from schema.refusals import Refusal, needed


class Declared(NamedTuple):
    who: Character
    reaction: Reaction
    protects: Protection = Protection.EVERYONE


@dataclass
class Intent:
    who: Character
    action: Action
    attribute: Attribute | None
    targets: list[Character]


@dataclass
class CounterIntent(Intent):
    stops_all: bool
    shielded_id: str
    """Whom it keeps an area action from, even if it does not stop all of it."""
    excludes: set[str] = field(default_factory=set)


def declare(
    attacker: Character, action: Action, targets: Sequence[Character], reactions: Sequence[Declared]
) -> tuple[Intent, list[CounterIntent]]:
    everyone = [attacker, *targets, *(declared.who for declared in reactions)]
    keeps_accounts = any(character.has_sheet for character in everyone)

    def attribute(who: Character, action: Action) -> Attribute | None:
        return attribute_of(who, action, required=keeps_accounts or action.effect is Effect.INFLICT_SCAR)

    intent = Intent(attacker, action, attribute(attacker, action), list(targets))
    aimed_at = {target.id: target for target in targets}
    counters = {}
    for who, reaction, protects in reactions:
        if protects is Protection.SELF and who.id not in aimed_at:
            raise Refusal("drd2.not-a-target", reaction, "protects", id=who.id)
        covers, stops_all = protects is Protection.TARGET, protects is Protection.EVERYONE
        if covers and reaction.effect.harms:
            raise Refusal("drd2.covers-and-harms", reaction, "effect")
        affected = _affected(who, reaction, attacker, aimed_at, helps=covers or reaction.effect.helps)
        shielded = affected if covers else who
        counters[who.id] = CounterIntent(
            who, reaction, attribute(who, reaction), [affected], stops_all, shielded.id
        )
    for who, reaction, _ in reactions:
        for other_id in reaction.excluded_ids:
            if other_id not in counters or other_id == who.id:
                raise Refusal("drd2.excludes-nobody", reaction, "excluded_ids", id=other_id)
            counters[who.id].excludes.add(other_id)
            counters[other_id].excludes.add(who.id)
    return intent, list(counters.values())


def _affected(
    who: Character, reaction: Reaction, attacker: Character, aimed_at: Mapping[str, Character], *, helps: bool
) -> Character:
    """A counter-action touches one character: it harms the attacker, or helps a target of the action."""
    allowed = {} if reaction.effect.harms else dict(aimed_at)
    if helps:
        allowed.pop(attacker.id, None)
    else:
        allowed[attacker.id] = attacker
    target_id = reaction.target_id
    if target_id is None and not helps:
        target_id = attacker.id
    elif target_id is None and who.id in allowed:
        target_id = who.id
    elif target_id is None:
        target_id = needed(None, reaction, "target_id") if len(allowed) > 1 else next(iter(allowed), None)
    if target_id not in allowed:
        raise Refusal("drd2.counteraction-target", reaction, "target_id")
    return allowed[target_id]
