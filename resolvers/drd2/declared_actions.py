"""An action and its counter-actions as they are declared, checked before any die is thrown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from resolvers.drd2.skills import attribute_of
from resolvers.drd2.wording import note_ignored
from resolvers.engine.context import RuleContext
from schema.drd2.actions import Action, Effect, Protection, Reaction
from schema.drd2.characters import Character
from schema.drd2.skills import Attribute
from schema.refusals import Refusal, needed


class Opponent(NamedTuple):
    """Someone who reacts to an action, as the request gives them."""

    who: Character
    reaction: Reaction
    protects: Protection = Protection.EVERYONE


@dataclass
class DeclaredAction:
    who: Character
    action: Action
    attribute: Attribute | None
    targets: list[Character]


@dataclass
class DeclaredCounteraction(DeclaredAction):
    stops_all: bool
    shielded_id: str
    """Whom it keeps an area action from, even if it does not stop all of it."""
    excludes: set[str] = field(default_factory=set)


def declare(
    attacker: Character,
    action: Action,
    targets: Sequence[Character],
    opponents: Sequence[Opponent],
    context: RuleContext,
) -> tuple[DeclaredAction, list[DeclaredCounteraction]]:
    """Checks an action and the reactions to it, and finds the attribute and the targets of each."""
    everyone = [attacker, *targets, *(opponent.who for opponent in opponents)]
    keeps_accounts = any(character.has_sheet for character in everyone)

    def attribute(who: Character, action: Action) -> Attribute | None:
        if action.scar_name and action.effect is not Effect.INFLICT_SCAR:
            note_ignored("scarName", "drd2.ignored-because-no-scar", who.id, context)
        return attribute_of(who, action, required=keeps_accounts or action.effect is Effect.INFLICT_SCAR)

    declared = DeclaredAction(attacker, action, attribute(attacker, action), list(targets))
    context.budget.spend(len(opponents) * (len(targets) + len(opponents)))
    aimed_at = {target.id: target for target in targets}
    counters = {}
    for who, reaction, protects in opponents:
        if protects is Protection.SELF and who.id not in aimed_at:
            raise Refusal("drd2.not-a-target", reaction, "protects", id=who.id)
        covers, stops_all = protects is Protection.TARGET, protects is Protection.EVERYONE
        if covers and reaction.effect.harms:
            raise Refusal("drd2.covers-and-harms", reaction, "effect")
        affected = _affected(who, reaction, attacker, aimed_at, helps=covers or reaction.effect.helps)
        if reaction.target_id and reaction.effect is Effect.NONE and not covers:
            note_ignored("targetId", "drd2.ignored-because-no-effect", who.id, context)
        shielded = affected if covers else who
        counters[who.id] = DeclaredCounteraction(
            who, reaction, attribute(who, reaction), [affected], stops_all, shielded.id
        )
    for who, reaction, _ in opponents:
        for other_id in reaction.excluded_ids:
            if other_id not in counters or other_id == who.id:
                raise Refusal("drd2.excludes-nobody", reaction, "excluded_ids", id=other_id)
            counters[who.id].excludes.add(other_id)
            counters[other_id].excludes.add(who.id)
    return declared, list(counters.values())


def _affected(
    who: Character, reaction: Reaction, attacker: Character, aimed_at: Mapping[str, Character], *, helps: bool
) -> Character:
    """Finds whom a counter-action affects: the attacker if it harms, and one target if it helps."""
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
