"""Whether a creature is able to act, and against whom."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.condition_rules import (
    active_rules,
    cause_of,
    has,
    has_any,
    is_unhindered,
    without_injuries,
)
from resolvers.jad.creature.effects import end_concentration, end_effects, upsert_effect
from resolvers.jad.creature.vitality import is_dead, require_alive
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import ActionKind, Circumstance, Condition
from schema.records import Term
from schema.refusals import Refusal

CIRCUMSTANCES: dict[ActionKind, set[Circumstance]] = {
    ActionKind.ACTION: set(),
    ActionKind.BONUS_ACTION: {Circumstance.BONUS_ACTION},
    ActionKind.REACTION: {Circumstance.REACTION},
}
_LOSSES = {
    ActionKind.ACTION: EffectKind.NO_ACTION,
    ActionKind.BONUS_ACTION: EffectKind.NO_BONUS_ACTION,
    ActionKind.REACTION: EffectKind.NO_REACTION,
}
_NOT_ALERT = (Condition.INCAPACITATED, EffectKind.SURPRISED)
_UNSEEN = (Condition.INVISIBLE, EffectKind.HIDDEN)


def obstacle(creature: Creature, kind: ActionKind) -> Term | None:
    """The first thing that takes this kind of action away: a cause, rather than what it includes."""
    if is_unhindered(creature):
        return None
    losses = (Condition.INCAPACITATED, _LOSSES[kind])
    found = active_rules(creature)
    for row, _ in found:
        if row.code in losses:
            return cause_of(row.code, creature, found)
    return None


def can_take(creature: Creature, kind: ActionKind) -> bool:
    return not is_dead(creature) and obstacle(creature, kind) is None


def is_alert(creature: Creature) -> bool:
    """Whether it can do the small things that take no action."""
    return not has_any(creature, _NOT_ALERT)


def require_able(creature: Creature, kind: ActionKind, inspired: bool = False) -> None:
    """Refuses an action that the creature cannot take. Inspiration wins back what an injury took."""
    require_alive(creature)
    if cause := obstacle(without_injuries(creature) if inspired else creature, kind):
        raise Refusal("jad.cannot-act", creature, action=kind, cause=cause)


def spend_reaction(creature: Creature, context: RuleContext) -> None:
    """Spends the reaction, and with it whatever was readied."""
    upsert_effect(creature, Effect(kind=EffectKind.REACTION_SPENT, until=Until.OWN_TURN_START))
    context.step("jad.reaction-spent", creature.id)
    end_effects(creature, lambda effect: effect.kind is EffectKind.READIED_ACTION, context)
    if has(creature, EffectKind.READIED_SPELL):
        end_concentration(creature, context)


def comes_from(creature: Creature, code: Term, other: str | None) -> bool:
    """Whether a condition or an effect on the creature names the other one."""
    return other is not None and any(
        row.code is code and party == other for row, party in active_rules(creature)
    )


def require_free_to_attack(attacker: Creature, target_id: str | None) -> None:
    if attacker.effects and comes_from(attacker, Condition.CHARMED, target_id):
        raise Refusal("jad.charmed", attacker, "effects")


def sees(observer: Creature | None, other: Creature | None) -> bool:
    blind = observer is not None and has(observer, Condition.BLINDED)
    return not blind and not (other and has_any(other, _UNSEEN))
