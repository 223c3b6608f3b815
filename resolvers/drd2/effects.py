"""What a successful action or counter-action does to its target (následky)."""

from resolvers.drd2.ledger import Ledger
from schema.drd2.actions import Action, Effect
from schema.drd2.characters import MAX_POINTS, MAX_SCARS, Character, Scar
from schema.drd2.payments import LedgerReason
from schema.drd2.skills import Attribute

LOWEST_THREAT = 1
THREAT_CHANGES = {Effect.RAISE_THREAT: 1, Effect.TAKE_OUT: 1, Effect.LOWER_THREAT: -1}


def apply(action: Action, attribute: Attribute | None, target: Character, ledger: Ledger) -> Effect:
    """Applies an effect and returns the one that took place: a scar that has no room raises the threat."""
    effect, context = action.effect, ledger.context
    if effect is Effect.INFLICT_SCAR and attribute:
        if _has_room_for_scar(target, attribute):
            ledger.add_scar(target, Scar(attribute=attribute, level=1, name=action.scar_name))
        else:
            context.step("drd2.no-room-for-scar", target.id, attribute=attribute)
            effect = Effect.RAISE_THREAT
    if effect is Effect.GIVE_EDGE:
        ledger.change_edge(target, 1, LedgerReason.ACTION)
    if effect in THREAT_CHANGES:
        before = target.threat
        target.threat = min(max(before + THREAT_CHANGES[effect], LOWEST_THREAT), MAX_POINTS)
        rule = "drd2.threat-stays" if target.threat == before else "drd2.threat"
        context.step(rule, target.id, before=before, threat=target.threat)
    if effect is Effect.TAKE_OUT:
        context.step("drd2.taken-out", target.id)
    return effect


def _has_room_for_scar(target: Character, attribute: Attribute) -> bool:
    if target.hero:
        return target.hero.resources(attribute).limit > 0
    return not target.enemy or len(target.enemy.scars) < MAX_SCARS
