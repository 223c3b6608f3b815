"""Heroes and enemies: the state that a client keeps."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.drd2.skills import Attribute, Profession
from schema.engine.field_markers import default_from
from schema.engine.scalars import Id, Name
from schema.records import record, state
from schema.refusals import Refusal

USUAL_THREAT = 2
MAX_PARTICIPANTS = 50
MAX_LIMIT = 50
MAX_SCARS = MAX_LIMIT * len(Attribute)
# The book puts no ceiling on threat, edge or fate. This one is out of any table's reach.
MAX_POINTS = 10_000

Level = Annotated[int, Field(ge=1, le=5)]
Bonus = Annotated[int, Field(ge=0, le=5)]
Boxes = Annotated[int, Field(ge=0, le=MAX_LIMIT)]
ScarLevel = Annotated[int, Field(ge=1, le=MAX_LIMIT)]
Threat = Annotated[int, Field(ge=1, le=MAX_POINTS)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]


@record
class Resources:
    """The boxes of one attribute on a hero's sheet."""

    limit: Boxes
    """Hranice: how many boxes there are now, not counting those that scars have crossed out."""
    free: Annotated[Boxes | None, default_from("limit")] = None
    """How many of them are not spent. Left out, all are free; an answer always gives it."""

    def __post_init__(self) -> None:
        self.free = self.left
        if self.free > self.limit:
            raise Refusal("drd2.free-over-limit", self, "free", limit=self.limit)

    @property
    def left(self) -> int:
        return self.limit if self.free is None else self.free

    @property
    def spent(self) -> int:
        return self.limit - self.left


@record
class NewScar:
    """A scar that a hero takes in order to pay. It goes on the attribute that is due."""

    level: ScarLevel = 1
    """How many boxes it crosses out."""
    name: Name | None = None
    """What the table calls it."""


@record
class Scar(NewScar):
    """Jizva: lasting harm to one attribute."""

    attribute: Attribute
    """The attribute that bears it."""


@record
class ProfessionLevel:
    """A profession that a hero has."""

    profession: Profession
    """Which one."""
    level: Level
    """The bonus to rolls on its skills."""


@state
class Hero:
    """A player's character, who pays from their own resources."""

    body: Resources
    """Physical resources (Tělo)."""
    soul: Resources
    """Mental resources (Duše)."""
    influence: Resources
    """Social resources (Vliv)."""
    professions: Annotated[list[ProfessionLevel], Field(max_length=len(Profession))] = field(
        default_factory=list
    )
    """Each at most once."""
    scars: Annotated[list[Scar], Field(max_length=MAX_SCARS)] = field(default_factory=list)
    """From the oldest. The limits already allow for them."""
    edge: Points = 0
    """Výhoda, which stands in for a resource of any attribute until the conflict ends."""
    trait: Name | None = None
    """A trait of character (Povahový rys). The table judges when the hero acts on it."""

    def __post_init__(self) -> None:
        if len({held.profession for held in self.professions}) < len(self.professions):
            raise Refusal("drd2.repeated-profession", self, "professions")
        for attribute in Attribute:
            crossed = sum(scar.level for scar in self.scars if scar.attribute is attribute)
            if self.resources(attribute).limit + crossed > MAX_LIMIT:
                raise Refusal("drd2.too-many-boxes", self, "scars", attribute=attribute, limit=MAX_LIMIT)

    def resources(self, attribute: Attribute) -> Resources:
        resources: Resources = getattr(self, attribute.lower())
        return resources

    @property
    def points(self) -> int:
        """All free resources and edge."""
        return sum(self.resources(attribute).left for attribute in Attribute) + self.edge


@record
class Limits:
    """Hranice of an enemy: the highest threat at which it can still buy a draw, in each attribute."""

    body: Boxes
    """The limit of Body (Tělo)."""
    soul: Boxes
    """The limit of Soul (Duše)."""
    influence: Boxes
    """The limit of Influence (Vliv)."""

    def of(self, attribute: Attribute) -> int:
        limit: int = getattr(self, attribute.lower())
        return limit


@state
class Enemy:
    """Any character of the game master's, hostile or not. All of them pay from one fate."""

    characteristic: Level
    """Charakteristika: the bonus to whatever such a person would be good at."""
    limits: Limits
    """Where it is weak."""
    scars: Annotated[list[Scar], Field(max_length=MAX_SCARS)] = field(default_factory=list)
    """Kept for the story. They give no resources and lower no limit."""
    friendly: bool = False
    """It does not oppose the heroes, so it brings no fate. It can still pay from the fate of others."""


@record
class Sheet:
    """A hero, an enemy, or neither: then any payment is open, and the client keeps the accounts."""

    id: Id | None = None
    """Names them in choices, rolls and steps."""
    hero: Hero | None = None
    """Their sheet, if they are a player's character."""
    enemy: Enemy | None = None
    """Their sheet, if they are the game master's."""

    def __post_init__(self) -> None:
        if self.hero and self.enemy:
            raise Refusal("drd2.hero-and-enemy", self, "enemy")

    @property
    def has_sheet(self) -> bool:
        return bool(self.hero or self.enemy)

    @property
    def brings_fate(self) -> bool:
        return self.enemy is not None and not self.enemy.friendly


@record
class Actor(Sheet):
    """Whoever rolls, with the threat that they face."""

    threat: Threat = USUAL_THREAT
    """Ohrožení: what a bad roll costs them. 1 is trivial, 2 usual, 3 or 4 risky, 5 and more deadly."""


@state
class Character(Actor):
    """One of several in a scene: a hero, an enemy, or neither if the client keeps their accounts."""

    id: Id = field()
    """Names them in choices, rolls and steps."""

    def as_character(self) -> "Character":
        """Copies the state alone, without the fields that a request or a conflict adds."""
        return Character(id=self.id, hero=self.hero, enemy=self.enemy, threat=self.threat)
