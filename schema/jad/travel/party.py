"""A party on the road: its members, their rolls, and the rests that the road allows them."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field

from schema.engine.envelope import Choice
from schema.engine.scalars import Id, Name, distinct
from schema.jad.checks.rolls import Outcome, RollOptions
from schema.jad.choices import RollChoice, RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Proficiency, Skill
from schema.records import Term, record, state
from schema.refusals import needed

MAX_PARTY = 50

Party = Annotated[list[Creature], Field(min_length=1, max_length=MAX_PARTY)]
PartyIds = Annotated[list[Id], Field(max_length=MAX_PARTY)]


def require_named(party: list[Creature], owner: object) -> None:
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
class AimedChoice(Choice):
    """A decision in an answer where one member may have made several rolls."""

    check_index: Annotated[int, Field(ge=0, le=100_000)] | None = None
    """For `REROLL` and `PLUS_TWO`: its place among the checks and then the saves, from 0.

    If left out, the first that it could help.
    """

    USES: ClassVar[Mapping[RollChoiceKind, Term]]
    """A subclass's own kinds for the uses of inspiration on a roll."""

    @classmethod
    def on_roll(cls, choice: RollChoice, index: int) -> Self:
        """A use of inspiration, as this record names it."""
        kind = {"kind": cls.USES[choice.kind]}
        return cls(**kind, actor_id=choice.actor_id, price=choice.price, check_index=index)

    def fits(self, offered: Self) -> bool:
        if not isinstance(offered, AimedChoice) or offered.check_index is None:
            return super().fits(offered)
        return Choice.fits(self, offered) and self.check_index in (None, offered.check_index)


@record
class PartyChoice(AimedChoice, RollChoice):
    """A decision after a party's rolls. Its price is in points of inspiration."""

    USES: ClassVar[Mapping[RollChoiceKind, Term]] = {kind: kind for kind in RollChoiceKind}


PartyChoices = Annotated[list[PartyChoice], Field(max_length=100)]


@state
class Respite:
    """The rests that travelers may take before the next scene or event of their journey."""

    short_rest: bool = False
    """One is allowed between two scenes."""
    long_rest: bool = False
    """One must be earned."""
