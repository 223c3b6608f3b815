"""The table of an expedition's events, and what may come of them."""

from enum import auto

from schema.jad.terms import Ability
from schema.records import Term, record


class TravelRole(Term):
    """The four roles on the way: Vůdce, Průzkumník, Lovec, Strážce."""

    LEADER = auto()
    PATHFINDER = auto()
    HUNTER = auto()
    GUARD = auto()


class ExpeditionEventType(Term):
    """Supplies bear on events of the environment, and the scout's news on encounters."""

    ENVIRONMENT = auto()
    ENCOUNTER = auto()


class ExpeditionEvent(Term):
    """The twenty events, in the order of the table."""

    TRAVELERS = auto()
    QUARREL = auto()
    REFUGE = auto()
    BAD_INFORMATION = auto()
    FINDING_THE_WAY = auto()
    CAMPSITE = auto()
    OBSTACLE = auto()
    RISKY_LOOKOUT = auto()
    HUNT = auto()
    HERBS_AND_MUSHROOMS = auto()
    WONDROUS_PLACE = auto()
    PREDATOR = auto()
    AMBUSH = auto()
    STORM = auto()
    NIGHT_INTRUDER = auto()
    FUMES_AND_CURSES = auto()
    PEOPLE_IN_NEED = auto()
    NATURAL_HAZARD = auto()
    PLANAR_BORDER = auto()
    MONSTER = auto()


class EventConsequence(Term):
    """What an event may bring: first on a failure, then on a success."""

    FALSE_NEWS = auto()
    FIGHT = auto()
    SUPPLIES_LOST = auto()
    DISCORD = auto()
    NO_SHORT_REST = auto()
    DETOUR = auto()
    LOST_WAY = auto()
    COMMON_COLD = auto()
    GEAR_LOST = auto()
    FALL = auto()
    EMPTY_STOMACHS = auto()
    SICKENED = auto()
    POISONED = auto()
    UNDEAD = auto()
    CURSE = auto()
    CORNERED = auto()
    MAULED = auto()
    TRAPPED = auto()
    DISASTER = auto()
    GEAR_RUINED = auto()
    ASLEEP = auto()
    BAD_NAME = auto()
    OTHERWORLDLY_WRATH = auto()
    CAUGHT_UNAWARES = auto()
    RESERVE_SPENT = auto()

    TRADE = auto()
    CONCORD = auto()
    LONG_REST = auto()
    EASY_GOING = auto()
    SHORTCUT = auto()
    SALVAGE = auto()
    FORESIGHT = auto()
    FEAST = auto()
    HIT_POINTS_RESTORED = auto()
    HIT_DICE_RESTORED = auto()
    BLESSING = auto()
    TROPHY = auto()
    FOREWARNED = auto()
    REVELATION = auto()
    LOOT = auto()
    GOOD_NAME = auto()
    INSPIRATION = auto()
    TREASURE = auto()
    OTHERWORLDLY_FAVOR = auto()


@record
class ConsequenceEntry:
    """One consequence of an event."""

    code: EventConsequence
    """Which."""
    name: str
    """Its name."""
    summary: str
    """What it does."""


@record
class EventEntry:
    """A row of the table of events."""

    code: ExpeditionEvent
    """Which."""
    name: str
    """Its name."""
    summary: str
    """What happens."""
    face: int
    """Its number on the k20."""
    role: TravelRole | None
    """Who rolls; null where the game master says."""
    ability: Ability | None
    """What they roll on; null where the game master says."""
    type: ExpeditionEventType
    """Environment or encounter."""
    on_failure: list[EventConsequence]
    """What it threatens. The game master picks one."""
    on_success: list[EventConsequence]
    """What it offers. The game master picks one."""
