"""Several requests in one, where a later one may use an earlier one's answer."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Language
from schema.engine.scalars import MAX_SEED_LENGTH, FromDigits, Json, Name, SeedText, seed_of
from schema.records import record

MAX_ITEMS = 100
# Leaves room for the item's number.
_SEED_LENGTH = MAX_SEED_LENGTH - 6

BatchSeed = Annotated[
    SeedText, Field(max_length=_SEED_LENGTH), FromDigits, seed_of("BatchSeed", _SEED_LENGTH)
]
Pointer = Annotated[str, Field(max_length=200)]


@record
class BatchUse:
    """Copies part of an earlier answer into this item's input, before the input is validated."""

    from_: Pointer
    """A JSON Pointer into the answers so far, such as `/0/result/target`."""
    to: Pointer
    """A JSON Pointer into the input, such as `/target`. Missing objects are made; `/-` appends to a list."""


@record
class BatchItem:
    """One request of a batch."""

    operation: Name
    """Such as `jad/attack`."""
    input: Json = None
    """What the operation's own route would be sent."""
    use: Annotated[list[BatchUse], Field(max_length=100)] = field(default_factory=list)
    """What to copy into the input first, in order."""


@record
class BatchRequest:
    """Requests to resolve in order. One that fails fails only itself and those that use it."""

    requests: Annotated[list[BatchItem], Field(min_length=1, max_length=MAX_ITEMS)]
    """The items."""
    seed: BatchSeed | None = None
    """Item `i` rolls with the seed `{seed}/{i}`, unless it has its own. Without one, a random one is made."""
    lang: Language | None = None
    """The language of the items that name none."""


@record
class BatchAnswer:
    """The answers of a batch."""

    seed: str
    """The seed that was given or made."""
    answers: list[Json]
    """In order, each the operation's ordinary answer, or a problem, which has a `code` and no `result`."""
