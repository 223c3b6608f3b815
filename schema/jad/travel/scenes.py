"""The scenes of a travel montage (Koláž cesty)."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart
from schema.jad.effects import Until
from schema.jad.hardship.rests import AllowedRests
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, Condition, Count, Dc, Exhaustion, Skill
from schema.jad.travel.pace import Pace
from schema.jad.travel.party import (
    Approaches,
    Party,
    PartyChoice,
    PartyChoices,
    PartyIds,
    PartyRoll,
    require_named,
)
from schema.records import Term, record
from schema.refusals import Refusal


@record
class RoadEncounter:
    """Meeting someone or something on the way."""

    pace: Pace = Pace.NORMAL
    """A fast party notices less."""
    stealth_dc: Dc | None = None
    """If given, a slow party tries to slip by with a group check of Stealth."""
    approaches: Approaches = field(default_factory=list)
    """What any member adds to that check."""
    formation: bool = False
    """The party keeps to the order in which it is listed. Otherwise its order is random."""
    first_id: Id | None = None
    """Who always walks first."""
    last_id: Id | None = None
    """Who always walks last."""


@record
class RoadRisk:
    """A risk that the party chose to run, settled by a check or by chance alone."""

    dc: Dc | None = None
    """Of the check that averts it."""
    approaches: Approaches = field(default_factory=list)
    """Who makes that check, and on what. Several make it as a group."""
    chance: Annotated[int, Field(ge=0, le=100)] | None = None
    """In place of a check: the threat comes true if a k100 shows this or less."""

    def __post_init__(self) -> None:
        by_check = self.dc is not None and bool(self.approaches)
        if by_check == (self.chance is not None):
            raise Refusal("jad.risk-check-or-chance", self)


@record
class RoadTrouble:
    """An obstacle, settled by one roll each, and what it costs those who fail."""

    dc: Dc
    """The number to meet or beat."""
    save_ability: Ability | None = None
    """The save to roll. Without it, the roll is a check."""
    ability: Ability | None = None
    """The ability of the check."""
    skill: Skill | None = None
    """The skill of the check."""
    target_ids: PartyIds = field(default_factory=list)
    """Who rolls. If empty, everyone."""
    approaches: Approaches = field(default_factory=list)
    """What any of them adds to the roll."""
    damage: Annotated[list[DamagePart], Field(max_length=20)] = field(default_factory=list)
    """Rolled once, and dealt to each who fails."""
    exhaustion: Exhaustion = 0
    """Levels gained by each who fails."""
    hit_dice_lost: Count = 0
    """Hit dice lost by each who fails."""
    spell_slots_lost: Count = 0
    """Spell slots lost by each who fails, the lowest first."""
    condition: Condition | None = None
    """Put on each who fails."""
    until: Until | None = None
    """When that condition ends."""
    injures: bool = False
    """Each who fails rolls an injury, on the table that its `variants` name or else on the combat one."""
    injury: InjuryKind | None = None
    """Suffered by each who fails, in place of a rolled one."""
    earns_long_rest: bool = False
    """If at least half succeed, the party may take a long rest."""


class TaleDraw(Term):
    """What picks the theme of a campfire tale."""

    CARD = auto()
    DIE = auto()


class TaleTheme(Term):
    """What a campfire tale is about: hearts, clubs, diamonds and spades, or 1 to 4 on a die."""

    LOVE = auto()
    SORROW = auto()
    TRIUMPH = auto()
    DEFEAT = auto()


@record
class TravelSceneRequest(Request):
    """One scene of a journey. Its parts are played in the order of these fields, and one is enough."""

    party: Party
    """The travelers, each with an id."""
    encounter: RoadEncounter | None = None
    """How the party comes upon something."""
    risk: RoadRisk | None = None
    """A risk that it runs."""
    trouble: RoadTrouble | None = None
    """Trouble on the way. It is skipped if the party slipped by the encounter or averted the risk."""
    campfire: TaleDraw | None = None
    """Everyone tells a tale, on a theme drawn this way."""
    choices: PartyChoices = field(default_factory=list)
    """Decisions after the rolls, or at 0 hit points."""

    def __post_init__(self) -> None:
        require_named(self.party, self)
        if not (self.encounter or self.risk or self.trouble or self.campfire):
            raise Refusal("jad.empty-scene", self)


@record
class MarchingPlace:
    """A traveler's place when an encounter begins."""

    actor_id: str | None
    """Whose."""
    passive_perception: int | None
    """At the party's pace."""


@record
class CampfireTale:
    """The theme that a traveler drew."""

    actor_id: str | None
    """Who tells it."""
    code: TaleTheme
    """The theme."""
    name: str
    """The card's suit."""
    summary: str
    """What the tale is about."""
    rank: int | None
    """The card, from 1 for an ace to 13 for a king; null for a die."""


@record
class TravelSceneResult:
    """How the scene went."""

    success: bool
    """`false` if the party was noticed, the threat came true, or most failed against the trouble."""
    unnoticed: bool | None
    """Whether the party slipped by, if it tried."""
    threat_comes_true: bool | None
    """Whether the risk went badly, if there was one."""
    marching_order: list[MarchingPlace]
    """From the front, in an encounter."""
    checks: list[PartyRoll]
    """Every check and save, in the order rolled."""
    failed_ids: list[str]
    """Who bore the cost of the trouble."""
    tales: list[CampfireTale]
    """In the order of the party."""
    party: list[Creature]
    """Ready to be sent again."""
    respite: AllowedRests
    """The rests open before the next scene. Send it with `jad/short-rest` or `jad/long-rest`."""
    choices: list[PartyChoice] = field(default_factory=list)
    """What may still be decided."""
