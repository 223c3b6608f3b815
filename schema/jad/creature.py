"""The one creature that checks, fights, travels and rests."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.field_markers import default_from
from schema.engine.scalars import ClientData, Id, Name
from schema.jad.actions import Actions, require_consistent
from schema.jad.damage import Defenses
from schema.jad.effects import MAX_EFFECTS, Effect
from schema.jad.injuries import MAX_INJURIES, Injury, InjuryRisk
from schema.jad.resources import HitDice, Resource, SpellPoints, SpellSlots
from schema.jad.terms import (
    MAX_CREATURES,
    Ability,
    Condition,
    Count,
    Distance,
    Exhaustion,
    Level,
    Modifier,
    Points,
    Proficiency,
    Size,
    Skill,
    Status,
)
from schema.jad.variants import Variants
from schema.records import record, slotted, state
from schema.refusals import Refusal

Score = Annotated[int, Field(ge=1, le=30)]


@record
class Abilities:
    """Ability scores, not their modifiers. One that is left out is 10."""

    strength: Score = 10
    """Bodily power (Síla)."""
    dexterity: Score = 10
    """Agility and reflexes (Obratnost)."""
    constitution: Score = 10
    """Health and stamina (Odolnost)."""
    intelligence: Score = 10
    """Reasoning and memory (Inteligence)."""
    wisdom: Score = 10
    """Awareness and intuition (Moudrost)."""
    charisma: Score = 10
    """Force of personality."""


@record
class SkillTraining:
    """A creature's training in a skill."""

    skill: Skill
    """Which one."""
    proficiency: Proficiency = Proficiency.PROFICIENT
    """How much of the proficiency bonus it adds."""
    bonus: Modifier = 0
    """Anything else that it always adds, such as a magic item's bonus."""


@record
class ToolTraining:
    """A creature's training with a kind of tools (Pomůcky)."""

    tool: Name
    """The caller's name for them. Letter case does not matter."""
    proficiency: Proficiency = Proficiency.PROFICIENT
    """How much of the proficiency bonus they add."""


