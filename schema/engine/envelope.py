"""What every request may carry and every answer holds, whatever the game."""

from dataclasses import field
from enum import auto
from typing import Annotated, Any, Self

from pydantic import Field

from schema.engine.scalars import Face, Id, Json, Name, Seed
from schema.notation.bounds import MAX_DICE
from schema.records import Term, positional_record, record


class Language(Term):
    """The language of steps, names and error texts."""

    CS = auto()
    EN = auto()


@record
class Request:
    """The base of every operation's request."""

    seed: Seed | None = None
    """Decides the dice: use a new one for each roll. Without one, a random seed is made if a die needs it."""
    faces: Annotated[list[Face], Field(max_length=MAX_DICE)] = field(default_factory=list)
    """Dice thrown at a real table, used before the seed. `18` goes to the next die, `"k6:4"` to a k6."""
    faces_only: bool = False
    """Never touch a seed: a missing face is refused, with the die that is needed next and its purpose."""
    lang: Language | None = None
    """The language of steps, names and errors. Without it, `Accept-Language` decides, then English."""
    explain: bool = True
    """`false` leaves `steps` empty."""
    odds: Annotated[list[Name], Field(max_length=10)] = field(default_factory=list)
    """Dotted paths into `result`, such as `target.status`, whose odds the answer should give."""


@record
class Choice:
    """A decision made after the dice are seen. Each game adds a `kind`, and what its kinds need."""

    actor_id: Id | None = None
    """Whose choice it is. May be left out when it is open to one actor only."""
    price: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    """What it costs. The service works this out, and ignores it in a request."""

    def fits(self, offered: Self) -> bool:
        """Whether this choice, as made, means the one offered. Their kinds are the same."""
        return self.actor_id in (None, offered.actor_id)


class Source(Term):
    """Where a face came from."""

    SEED = auto()
    GIVEN = auto()


@positional_record
class Roll:
    """One die, as it fell."""

    purpose: str
    """What it was thrown for, such as `check` or `damage`. The game's glossary names them all."""
    actor_id: str | None
    """Whose die it is, if they have an id."""
    sides: int
    """How many sides it has."""
    face: int
    """What it showed."""
    kept: bool
    """`false` if it was dropped or rerolled."""
    source: Source
    """The seed, or the request's `faces`."""


@positional_record
class Step:
    """One rule, as it applied."""

    rule: str
    """The rule's stable name, such as `jad.advantage`."""
    text: str
    """What happened, in the request's language. The wording may change between releases."""


@record
class Chance:
    """One value that a field may take."""

    value: Json
    """A number, text, truth value or null."""
    probability: float
    """From 0 to 1."""


@record
class Odds:
    """How one field of the result is distributed over all the ways that the dice could fall."""

    field: str
    """The path that was asked for."""
    exact: bool
    """`false` when the ways were too many to go through, and a sample stands in for them."""
    outcomes: list[Chance]
    """Each value with its probability, in ascending order."""
    mean: float | None
    """For a number, its mean over the cases in which it is not null."""
    refused: float
    """The chance of dice under which the rules would refuse this request; with `outcomes` it makes 1."""
    samples: int | None
    """The size of the sample, when the odds are not exact."""
    margin: float | None
    """When they are not exact, each probability is within this of the true one, with 95% confidence."""


@positional_record
class Answer:
    """A resolved request."""

    result: Any
    """The outcome, with the new state."""
    seed: str | None
    """The seed that was given or made; null if there was none and no die needed one."""
    rolls: list[Roll]
    """Every die, in the order thrown. Their faces, sent as `faces`, give the same result."""
    unused_faces: list[Face]
    """Given faces that no die took."""
    steps: list[Step]
    """The explanation, a rule at a time."""
    odds: list[Odds]
    """The odds of each path in the request's `odds`."""
