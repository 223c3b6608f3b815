"""A party on the road: its members and their rolls."""

from typing import Annotated, Self

from pydantic import Field

from schema.engine.envelope import Choice
from schema.engine.scalars import Id, Name, distinct
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import RollChoice
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Proficiency, Skill
from schema.records import record
from schema.refusals import needed

MAX_PARTY = 50

Party = Annotated[list[Creature], Field(min_length=1, max_length=MAX_PARTY)]
PartyIds = Annotated[list[Id], Field(max_length=MAX_PARTY)]


def require_named(party: list[Creature], owner: object) -> None:
    """Refuses a party in which someone has no id, or shares one."""
    distinct((needed(member.id, member, "id") for member in party), owner, "party")


@record
class Approach(RollOptions):
    """How one member of a party goes about a check."""

    actor_id: Id
    """Who."""
    ability: Ability | None = None
    """Stands in for the ability that the rule calls for."""
    skill: Skill | None = None
    """A skill that fits. It brings the member's proficiency in it."""
    tool: Name | None = None
    """Tools that fit. They bring the member's proficiency with them."""
    proficiency: Proficiency | None = None
    """How much of the proficiency bonus counts, in place of what a skill or tool would bring."""
    helped: bool = False
    """Someone able helps, which gives advantage."""


Approaches = Annotated[list[Approach], Field(max_length=MAX_PARTY)]


@record
class PartyRoll(Outcome):
    """A check or a save by one of a party."""

    actor_id: str | None
    """Whose it is."""


@record
class IndexedChoice(Choice):
    """A decision in an answer where one member may have made several rolls."""

    check_index: Annotated[int, Field(ge=0, le=100_000)] | None = None
    """For a choice on a roll: its place among the checks and then the saves, from 0.

    If left out, the first that it could help.
    """

    def fits(self, offered: Self) -> bool:
        if not isinstance(offered, IndexedChoice) or offered.check_index is None:
            return super().fits(offered)
        return Choice.fits(self, offered) and self.check_index in (None, offered.check_index)


@record
class PartyChoice(IndexedChoice, RollChoice):
    """A decision after a party's rolls. Its price is in points of inspiration."""

    @classmethod
    def for_roll(cls, use: RollChoice, index: int) -> Self:
        """Offers a use of inspiration on the roll with this number."""
        return cls(kind=use.kind, actor_id=use.actor_id, price=use.price, check_index=index)


PartyChoices = Annotated[list[PartyChoice], Field(max_length=100)]
