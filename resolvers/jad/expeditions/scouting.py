"""Which event comes next, and the scout's looks at it."""

from resolvers.engine.context import RuleContext
from resolvers.jad.expeditions.course import require_between_events
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.roles import carry, swap_roles
from resolvers.jad.expeditions.table import EVENTS, ROWS, EventRow, draw_event, entry_of, events_of
from resolvers.jad.operation import operation
from schema.jad.expeditions.events import ExpeditionEvent
from schema.jad.expeditions.expedition import ExpeditionEdge
from schema.jad.expeditions.journey import (
    ExpeditionEventRequest,
    ExpeditionLookAheadRequest,
    ExpeditionLookAheadResult,
    LookAheadChoice,
    LookAheadChoiceKind,
)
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
    if ExpeditionEdge.SCOUTED in expedition.edges:
        raise Refusal("jad.scouted-already", expedition, "edges")
    swap_roles(expedition, request.roles, request)
    seen = upcoming(request, expedition.pursued and expedition.events_left == 1, context)
    expedition.looks_ahead -= 1
    context.step("jad.event-foreseen", event=seen.code, type=seen.type)

    avoiding = context.choices.ask(LookAheadChoice(kind=LookAheadChoiceKind.AVOID, price=0))
    if avoiding:
        others = [row for row in ROWS if (row.role, row.type) != (seen.role, seen.type)]
        if avoiding.event and EVENTS[avoiding.event] not in others:
            raise Refusal("jad.event-too-alike", avoiding, "event", event=seen.code)
        expedition.next_event, expedition.foreseen = avoiding.event or draw_event(others, context).code, False
        context.step("jad.event-avoided")
    else:
        expedition.next_event, expedition.foreseen = seen.code, True
        carry(expedition, ExpeditionEdge.SCOUTED)
    return ExpeditionLookAheadResult(
        event=entry_of(seen, context),
        avoided=avoiding is not None,
        expedition=expedition,
    )


def upcoming(
    request: ExpeditionEventRequest | ExpeditionLookAheadRequest, pursuers: bool, context: RuleContext
) -> EventRow:
    expedition = request.expedition
    if not expedition.events_left:
        raise Refusal("jad.no-events-left", expedition, "events_left")
    if expedition.next_event and request.event not in (None, expedition.next_event):
        raise Refusal("jad.event-settled", request, "event", event=expedition.next_event)
    code = expedition.next_event or request.event or (ExpeditionEvent.AMBUSH if pursuers else None)
    return EVENTS[code] if code else draw_event(events_of(request.role), context)