@state
@slotted
class Creature:
    """A character or a monster. Send only what the rule needs. Numbers are base values, before conditions."""

    id: Id | None = None
    """The caller's name for it. Steps, rolls and effects refer to it by this."""
    name: Name | None = None
    """What steps call it in place of its `id`."""
    data: ClientData = None
    """Up to 2 KiB of the client's own JSON, which comes back unchanged."""
    level: Level = 1
    """Sets the proficiency bonus."""
    challenge_rating: Annotated[float, Field(ge=0, le=30)] | None = None
    """How dangerous a monster is (Nebezpečnost)."""
    proficiency_bonus: Annotated[int, Field(ge=0, le=20)] | None = None
    """Stands in for the bonus that the level gives, as for a monster."""
    abilities: Abilities = field(default_factory=Abilities)
    """The six scores."""
    skills: Annotated[list[SkillTraining], Field(max_length=36)] = field(default_factory=list)
    """The skills that it is trained in."""
    tools: Annotated[list[ToolTraining], Field(max_length=30)] = field(default_factory=list)
    """The tools that it is trained with."""
    trained_abilities: Annotated[list[Ability], Field(max_length=6)] = field(default_factory=list)
    """In the game without skills, the abilities to whose checks it adds its proficiency bonus."""
    saves: Annotated[list[Ability], Field(max_length=6)] = field(default_factory=list)
    """The saves that it is proficient in."""
    spellcasting_ability: Ability | None = None
    """The ability that it casts spells with."""
    size: Size = Size.MEDIUM
    """Its size class."""
    speed: Distance = 6
    """Sáhy a round, on foot."""
    swim_speed: Distance | None = None
    """Its own swimming speed, if it has one."""
    climb_speed: Distance | None = None
    """Its own climbing speed, if it has one."""
    fly_speed: Distance | None = None
    """Its flying speed, if it can fly."""
    armor_class: Annotated[int, Field(ge=0, le=100)] | None = None
    """The total that an attack roll must meet or beat to hit it (Obranné číslo)."""
    hit_points: Annotated[Points | None, default_from("maxHitPoints")] = None
    """How many it has left (Body výdrže). If left out, they are at the maximum."""
    max_hit_points: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """The most hit points that it can have (Maximum výdrže), before exhaustion halves them."""
    temporary_hit_points: Points = 0
    """Lost before the others."""
    hit_dice: Annotated[list[HitDice], Field(max_length=10)] = field(default_factory=list)
    """Its hit dice, by size."""
    spell_slots: Annotated[list[SpellSlots], Field(max_length=20)] = field(default_factory=list)
    """Its spell slots, by level."""
    spell_points: SpellPoints | None = None
    """Under that variant, what it casts with in place of slots."""
    resources: Annotated[list[Resource], Field(max_length=30)] = field(default_factory=list)
    """The counted uses that its actions spend."""
    actions: Actions = field(default_factory=list)
    """Its attacks, spells and reactions, for an encounter to play."""
    immunities: Defenses = field(default_factory=list)
    """Damage that does nothing to it."""
    resistances: Defenses = field(default_factory=list)
    """Damage that is halved."""
    vulnerabilities: Defenses = field(default_factory=list)
    """Damage that is doubled."""
    condition_immunities: Annotated[list[Condition], Field(max_length=30)] = field(default_factory=list)
    """Conditions that cannot be put on it."""
    immune_to_exhaustion: bool = False
    """It gains no levels of exhaustion."""
    conditions: Annotated[list[Condition], Field(max_length=30)] = field(default_factory=list)
    """Conditions with no source or end. The others are `effects`."""
    effects: Annotated[list[Effect], Field(max_length=MAX_EFFECTS)] = field(default_factory=list)
    """Whatever has a source or an end."""
    exhaustion: Exhaustion = 0
    """Its levels of exhaustion (Stupně únavy). The sixth is death."""
    injuries: Annotated[list[Injury], Field(max_length=MAX_INJURIES)] = field(default_factory=list)
    """Under the optional rules, the injuries that it has."""
    injury_risks: Annotated[list[InjuryRisk], Field(max_length=MAX_INJURIES)] = field(default_factory=list)
    """The saves against an injury that it owes. `jad/injury` rolls them."""
    scars: Points = 0
    """One for each injury that it has ever suffered."""
    inspiration: Count = 0
    """Points of inspiration."""
    concentrating: bool = False
    """Whether it keeps up a spell or another effect."""
    concentrating_on: Name | None = None
    """The spell that it keeps up. Effects that rest on another of its spells end."""
    status: Status = Status.CONSCIOUS
    """Conscious, dying, stable or dead. At 0 hit points, `CONSCIOUS` is read as `DYING`."""
    death_save_successes: Annotated[int, Field(ge=0, le=2)] = 0
    """Made so far, while dying."""
    death_save_failures: Annotated[int, Field(ge=0, le=3)] = 0
    """Suffered so far, while dying."""
    variants: Variants | None = None
    """The optional rules that it is played by: lethality, injuries, more uses of inspiration."""

    def __post_init__(self) -> None:
        if len(self.conditions) > 1:
            self.conditions = list(dict.fromkeys(self.conditions))
        if self.actions or self.resources:
            require_consistent(self.actions, self.resources, self)
        if self.concentrating_on:
            self.concentrating = True
        points, maximum = self.hit_points, self.max_hit_points
        if maximum is not None and self.effects:
            maximum += sum(max(effect.max_hit_points, 0) for effect in self.effects)
        if points is not None and maximum is not None and points > maximum:
            raise Refusal("jad.points-over-maximum", self, "hit_points", points=points, maximum=maximum)
        if points and self.status in (Status.DYING, Status.STABLE):
            raise Refusal("jad.down-with-points", self, "status", status=self.status, points=points)
        if points == 0 and self.status is Status.CONSCIOUS:
            self.status = Status.DYING
        if self.exhaustion == 6 or (self.death_save_failures == 3 and self.status is Status.DYING):
            self.status = Status.DEAD


Others = Annotated[list[Creature], Field(max_length=MAX_CREATURES)]
