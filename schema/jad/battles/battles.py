"""A battle, which is decided by its flags (Vlajky)."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Dice, Id, distinct
from schema.jad.battles.group_attacks import GroupStrike
from schema.jad.battles.groups import BattleScene, CombatGroup, GroupState
from schema.jad.battles.mass_attacks import MassAttack
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import Deciding, RollChoice
from schema.jad.terms import Dc
from schema.records import Term, record, state

MAX_FLAGS = 30

FlagCount = Annotated[int, Field(ge=0, le=MAX_FLAGS)]


class FlagStatus(Term):
    """Where a flag stands. `LEFT` and `UNREACHABLE` ones go to the enemy, as lost ones do."""

    LOCKED = auto()
    OPEN = auto()
    LATE = auto()
    WON = auto()
    LOST = auto()
    LEFT = auto()
    UNREACHABLE = auto()


class FlagOutcome(Term):
    """What the characters did about a flag."""

    WON = auto()
    LOST = auto()
    LEFT = auto()


class BattleVerdict(Term):
    """How a battle ended for the characters' side."""

    VICTORY = auto()
    DRAW = auto()
    DEFEAT = auto()


@record
class BattleFlag:
    """Something that will decide the battle: a bridge, a commander, a line that must hold."""

    id: Id
    """The caller's name for it."""
    status: FlagStatus = FlagStatus.OPEN
    """The service keeps this up to date."""
    required_ids: Annotated[list[Id], Field(max_length=MAX_FLAGS)] = field(default_factory=list)
    """Flags, listed before it, that must all be won to open it."""
    first_scene: BattleScene = 1
    """The first scene in which it can be tried."""
    last_scene: BattleScene | None = None
    """The last one; null if it waits to the end."""
    essential: bool = False
    """There is no victory without it."""


Flags = Annotated[list[BattleFlag], Field(max_length=MAX_FLAGS)]


@state
class Battle:
    """A battle as the client keeps it."""

    flags: Flags
    """One or two make a skirmish, four or five a battle, ten a great one."""
    scene: BattleScene = 1
    """The scene that comes next. Each flag that is fought for takes one."""
    flags_to_win: FlagCount | None = None
    """How many a victory takes. With neither this nor an essential flag, the table judges the outcome."""
    flags_to_draw: FlagCount | None = None
    """How many save the day from being a defeat."""
    late_attempts: bool = False
    """A flag past its last scene can still be tried, at worse odds or a higher price, rather than falling."""
    over: bool = False
    """Whether it has ended."""

    def __post_init__(self) -> None:
        distinct((flag.id for flag in self.flags), self, "flags")


@record
class FlagReport:
    """The end of one flag's scene."""

    flag_id: Id
    """Which flag."""
    outcome: FlagOutcome
    """Leaving one takes no scene."""


@record
class BattleRequest(Request):
    """What has happened since the last request. With nothing, the flags are only brought up to date."""

    battle: Battle
    """Its state."""
    new_flags: Flags = field(default_factory=list)
    """Chances that the players have spotted."""
    outcomes: Annotated[list[FlagReport], Field(max_length=MAX_FLAGS)] = field(default_factory=list)
    """In the order in which they happened."""
    other_scenes: Annotated[int, Field(ge=0, le=100)] = 0
    """Scenes played after those that were about no flag, such as a move across the field."""
    end: bool = False
    """The battle stops here, and all flags not yet tried go to the enemy."""


@record
class BattleResult:
    """Where the battle stands."""

    battle: Battle
    """Ready to be sent again."""
    open_flag_ids: list[str]
    """Those that can be tried now."""
    flags_won: int
    """By the characters."""
    flags_lost: int
    """To the enemy, in any way."""
    verdict: BattleVerdict | None
    """Once it is over, if the battle's terms decide it."""


@record
class BattleReinforcementsRequest(Request):
    """The roll at the start of a round for whether reinforcements arrive."""

    rounds_played: Annotated[int, Field(ge=0, le=1000)]
    """Before this one."""
    dice: Dice | None = None
    """In place of the k6."""
    dc: Dc = 9
    """What the dice and the rounds must reach."""


@record
class BattleReinforcementsResult:
    """Whether they are here."""

    total: int
    """The dice and the rounds."""
    arrived: bool
    """Whether it was enough."""


@record
class Fortification:
    """Walls and their defenders."""

    attack: MassAttack | None = None
    """Their opportunity attack, needed if they make one."""
    strikes_on_approach: bool = False
    """It attacks a group that comes near."""
    needs_equipment: bool = False
    """It cannot be stormed without ladders, rams or the like."""
    high_walls: bool = False
    """The assault has disadvantage."""
    towers: bool = False
    """It attacks a group whose assault fails."""


@record
class BattleAssaultRequest(Request, Deciding, RollOptions):
    """A group storms a fortification, with a check on Athletics."""

    group: CombatGroup
    """Who storms it."""
    fortification: Fortification
    """What they face."""
    dc: Dc
    """The number to meet or beat."""
    equipped: bool = False
    """The group has what it takes to get over the walls."""
    at_the_walls: bool = False
    """It is there already, as after a failed assault, and need not approach."""
    scene: BattleScene | None = None
    """For an army, the scene of the battle, in which it may act once."""


@record
class BattleAssaultResult(GroupState):
    """How the assault went."""

    success: bool
    """Whether the group is over the walls."""
    check: Outcome | None
    """The roll; null if the group broke up on the way."""
    strikes: list[GroupStrike]
    """The fortification's attacks."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do about a failed check."""
