"""Whatever lies on a creature and has a source or an end."""

from dataclasses import field
from enum import auto
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Dice, Id, Name
from schema.jad.damage import Damage, Defenses
from schema.jad.terms import (
    Ability,
    Circumstance,
    Condition,
    DamageProperty,
    DamageType,
    Dc,
    Modifier,
    Points,
    RollKind,
    Skill,
)
from schema.records import Term, record, slotted
from schema.refusals import Refusal, needed

MAX_EFFECTS = 200

Circumstances = Annotated[list[Circumstance], Field(max_length=30)]
_NUMBERS = attrgetter(
    "modifiers",
    "armor_class",
    "speed",
    "max_hit_points",
    "immunities",
    "resistances",
    "vulnerabilities",
    "extra_damage",
    "damage_properties",
    "each_turn",
    "no_healing",
    "no_temporary_hit_points",
)


class EffectKind(Term):
    """What an effect is. A `CUSTOM` one is the client's own, and carries its numbers."""

    CONDITION = auto()
    HUNGER = auto()
    THIRST = auto()
    SUFFOCATING = auto()
    DISEASE = auto()
    FRUITLESS_REST = auto()
    RENOWN = auto()
    DISGRACE = auto()
    ADDICTION = auto()
    CURSE = auto()
    SURPRISED = auto()
    HIDDEN = auto()
    SQUEEZING = auto()
    SUBMERGED = auto()
    DODGING = auto()
    DISENGAGED = auto()
    SLIPPED_PAST = auto()
    HELPED = auto()
    HELPED_ATTACK = auto()
    OPENING = auto()
    LURING = auto()
    LURE_TAKEN = auto()
    FREE_DASH = auto()
    CLINGING = auto()
    READIED_ACTION = auto()
    READIED_SPELL = auto()
    REACTION_SPENT = auto()
    NO_ACTION = auto()
    NO_BONUS_ACTION = auto()
    NO_REACTION = auto()
    ACTS_LAST = auto()
    SLOWED = auto()
    ROOTED = auto()
    EXPOSED = auto()
    HAMPERED = auto()
    CONFUSED = auto()
    DEFIANT = auto()
    INSPIRED = auto()
    RISKING_DEATH = auto()
    DRAINED = auto()
    CUSTOM = auto()


class Until(Term):
    """When an effect ends by itself. `NEXT_ATTACK` is the next one made by or against its bearer."""

    OWN_TURN_START = auto()
    OWN_TURN_END = auto()
    SOURCE_TURN_START = auto()
    SOURCE_TURN_END = auto()
    THIS_TURN_END = auto()
    ROUND_END = auto()
    SCENE_END = auto()
    SHORT_REST = auto()
    LONG_REST = auto()
    LEVEL = auto()
    NEXT_ATTACK = auto()


@record
class RepeatedSave:
    """A save that ends an effect, made on each of the creature's turns."""

    ability: Ability
    """What it is rolled on."""
    dc: Dc
    """The number to meet or beat."""
    at_turn_start: bool = False
    """It is made as the turn starts, rather than as it ends."""
    magical: bool = False
    """It is a save against magic. An area effect that is a `spell` sets this."""


@record
class Weakening:
    """What a disease, a curse or a drain takes from a creature while it lasts."""

    ability: Ability | None = None
    """The ability that it weakens."""
    score_loss: Annotated[int, Field(ge=0, le=30)] = 0
    """Taken off that ability's score, which stays at 1 or more."""
    max_hit_point_loss: Points = 0
    """Taken off the maximum of hit points, which stays at 1 or more."""
    disadvantage_on: Annotated[list[RollKind], Field(max_length=3)] = field(default_factory=list)
    """The rolls made at disadvantage: those on `ability`, or all of them if none is given."""


@record
class RollFilter:
    """Narrows what an effect does to some rolls. A list that is empty narrows nothing."""

    abilities: Annotated[list[Ability], Field(max_length=6)] = field(default_factory=list)
    """Only rolls on one of these abilities."""
    when: Circumstances = field(default_factory=list)
    """Only under one of these circumstances. A spell counts as `MAGICAL`."""
    unless: Circumstances = field(default_factory=list)
    """Never under one of these."""


@record
class EffectModifier(RollFilter):
    """What an effect does to d20 rolls."""

    rolls: Annotated[list[RollKind], Field(min_length=1, max_length=3)]
    """The rolls that it applies to."""
    bonus: Dice | None = None
    """Dice or a number to add, which may be negative. The dice are thrown after the d20."""
    advantage: bool = False
    """It gives advantage."""
    disadvantage: bool = False
    """It gives disadvantage."""
    skills: Annotated[list[Skill], Field(max_length=18)] = field(default_factory=list)
    """Only checks of one of these skills."""
    conditions: Annotated[list[Condition], Field(max_length=15)] = field(default_factory=list)
    """Only saves that avoid or end an effect with one of these conditions."""
    against: bool = False
    """It applies to the rolls that others make against the creature, and not to its own."""


