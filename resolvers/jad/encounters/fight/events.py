"""Turns what the rules do into events."""

from collections.abc import Callable
from typing import Any

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.attacks.attack_roll import AttackRolls
from resolvers.jad.creature.effects import label
from schema.jad.checks.rolls import Degree
from schema.jad.effects import Effect
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.terms import RollKind

Kind = EncounterEventKind
Details = dict[str, Any]


class EventLog:
    """The events of one request. It listens to the rules' steps, so that no rule has to know of it."""

    def __init__(self, context: RuleContext, enabled: bool) -> None:
        self.events: list[EncounterEvent] = []
        self.enabled = enabled
        self.source_id: str | None = None
        """Whose action is being resolved, to whom healing is credited."""
        self._show = context.catalogue.show
        if enabled:
            context.observers |= {
                rule: self._observer(event) for rule, event in self._events_by_rule().items()
            }

    def add(self, event: EncounterEvent) -> None:
        if self.enabled:
            self.events.append(event)

    def _observer(self, event: Callable[[str, Details], EncounterEvent]) -> Callable[[str, Details], None]:
        return lambda id, details: self.add(event(id, details))

    def _events_by_rule(self) -> dict[str, Callable[[str, Details], EncounterEvent]]:
        return {
            "attack": _attack,
            "d20": _d20,
            "damage": _damage,
            "loss": lambda id, step: EncounterEvent(
                kind=Kind.DAMAGE,
                actor_id=step["source_id"],
                target_id=id,
                amount=step["amount"],
                damage_type=step["type"],
            ),
            "effect-gained": lambda id, step: self._effect(Kind.EFFECT_GAINED, id, step["effect"]),
            "effect-ended": lambda id, step: self._effect(Kind.EFFECT_ENDED, id, step["effect"]),
            "jad.healed": lambda id, step: self._benefit(Kind.HEALING, id, step["regained"]),
            "jad.temporary-granted": lambda id, step: self._benefit(
                Kind.TEMPORARY_HIT_POINTS, id, step["points"]
            ),
            "jad.reversed-save": lambda id, step: EncounterEvent(
                kind=Kind.SAVE, actor_id=id, success=step["degree"] in (Degree.SUCCESS, Degree.GREAT_SUCCESS)
            ),
            "jad.death-save": lambda id, step: EncounterEvent(
                kind=Kind.DEATH_SAVE,
                actor_id=id,
                amount=step["total"],
                against=step["dc"],
                success=step["success"],
            ),
            "jad.concentration-ends": lambda id, step: EncounterEvent(
                kind=Kind.CONCENTRATION_ENDED, actor_id=id
            ),
            "jad.injured": lambda id, step: EncounterEvent(
                kind=Kind.INJURY, target_id=id, name=self._show(step["injury"])
            ),
            "jad.resource-used": lambda id, step: _resource(Kind.RESOURCE_SPENT, id, step),
            "jad.resource-regained": lambda id, step: _resource(Kind.RESOURCE_REGAINED, id, step),
        }

    def _benefit(self, kind: EncounterEventKind, target: str, amount: int) -> EncounterEvent:
        return EncounterEvent(kind=kind, actor_id=self.source_id, target_id=target, amount=amount)

    def _effect(self, kind: EncounterEventKind, bearer: str, effect: Effect) -> EncounterEvent:
        return EncounterEvent(
            kind=kind,
            actor_id=effect.source_id,
            target_id=bearer,
            name=self._show(label(effect)),
            amount=(effect.weakening and effect.weakening.max_hit_point_loss) or None,
            effect_kind=effect.kind,
            condition=effect.condition,
        )


def _attack(attacker: str, details: Details) -> EncounterEvent:
    rolls: AttackRolls = details["rolls"]
    total, against = rolls.compared()
    hit, critical = details["verdict"]
    return EncounterEvent(
        kind=Kind.ATTACK,
        actor_id=attacker,
        target_id=rolls.target.id,
        amount=total,
        against=against,
        success=hit,
        critical=critical,
    )


def _d20(roller: str, details: Details) -> EncounterEvent:
    kind, outcome = Kind.SAVE if details["kind"] is RollKind.SAVE else Kind.CHECK, details["outcome"]
    return EncounterEvent(
        kind=kind, actor_id=roller, amount=outcome.total, against=outcome.dc, success=outcome.success
    )


def _damage(target: str, details: Details) -> EncounterEvent:
    most = max(details["parts"], key=lambda part: part.dealt, default=None)
    return EncounterEvent(
        kind=Kind.DAMAGE,
        actor_id=details["source_id"],
        target_id=target,
        amount=details["amount"],
        damage_type=most.type if most else None,
    )


def _resource(kind: EncounterEventKind, owner: str, details: Details) -> EncounterEvent:
    return EncounterEvent(kind=kind, actor_id=owner, name=details["resource"], amount=details["uses"])
