"""What a neglected apprentice gets up to."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.downtime.apprentices.growth import add_training_scenes, apply_rating
from resolvers.jad.downtime.scenes import add_trouble
from resolvers.jad.downtime.stronghold_benefits import effective_rating, usable_seats
from resolvers.jad.operation import operation
from schema.jad.downtime.apprentices.neglect import (
    ApprenticeNeglectRequest,
    ApprenticeNeglectResult,
    NeglectChoice,
    NeglectChoiceKind,
    NeglectEvent,
    NeglectOutcome,
)
from schema.jad.downtime.scenes import DowntimeTrouble


@dataclass(frozen=True)
class NeglectRow:
    face: int
    code: NeglectEvent
    trouble: DowntimeTrouble | None = None
    scenes_owed: int = 0
    credited_scenes: int = 0
    learns_language_or_tool: bool = False


_ROWS = [
    NeglectRow(1, NeglectEvent.DREADFUL_FAILURE, DowntimeTrouble.DISASTER, scenes_owed=1),
    NeglectRow(2, NeglectEvent.IRRESPONSIBILITY, DowntimeTrouble.ACCIDENT, scenes_owed=1),
    NeglectRow(3, NeglectEvent.DEADLY_FOLLY, DowntimeTrouble.MORTAL_DANGER, scenes_owed=1),
    NeglectRow(4, NeglectEvent.CHAOS, DowntimeTrouble.CHAOS),
    NeglectRow(5, NeglectEvent.EMBARRASSMENT, DowntimeTrouble.BAD_NAME),
    NeglectRow(6, NeglectEvent.LEAK, DowntimeTrouble.LEAK),
    NeglectRow(7, NeglectEvent.BREAKAGE),
    NeglectRow(8, NeglectEvent.DEAL, DowntimeTrouble.RASH_PROMISE),
    NeglectRow(9, NeglectEvent.NEW_APPRENTICE),
    NeglectRow(10, NeglectEvent.MYSTERY),
    NeglectRow(11, NeglectEvent.QUIET_STUDY, learns_language_or_tool=True),
    NeglectRow(12, NeglectEvent.SUCCESSFUL_EXPERIMENTS, credited_scenes=1),
]
NEGLECT = Table("apprentice-neglect", _ROWS)


@operation(
    example={
        "apprentice": {"creature": {"id": "Vít"}, "rating": 2, "seatType": "TOWER"},
        "stronghold": {"seats": [{"type": "TOWER", "rating": 3}]},
        "seed": "drak",
    },
    followed_by=["apprentice", "apprentice-task"],
)
def apprentice_neglect(request: ApprenticeNeglectRequest, context: RuleContext) -> ApprenticeNeglectResult:
    """Rolls for what a neglected apprentice does. A fitting stronghold lets a low roll be made again."""
    trainee, before = request.apprentice, request.apprentice.rating
    row = _row(request, context)
    summary = context.summary(row.code)
    context.step("jad.table-entry", trainee.creature.id, face=row.face, entry=row.code, summary=summary)
    trouble = _trouble(row, request, context)
    if trouble:
        add_trouble(request.downtime, trouble)
    add_training_scenes(trainee, 1, context, request.scenes_needed)
    return ApprenticeNeglectResult(
        **apply_rating(trainee),
        outcome=NeglectOutcome(
            face=row.face,
            code=row.code,
            name=context.name(row.code),
            summary=summary,
            trouble=trouble,
            scenes_owed=row.scenes_owed,
            learns_language_or_tool=row.learns_language_or_tool,
        ),
        credited_scenes=row.credited_scenes,
        ratings_gained=trainee.rating - before,
        stronghold=request.stronghold,
        downtime=request.downtime,
    )


def _row(request: ApprenticeNeglectRequest, context: RuleContext) -> NeglectRow:
    """Rolls on the table, with the reroll that a stronghold may allow, or takes the game master's pick."""
    actor = request.apprentice.creature.id
    fitting = [seat for seat in usable_seats(request.stronghold) if seat.type is request.apprentice.seat_type]
    if request.event:
        return NEGLECT[request.event]
    if request.stronghold and request.apprentice.seat_type is None:
        context.step("jad.neglect-no-seat-type", actor)
    first = context.tentative(lambda: context.die(len(_ROWS), "neglect", actor))
    face, reroll = first.value, NeglectChoice(kind=NeglectChoiceKind.REROLL, actor_id=actor, price=0)
    if any(face <= effective_rating(seat) for seat in fitting) and context.choices.ask(reroll):
        first.discard()
        context.step("jad.neglect-rerolled", actor, face=face, type=fitting[0].type)
        face = context.die(len(_ROWS), "neglect", actor)
    return _ROWS[face - 1]


def _trouble(
    row: NeglectRow, request: ApprenticeNeglectRequest, context: RuleContext
) -> DowntimeTrouble | None:
    """Applies an entry, and returns the trouble that it leaves for the master."""
    trainee, stronghold = request.apprentice, request.stronghold
    if row.code is NeglectEvent.CHAOS:
        if not (stronghold and any(seat.rating for seat in stronghold.seats)):
            return DowntimeTrouble.DISARRAY
        stronghold.in_chaos = True
    leave = NeglectChoice(kind=NeglectChoiceKind.LEAVE_TO_IT, actor_id=trainee.creature.id, price=1)
    if row.code is NeglectEvent.DEAL and context.choices.ask(leave):
        context.step("jad.apprentice-scene-lost", trainee.creature.id)
        trainee.scene_forfeited, trainee.scene_used = trainee.scene_used, True
        return None
    return row.trouble