@record
class ExtraDamage(RollFilter):
    """Damage that an effect adds when the creature's attack hits."""

    amount: Dice
    """Dice or a number."""
    type: DamageType | None = None
    """If left out, that of the attack's own damage."""


@record
class EachTurn:
    """Damage or healing that an effect brings on each of the creature's turns."""

    damage: Damage = field(default_factory=list)
    """The damage that the creature takes."""
    healing: Dice | None = None
    """The hit points that it regains, while it has at least one."""
    at_turn_end: bool = False
    """It comes as the turn ends, rather than as it starts."""
    stopped_by: Annotated[list[DamageType], Field(max_length=13)] = field(default_factory=list)
    """Damage of these types stops the next healing."""
    stopped: bool = False
    """Such damage has been taken since the last time. The service keeps this."""
    revives: bool = False
    """It heals from 0 hit points too. The creature makes no death saves, and dies if it is stopped at 0."""


@record
@slotted
class Effect:
    """Something that lies on a creature: a grapple, a dodge, hunger, a long rest that will give nothing."""

    kind: EffectKind
    """What it is."""
    condition: Condition | None = None
    """The condition that it imposes. A `CONDITION` needs one; a `DISEASE` or `CUSTOM` may have one."""
    source_id: Id | None = None
    """Who caused it: the grappler, the charmer, the helper."""
    target_id: Id | None = None
    """Whom it is aimed at: the foe that is open to an attack, lured or climbed."""
    until: Until | None = None
    """When it ends by itself; null if something must end it."""
    turns: Annotated[int, Field(ge=1, le=600)] = 1
    """How many times the start or end of a turn in `until` must come: 10 for a minute. The end of the
    turn under way counts too, so "the end of your next turn" is 2 if it begins in your own."""
    from_injury: bool = False
    """An injury caused it, so inspiration lifts it."""
    save: RepeatedSave | None = None
    """The save that ends it, if one does."""
    ends_on_damage: bool = False
    """It ends when the creature takes damage, as sleep does."""
    name: Name | None = None
    """The caller's own name for it, such as that of a spell or a disease."""
    amount: Annotated[int, Field(ge=0, le=100_000)] | None = None
    """Its count: days of hunger, saves against a disease, an addiction's degree, the `LEVEL` it ends at,
    or how much an `OPENING` widens the critical range."""
    failures: Annotated[int, Field(ge=0, le=100_000)] = 0
    """Failed saves against a disease."""
    weakening: Weakening | None = None
    """What it takes from the creature while it lasts."""
    exhaustion: Annotated[int, Field(ge=0, le=6)] = 0
    """How many of the creature's levels of exhaustion it holds, which rest may not remove."""
    concentration: bool = False
    """It ends when its `sourceId` stops concentrating, or turns to another spell."""
    spell: Name | None = None
    """The spell that it is part of, to compare with its source's `concentratingOn`. By default its `name`."""
    spell_level: Annotated[int, Field(ge=0, le=9)] = 0
    """The slot that it was cast from. Of two effects with one name, the one from the higher slot counts."""
    escape_dc: Dc | None = None
    """Makes it a hold of its source's, which ends as a grapple does. `ESCAPE` has to meet this number."""
    holds_by_itself: bool = False
    """With an `escapeDc`, it is a thing such as a web. It outlasts its source, and is escaped with no
    target."""
    modifiers: Annotated[list[EffectModifier], Field(max_length=10)] = field(default_factory=list)
    """What it does to rolls. With a `targetId`, only to those between the creature and that one."""
    armor_class: Modifier = 0
    """Added to the creature's armor class."""
    speed: Modifier = 0
    """Sáhy added to each of its speeds."""
    max_hit_points: Annotated[int, Field(ge=-100_000, le=100_000)] = 0
    """Added to its maximum of hit points."""
    immunities: Defenses = field(default_factory=list)
    """Damage that does nothing to it while the effect lasts."""
    resistances: Defenses = field(default_factory=list)
    """Damage that is halved."""
    vulnerabilities: Defenses = field(default_factory=list)
    """Damage that is doubled."""
    extra_damage: Annotated[list[ExtraDamage], Field(max_length=5)] = field(default_factory=list)
    """Added to its hits. With a `targetId`, only to those on that creature."""
    damage_properties: Annotated[list[DamageProperty], Field(max_length=3)] = field(default_factory=list)
    """Its attacks count as these, such as `MAGICAL`."""
    each_turn: EachTurn | None = None
    """Damage or healing on each of its turns."""
    no_healing: bool = False
    """The creature regains no hit points, not even by resting."""
    no_temporary_hit_points: bool = False
    """It gains no temporary hit points."""

    def __post_init__(self) -> None:
        if self.kind is EffectKind.CUSTOM:
            needed(self.name, self, "name")
        elif any(_NUMBERS(self)):
            raise Refusal("jad.numbers-need-custom-effect", self, "kind")
        if self.kind is EffectKind.CONDITION:
            needed(self.condition, self, "condition")
        if self.holds_by_itself:
            needed(self.escape_dc, self, "escape_dc")
