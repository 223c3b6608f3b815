"""Domains."""

from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.jad.downtime.money import CostTier, Lifestyle
from schema.jad.downtime.networks import Network
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.records import Term, record


class DomainSupport(Term):
    """The largest base of power that a domain can keep up."""

    GREAT_HOUSE = auto()
    KEEP = auto()
    CASTLE = auto()
    CITADEL = auto()
    IMPERIAL_COURT = auto()


@record
class DomainRequest(Request):
    """A domain (Panství): give one of `rating`, `network` and `stronghold`."""

    rating: Annotated[int, Field(ge=1, le=5)] | None = None
    """Of a domain in its own right."""
    network: Network | None = None
    """A profitable network."""
    stronghold: Stronghold | None = None
    """A stronghold with revenue."""
    ratings_lost: Annotated[int, Field(ge=0, le=5)] = 0
    """Rows of the table by which lasting damage lowers its yield and support."""
    lifestyle_shift: Annotated[int, Field(ge=-6, le=6)] = 0
    """Steps by which wealth, damage or a grasping ruler moves its people's lifestyle."""


@record
class DomainSupportEntry:
    """What a domain can keep up."""

    code: DomainSupport
    """The row."""
    name: str
    """In the request's language."""
    summary: str
    """Examples."""


@record
class DomainResult:
    """What the domain gives. All is null at rating 0, and past the end of the table."""

    rating: int
    """Its rating, before damage."""
    yearly_yield: CostTier | None
    """Gold a year beyond its upkeep; null also at rating 5, where the book gives no figure."""
    lifestyle: Lifestyle | None
    """What it offers those who live in it."""
    support: DomainSupportEntry | None
    """What it can keep up."""
