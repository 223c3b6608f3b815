"""What one side's players may see of a fight."""

from dataclasses import replace

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.jad.creature.effects import label
from resolvers.jad.encounters.examples import UNDER_WAY
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_hidden
from resolvers.jad.encounters.fight.roster import require_consistent
from resolvers.jad.encounters.statuses import shown_conditions, status_of
from schema.jad.effects import Effect, EffectKind
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.encounter import Phase
from schema.jad.encounters.events import CombatantStatus, EncounterEvent, EncounterEventKind
from schema.jad.encounters.moves import Decision, MoveOption
from schema.jad.encounters.operations import EncounterViewRequest, EncounterViewResult, VisibleCombatant
from schema.refusals import Refusal

Kind = EncounterEventKind
_ABOUT_NOBODY = (Kind.ROUND_STARTED, Kind.FIGHT_ENDED)
_KEPT_TO_ITS_SIDE = (
    Kind.RESOURCE_SPENT,
    Kind.RESOURCE_REGAINED,
    Kind.TEMPORARY_HIT_POINTS,
    Kind.CONCENTRATION_ENDED,
)
_EFFECT_EVENTS = (Kind.EFFECT_GAINED, Kind.EFFECT_ENDED)
_SUFFERED = (Kind.DAMAGE, Kind.HEALING, Kind.TEMPORARY_HIT_POINTS)
_WORK_PER_ENTRY = 30
_PASSES_PER_VIEW = 30


@operation(example={"encounter": UNDER_WAY, "side": "party"})
def encounter_view(request: EncounterViewRequest, context: RuleContext) -> EncounterViewResult:
    """Shows a fight as one side's players may see it: no numbers of their foes, and no hidden foe."""
    state = request.encounter
    require_consistent(state)
    context.budget.spend((len(request.events) + len(request.options)) * _WORK_PER_ENTRY)
    fight = Fight(state, context, logged=False)
    fight.pay_for_pass(_PASSES_PER_VIEW)
    if not any(one.side == request.side for one in fight.combatants):
        raise Refusal("jad.unknown-side", request, "side", side=request.side)
    view, over = _View(fight, request.side), fight.is_over() and not state.pause
    context.step("jad.view-for", side=request.side)
    own = [one for one in fight.combatants if id_of(one) in view.own]
    # Effects lose their names, and those of one name do not add up, so the numbers are worked out first.
    statuses = [status_of(fight, one) for one in own]
    for one, status in zip(own, statuses, strict=True):
        view.strip_secrets(one, status)
    return EncounterViewResult(
        round=state.round,
        order=[id for id in state.order if id in view.visible],
        combatants=[view.combatant(one) for one in fight.combatants if id_of(one) in view.visible],
        statuses=statuses,
        next_actor_id=None if over else view.seen(_next_actor(fight)),
        decision=view.decision(state.pause.decision) if state.pause else None,
        options=list(filter(None, map(view.option, request.options))),
        events=list(filter(None, map(view.event, request.events))),
        over=over,
        winner=fight.winner() if over else None,
    )


def _next_actor(fight: Fight) -> str | None:
    state = fight.state
    if state.pause:
        return state.pause.decision.actor_id
    if state.phase is Phase.DECLARATIONS:
        return next((id_of(one) for one in fight.combatants if not one.declaration), None)
    return state.turn_id


class _View:
    """Decides for each part of an answer how much of it one side sees."""

    def __init__(self, fight: Fight, side: str) -> None:
        self._context, self._side = fight.context, side
        self.own = {id_of(one) for one in fight.combatants if one.side == side}
        self.visible = self.own | {id_of(one) for one in fight.combatants if not is_hidden(one.creature)}

    def seen(self, id: str | None) -> str | None:
        return id if id in self.visible else None

    def combatant(self, one: EncounterCombatant) -> VisibleCombatant:
        creature = one.creature
        return VisibleCombatant(
            id=id_of(one),
            name=creature.name,
            side=one.side,
            size=creature.size,
            status=creature.status,
            conditions=shown_conditions(creature),
            mount_id=self.seen(one.mount_id),
            creature=creature if creature.id in self.own else None,
        )

    def strip_secrets(self, one: EncounterCombatant, status: CombatantStatus) -> None:
        """Takes off one of the side's own creatures, and off its status, all that would tell of a foe."""
        creature = one.creature
        creature.effects = [self._effect(effect) for effect in creature.effects]
        for effect, shown in zip(creature.effects, status.effects, strict=True):
            shown.name = self._context.catalogue.show(label(effect))
        for injury in creature.injuries:
            injury.source_id = self.seen(injury.source_id)
        for risk in creature.injury_risks:
            risk.source_id = self.seen(risk.source_id)

    def _effect(self, effect: Effect) -> Effect:
        """The effect without a foe's names and DCs."""
        effect = replace(effect, target_id=self.seen(effect.target_id))
        if effect.source_id is None or effect.source_id in self.own:
            return effect
        name = self._context.name(effect.kind) if effect.kind is EffectKind.CUSTOM else None
        source = self.seen(effect.source_id)
        return replace(
            effect,
            source_id=source,
            name=name,
            spell=None,
            spell_level=0,
            save=None,
            escape_dc=None,
            holds_by_itself=False,
        )

    def decision(self, decision: Decision) -> Decision | None:
        """A question to a member of the side. It is told its own total, but not a foe's roll or DC."""
        if decision.actor_id not in self.own:
            return None
        return Decision(
            kind=decision.kind,
            actor_id=decision.actor_id,
            other_id=self.seen(decision.other_id),
            roller_id=self.seen(decision.roller_id),
            total=decision.total if decision.roller_id in self.own else None,
        )

    def option(self, option: MoveOption) -> MoveOption | None:
        targets = [id for id in option.target_ids if id in self.visible]
        if option.move.actor_id not in self.own or len(targets) < option.min_targets:
            return None
        hidden = len(option.target_ids) - len(targets)
        most = (
            min(option.max_targets, len(targets))
            if hidden and option.max_targets == len(option.target_ids)
            else option.max_targets
        )
        return replace(option, target_ids=targets, max_targets=most)

    def event(self, event: EncounterEvent) -> EncounterEvent | None:
        """The event without what belongs to a foe; None if even that it happened is a foe's secret."""
        actor, target, kind = event.actor_id, event.target_id, event.kind
        if kind in _ABOUT_NOBODY:
            return event
        if kind is Kind.LEFT:
            return event if event.only_for_side in (None, self._side) else None
        subject = target or actor
        if subject not in self.visible or (actor and actor not in self.visible and target not in self.own):
            return None
        if subject not in self.own and (
            kind in _KEPT_TO_ITS_SIDE or (kind in _EFFECT_EVENTS and not event.condition)
        ):
            return None
        own_doing = actor in self.own or (actor is None and target in self.own)
        shown = replace(
            event,
            actor_id=self.seen(actor),
            against=event.against if target in self.own and kind is Kind.ATTACK else None,
        )
        if target not in self.own if kind in _SUFFERED else not own_doing:
            shown.amount = None
        if not own_doing and kind not in (Kind.MANEUVER, Kind.INJURY):
            shown.name, shown.action_id = event.condition and self._context.name(event.condition), None
        return shown
