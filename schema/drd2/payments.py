"""Vyčerpání: the choice to pay for a bad roll, and the accounts of it."""

from dataclasses import field
from enum import auto
from typing import Annotated, Self

from pydantic import Field

from schema.drd2.characters import MAX_PARTICIPANTS, Boxes, NewScar, Points
from schema.drd2.skills import Attribute
from schema.engine.envelope import Choice, Request
from schema.engine.scalars import Id
from schema.records import Term, record


class ChoiceKind(Term):
    """What may be decided after the roll."""

    PAY = auto()


class Means(Term):
    """What a payment is made from."""

    RESOURCES = auto()
    EDGE = auto()
    SCAR = auto()
    FATE = auto()


@record
class Funding:
    """How a hero splits a price. Free resources cover whatever the edge and the scar do not."""

    edge: Points | None = None
    """How much of the price comes from edge. Left out, only what the free resources lack."""
    scar: NewScar | None = None
    """A scar taken for this payment. It gives its level + 2; what this roll's payments leave is lost."""


@record
class Payment(Funding, Choice):
    """Paying one's threat to turn a failed roll into a success, or a lost contest into a draw.

    An open payment holds a `scar` only if there is no paying without one: the smallest that will do.
    """

    kind: ChoiceKind
    """Always `PAY`."""
    target_id: Id | None = None
    """The opponent or the target that it is paid against. Left out, the first for whom it is open."""
    draw: bool | None = None
    """Whether it buys a draw rather than a success. Needed only where both are open against one target."""
    attribute: Attribute | None = None
    """The attribute that is due. The rules fix it, and a request that names another is refused."""
    means: Annotated[list[Means], Field(max_length=len(Means))] = field(default_factory=list)
    """What the payer can draw on. In a request, `EDGE` without `RESOURCES` spends edge before resources."""

    def fits(self, offered: Self) -> bool:
        named = self.target_id in (None, offered.target_id) and self.draw in (None, offered.draw)
        return named and super().fits(offered)


@record
class PayableRequest(Request):
    """A roll whose loser may pay."""

    choices: Annotated[list[Payment], Field(max_length=2 * MAX_PARTICIPANTS)] = field(default_factory=list)
    """The payments made, once the dice are known. Send them with the same seed or faces."""


@record
class SceneRequest(PayableRequest):
    """A roll outside a conflict."""

    fate: Points | None = None
    """Sudba that the enemies have left. Left out, it is 6 for the first enemy in the request and 1 for
    each other, not counting `friendly` ones."""


class Obstacle(Term):
    """Why someone cannot pay."""

    TOO_FEW_RESOURCES = auto()
    TOO_LITTLE_FATE = auto()
    THREAT_OVER_LIMIT = auto()
    NO_COUNTERACTION = auto()
    NEEDED_FOR_HEALING = auto()
    TAKEN_OUT = auto()


@record
class ClosedPayment:
    """A payment that would help, but cannot be made."""

    actor_id: str | None
    """Who would pay."""
    target_id: str | None
    """Against whom."""
    price: int
    """What it would cost."""
    attribute: Attribute | None
    """In which attribute."""
    reason: Obstacle
    """What stands in the way."""


class LedgerReason(Term):
    """Why points came or went."""

    PAYMENT = auto()
    DEFENSE = auto()
    SCAR = auto()
    FORFEIT = auto()
    ACTION = auto()
    AWARD = auto()
    ARRIVAL = auto()
    HEALING = auto()
    REST = auto()
    TRAIT = auto()


@record
class LedgerEntry:
    """One gain or payment."""

    actor_id: str | None
    """Whose it is. For fate, the enemy who brought or used it."""
    amount: int
    """Negative when points are spent or lost."""
    reason: LedgerReason
    """What for."""
    currency: Means
    """Which points. Those of a scar add up to zero, since they are used at once or lost."""
    attribute: Attribute | None
    """For resources and scars, the attribute."""


@record
class Accounts:
    """Who may still pay, who cannot, and what was paid."""

    choices: list[Payment] = field(default_factory=list)
    """The payments still open, in the order they fall due. Each can be sent back as it is."""
    cannot_pay: list[ClosedPayment]
    """Those who lost and have no such choice, with the reason."""
    ledger: list[LedgerEntry]
    """Every point gained or spent, in order."""


@record
class Split:
    """A number of resources, divided among the attributes."""

    body: Boxes = 0
    """How many go to Body (Tělo)."""
    soul: Boxes = 0
    """How many go to Soul (Duše)."""
    influence: Boxes = 0
    """How many go to Influence (Vliv)."""

    def by_attribute(self) -> dict[Attribute, int]:
        return dict(zip(Attribute, (self.body, self.soul, self.influence), strict=True))
