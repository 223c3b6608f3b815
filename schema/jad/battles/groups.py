"""Groups (Skupiny): many creatures of one kind, played as one."""

from dataclasses import field
from enum import auto
from typing import Annotated, TypedDict

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id
from schema.jad.checks.rolls import Outcome, Roller, RollOptions
from schema.jad.checks.saves import SaveOutcome
from schema.jad.choices import RollChoice, RollChoices
from schema.jad.combat.damage.hit_points import DamageParts, Harm, HitOptions
from schema.jad.creature import Creature
from schema.jad.damage import CriticalRule, SaveEffect
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.jad.terms import MAX_CREATURES, Ability, Cover, Dc, Points
from schema.records import Term, record, state

LAST_SCENE = 1000

BattleScene = Annotated[int, Field(ge=1, le=LAST_SCENE)]


class GroupFormation(Term):
    """How much of a group there is."""

    LARGE = auto()
    SMALL = auto()
    BROKEN = auto()


class GroupShare(Term):
    """How much of a group an area effect catches."""

    ONE = auto()
    HALF = auto()
    ALL = auto()


@record
class ArmyScale:
    """Makes a group stand for a whole army, which acts once a scene and meets only other groups."""

    large: bool = False
    """Whether it fights as a large group."""
    acted_in_scene: BattleScene | None = None
    """The scene of the battle in which it last acted."""


@state
class CombatGroup:
    """A group. Its formation follows from its members and its hit points."""

    creature: Creature
    """One member, whose id, armor class, abilities, defenses and conditions are the group's."""
    members: Annotated[int, Field(ge=4, le=10_000)]
    """How many it began with: 4 to 6 are a small group, 7 to 10 a large one, and more need `army`."""
    hit_points: Points | None = None
    """Of all its members together. If left out, they are at the maximum."""
    temporary_hit_points: Points = 0
    """Lost before the others. Any that its member has are moved here, once for each member left."""
    hit_point_percent: Annotated[int, Field(ge=1, le=1000)] | None = None
    """Its maximum as a share of its members' total: 100 unless given, and 10 for an army."""
    attacks_per_member: Annotated[int, Field(ge=1, le=10)] = 1
    """A member's several attacks multiply the group's damage."""
    no_advantage: bool = False
    """Weakened: its attacks do not have advantage."""
    extra_attack: bool = False
    """It makes one more attack. Where that only makes up for `noAdvantage`, not on other groups."""
    no_double_damage: bool = False
    """Weakened: as a large group it does not deal double damage."""
    army: ArmyScale | None = None
    """Given for an army."""
    hit_by_ids: Annotated[list[Id], Field(max_length=MAX_CREATURES)] = field(default_factory=list)
    """Who has hit it since its last turn, and so is safe from its maneuvers."""


class GroupFields(TypedDict):
    group: CombatGroup
    formation: GroupFormation
    max_hit_points: int
    members_left: int
    survivors: list[Creature]


@record
class GroupState:
    """A group, and what is left of it."""

    group: CombatGroup
    """Ready to be sent again."""
    formation: GroupFormation
    """Large, small or broken up."""
    max_hit_points: int
    """With which it began."""
    members_left: int
    """How many it counts as now."""
    survivors: list[Creature]
    """The two members that a broken group falls apart into. An army leaves none."""


@record
class GroupFormRequest(Request):
    """Creatures to be played as one."""

    group: CombatGroup
    """Its member needs `maxHitPoints`."""
    recharge_from: Annotated[int, Field(ge=2, le=6)] | None = None
    """The lowest face of a k6 that recharges a member's ability."""


@record
class GroupFormResult(GroupState):
    """What the group can do in its present formation."""

    attacks: int
    """On creatures in one direction."""
    attacks_per_target: int
    """The most of them that one creature can take."""
    damage_factor: int
    """What a member's damage is multiplied by against a creature."""
    area_factor: int
    """How many times larger an area its area attack covers."""
    area_damage_factor: int
    """What that attack's damage is multiplied by."""
    recharge_from: int | None
    """The lowest face that recharges the group's ability."""


@record
class GroupSave(RollOptions):
    """The one save that a group makes for all its members."""

    ability: Ability = Ability.DEXTERITY
    """What it is rolled on."""
    dc: Dc
    """The number to meet or beat."""
    on_success: SaveEffect = SaveEffect.HALF
    """What a successful save leaves of the damage."""
    cover: Cover = Cover.NONE
    """Adds to a Dexterity save. Behind full cover the group takes nothing."""
    commander_saved: bool = False
    """Its commander has made the same save, which gives advantage."""


@record
class GroupDamageRequest(Request, HitOptions):
    """A hit or an effect on a group. Roll a character's attack on it against its member."""

    group: CombatGroup
    """Who takes it."""
    damage: DamageParts
    """What one member would take."""
    target_count: Annotated[int, Field(ge=1, le=MAX_CREATURES)] | None = None
    """How many members an effect picks out."""
    area: GroupShare | None = None
    """For an area effect, how much of the group it catches."""
    save: GroupSave | None = None
    """If the effect allows one."""
    critical: bool = False
    """Rolls the dice as a critical hit."""
    critical_rule: CriticalRule = CriticalRule.HIGHEST_PLUS_DIE
    """What a critical hit does to the dice."""
    actor_id: Id | None = None
    """Who deals it."""
    character: Creature | None = None
    """Someone whom the group protects, who takes a critical hit along with it."""
    spell: bool = False
    """It is a spell, so its damage is magical and the save is one against a spell."""


@record
class GroupDamageResult(GroupState):
    """The group after the hit."""

    members_hit: int
    """What the damage was multiplied by."""
    save: SaveOutcome | None
    """Its save, if it had one."""
    damage_dealt: int
    """After its defenses."""
    character: Creature | None
    """Ready to be sent again."""
    character_harm: Harm | None
    """What a critical hit did to them."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""


@record
class GroupReformRequest(Request, Roller):
    """A leader's Charisma check, after a battle, to bring a shrunken or broken group together again."""

    group: CombatGroup
    """What is left of it."""
    stronghold: Stronghold | None = None
    """A hospital in it gives advantage."""
    choices: RollChoices = field(default_factory=list)
    """Those of the result's `choices` that are taken."""


@record
class GroupReformResult(GroupState):
    """Whether the ranks have closed."""

    success: bool
    """If so, the group is whole again."""
    check: Outcome
    """The roll."""
    creature: Creature | None
    """The leader, ready to be sent again."""
    choices: list[RollChoice] = field(default_factory=list)
    """What inspiration could still do about the roll."""
