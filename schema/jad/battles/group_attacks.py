"""A group's turn: its attacks on creatures and on other groups."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Id, distinct
from schema.jad.battles.groups import BattleScene, CombatGroup, GroupFormation
from schema.jad.battles.mass_attacks import MassAttackOnCreatures
from schema.jad.checks.rolls import D20Roll
from schema.jad.choices import RollChoice
from schema.jad.creature import Creature
from schema.jad.terms import Cover, Modifier
from schema.records import Term, record
from schema.refusals import Refusal


class GroupRole(Term):
    """How a character stands within a friendly group."""

    MEMBER = auto()
    COMMANDER = auto()
    PROTECTED = auto()


@record
class GroupCharacter:
    """A character whom a friendly group surrounds, and whom other groups cannot attack directly."""

    creature: Creature
    """Who it is."""
    role: GroupRole = GroupRole.MEMBER
    """A member or commander faces each attack with 5 more armor class; the protected only critical hits."""


@record
class GroupTarget:
    """A creature or a group under attack."""

    creature: Creature | None = None
    """A creature on its own."""
    group: CombatGroup | None = None
    """Or another group."""
    characters: Annotated[list[GroupCharacter], Field(max_length=10)] = field(default_factory=list)
    """The characters inside that group."""
    attacks: Annotated[int, Field(ge=1, le=5)] = 1
    """How many of the attacks go at it."""
    cover: Cover | None = None
    """Its cover."""

    def __post_init__(self) -> None:
        if (self.creature is None) == (self.group is None) or (self.characters and self.creature):
            raise Refusal("jad.group-target-unclear", self, "group")

    def creatures(self) -> list[Creature]:
        own = self.group.creature if self.group else self.creature
        return [one for one in (own, *(inside.creature for inside in self.characters)) if one]


@record
class GroupAttackRequest(Request, MassAttackOnCreatures):
    """All the attacks of a group's turn. They are rolled first and then land together."""

    group: CombatGroup
    """Who attacks."""
    targets: Annotated[list[GroupTarget], Field(max_length=20)] = field(default_factory=list)
    """Whom it attacks, in this order."""
    surrounded: bool = False
    """It attacks everyone around it once, without its advantage."""
    one_roll: bool = False
    """With more than one target, a single roll serves for all the attacks."""
    commander_modifier: Modifier | None = None
    """The attack bonus of a character who commands it, in place of its own."""
    maneuver_target_id: Id | None = None
    """Whom it tries a maneuver on in place of one attack, and therefore cannot attack this turn."""
    scene: BattleScene | None = None
    """For an army, the scene of the battle, in which it may act once."""

    def __post_init__(self) -> None:
        ids = [creature.id for target in self.targets for creature in target.creatures()]
        distinct([self.group.creature.id, *ids], self, "targets")


@record
class GroupStrike(D20Roll):
    """One attack, as it went for one of those it was aimed at."""

    target_id: str | None
    """The creature, the group, or a character inside it."""
    armor_class: int | None
    """What had to be met; null for the protected, who only share their group's critical hits."""
    hit: bool
    """Whether it hit."""
    critical: bool
    """Whether the hit was critical."""
    hit_cover: bool
    """It missed only because of the cover, and so struck that."""
    damage_dealt: int = 0
    """After the multipliers and the defenses."""
    concentration_dc: int | None = None
    """The DC of the save that a concentrating creature now owes."""
    formation: GroupFormation | None = None
    """For a group, what it is after this attack."""


@record
class GroupAttackResult:
    """What the group did."""

    hits: int
    """How many of the `strikes` hit."""
    damage_dealt: int
    """By all of them."""
    strikes: list[GroupStrike]
    """In the order rolled."""
    survivors: list[Creature]
    """The last two members of each group that they broke up."""
    maneuver_advantage: bool
    """A maneuver was named and is allowed. Roll it with `jad/maneuver`, for a member, with advantage."""
    group: CombatGroup
    """Ready to be sent again."""
    targets: list[GroupTarget]
    """Likewise."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""
