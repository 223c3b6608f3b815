"""Which event comes next, and the scout's looks at it."""

from resolvers.engine.context import RuleContext
from resolvers.jad.expeditions.event_table import EVENTS, ROWS, EventRow, draw_event, entry_of, events_of
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.progress import pursuers_are_next, require_between_events
from resolvers.jad.expeditions.roles import carry_modifier, swap_roles
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.expeditions.event_table import ExpeditionEvent
from schema.jad.expeditions.events import (
    EventSelection,
    ExpeditionLookAheadRequest,
    ExpeditionLookAheadResult,
    LookAheadChoice,
    LookAheadChoiceKind,
)
from schema.jad.expeditions.expedition import EventModifier, Expedition
from schema.refusals import Refusal


@operation(
    example={"expedition": {**UNDERWAY, "looksAhead": 2}, "seed": "drak"}, followed_by=["expedition-event"]
)
def expedition_look_ahead(
    request: ExpeditionLookAheadRequest, context: RuleContext
) -> ExpeditionLookAheadResult:
    """Spends one of a great scout's two looks at the next event: meet it with advantage, or avoid it."""
    expedition = request.expedition
    require_between_events(expedition)
    if not expedition.looks_ahead:
        raise Refusal("jad.no-looks-ahead", expedition, "looks_ahead")
    if EventModifier.SCOUTED in expedition.edges:
        raise Refusal("jad.scouted-already", expedition, "edges")
    swap_roles(expedition, request.roles, request)
    pursuers = pursuers_are_next(expedition)
    seen = pick_event(expedition, request, pursuers, context)
    expedition.looks_ahead -= 1
    context.step("jad.event-foreseen", event=seen.code, type=seen.type)

    avoiding = context.choices.ask(LookAheadChoice(kind=LookAheadChoiceKind.AVOID, price=0))
    if avoiding:
        others = [row for row in ROWS if (row.role, row.type) != (seen.role, seen.type)]
        if avoiding.event and EVENTS[avoiding.event] not in others:
            raise Refusal("jad.event-too-alike", avoiding, "event", event=seen.code)
        expedition.next_event, expedition.foreseen = avoiding.event or draw_event(others, context).code, False
        if pursuers:
            expedition.pursued = False
        context.step("jad.event-avoided")
    else:
        expedition.next_event, expedition.foreseen = seen.code, True
        carry_modifier(expedition, EventModifier.SCOUTED)
    return ExpeditionLookAheadResult(
        event=entry_of(seen, context),
        avoided=avoiding is not None,
        expedition=expedition,
    )


def pick_event(
    expedition: Expedition, selection: EventSelection, pursuers: bool, context: RuleContext
) -> EventRow:
    """Returns the next event: the one that is settled or picked, the pursuers' ambush, or a rolled one."""
    if not expedition.events_left:
        raise Refusal("jad.no-events-left", expedition, "events_left")
    if expedition.next_event and selection.event not in (None, expedition.next_event):
        raise Refusal("jad.event-settled", selection, "event", event=expedition.next_event)
    code = expedition.next_event or selection.event or (ExpeditionEvent.AMBUSH if pursuers else None)
    if code is None:
        return draw_event(events_of(selection.role), context)
    note_ignored(selection, ["role"], "jad.ignored-because-event-not-rolled", context)
    return EVENTS[code]
