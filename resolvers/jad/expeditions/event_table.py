"""The table of an expedition's twenty events."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from schema.jad.expeditions.event_table import EventConsequence as Then
from schema.jad.expeditions.event_table import EventEntry, ExpeditionEventType, TravelRole
from schema.jad.expeditions.event_table import ExpeditionEvent as Event
from schema.jad.terms import Ability

LEADER, PATHFINDER, HUNTER, GUARD = TravelRole
ENVIRONMENT, ENCOUNTER = ExpeditionEventType
STR, DEX, CON, INT, WIS, CHA = Ability


@dataclass(frozen=True)
class EventRow:
    face: int
    code: Event
    role: TravelRole | None
    ability: Ability | None
    type: ExpeditionEventType
    on_failure: list[Then]
    on_success: list[Then]


ROWS = [
    EventRow(
        1,
        Event.TRAVELERS,
        LEADER,
        CHA,
        ENCOUNTER,
        [Then.FALSE_NEWS, Then.FIGHT, Then.SUPPLIES_LOST],
        [Then.TRADE],
    ),
    EventRow(2, Event.QUARREL, LEADER, CHA, ENCOUNTER, [Then.DISCORD], [Then.CONCORD]),
    EventRow(3, Event.REFUGE, LEADER, INT, ENCOUNTER, [Then.NO_SHORT_REST], [Then.LONG_REST]),
    EventRow(4, Event.BAD_INFORMATION, LEADER, INT, ENVIRONMENT, [Then.DETOUR], [Then.EASY_GOING]),
    EventRow(5, Event.FINDING_THE_WAY, PATHFINDER, INT, ENVIRONMENT, [Then.LOST_WAY], [Then.SHORTCUT]),
    EventRow(6, Event.CAMPSITE, PATHFINDER, INT, ENCOUNTER, [Then.COMMON_COLD], [Then.LONG_REST]),
    EventRow(7, Event.OBSTACLE, PATHFINDER, STR, ENVIRONMENT, [Then.GEAR_LOST], [Then.SALVAGE]),
    EventRow(8, Event.RISKY_LOOKOUT, PATHFINDER, STR, ENCOUNTER, [Then.FALL], [Then.FORESIGHT]),
    EventRow(9, Event.HUNT, HUNTER, WIS, ENVIRONMENT, [Then.EMPTY_STOMACHS], [Then.FEAST]),
    EventRow(
        10,
        Event.HERBS_AND_MUSHROOMS,
        HUNTER,
        WIS,
        ENVIRONMENT,
        [Then.SICKENED, Then.POISONED],
        [Then.HIT_POINTS_RESTORED, Then.HIT_DICE_RESTORED],
    ),
    EventRow(11, Event.WONDROUS_PLACE, HUNTER, DEX, ENCOUNTER, [Then.UNDEAD, Then.CURSE], [Then.BLESSING]),
    EventRow(12, Event.PREDATOR, HUNTER, DEX, ENCOUNTER, [Then.CORNERED, Then.MAULED], [Then.TROPHY]),
    EventRow(13, Event.AMBUSH, GUARD, WIS, ENCOUNTER, [Then.TRAPPED], [Then.FOREWARNED]),
    EventRow(14, Event.STORM, GUARD, WIS, ENVIRONMENT, [Then.DISASTER], [Then.REVELATION]),
    EventRow(
        15, Event.NIGHT_INTRUDER, GUARD, CON, ENCOUNTER, [Then.SUPPLIES_LOST, Then.GEAR_RUINED], [Then.LOOT]
    ),
    EventRow(
        16, Event.FUMES_AND_CURSES, GUARD, CON, ENVIRONMENT, [Then.POISONED, Then.ASLEEP], [Then.FOREWARNED]
    ),
    EventRow(
        17, Event.PEOPLE_IN_NEED, None, None, ENCOUNTER, [Then.BAD_NAME], [Then.GOOD_NAME, Then.INSPIRATION]
    ),
    EventRow(18, Event.NATURAL_HAZARD, None, None, ENVIRONMENT, [Then.DISASTER], [Then.TREASURE]),
    EventRow(
        19, Event.PLANAR_BORDER, None, None, ENVIRONMENT, [Then.OTHERWORLDLY_WRATH], [Then.OTHERWORLDLY_FAVOR]
    ),
    EventRow(20, Event.MONSTER, None, None, ENCOUNTER, [Then.CAUGHT_UNAWARES], [Then.FOREWARNED]),
]
EVENTS = Table("expedition-events", ROWS)


def draw_event(rows: list[EventRow], context: RuleContext) -> EventRow:
    """Rolls one of the rows, on a die with a side for each: a k20 for the whole table."""
    return rows[context.die(len(rows), "event") - 1]


def events_of(role: TravelRole | None) -> list[EventRow]:
    """Lists the events of one role, or all of them."""
    return [row for row in ROWS if role in (None, row.role)]


def entry_of(row: EventRow, context: RuleContext) -> EventEntry:
    """Returns the row as an answer shows it."""
    return EventEntry(
        code=row.code,
        name=context.name(row.code),
        summary=context.summary(row.code),
        face=row.face,
        role=row.role,
        ability=row.ability,
        type=row.type,
        on_failure=row.on_failure,
        on_success=row.on_success,
    )
