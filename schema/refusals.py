"""How a type or a rule says no."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

T = TypeVar("T")
P = ParamSpec("P")


class Refusal(ValueError):
    """The rules forbid the request, or its parts contradict each other.

    `rule` is both the stable name that clients see and the key of the text, which `details` fill in.
    `record` and `field` say where the fault is: the service finds the record in the request and makes a
    JSON Pointer of it, so a rule need not know where its creature came from.
    """

    def __init__(
        self, rule: str, record: object = None, field: str | None = None, /, **details: object
    ) -> None:
        super().__init__(rule)
        self.rule = rule
        self.record = record
        self.field = field
        self.details = details


class Invalid(Refusal):
    """A value that is wrong by itself, whatever the state of the game."""


class TooManyDice(Invalid):
    """The request would throw more dice than one HTTP request may."""


class TooCostly(Invalid):
    """The request would take more work than one HTTP request may."""


class ImpossibleFace(Refusal):
    """A given face that its die cannot show."""


class FaceNeeded(Refusal):
    """`facesOnly` is set and the faces have run out."""


def needed(value: T | None, record: object, field: str) -> T:
    """A field that is optional in general, but that the rule at hand cannot do without."""
    if value is None:
        raise Refusal("request.needed", record, field)
    return value


def allowed(check: Callable[P, object], *arguments: P.args, **options: P.kwargs) -> bool:
    """Whether the rules pass a check. Running out of dice or work is no answer, and is raised on."""
    try:
        check(*arguments, **options)
    except Refusal as refusal:
        if type(refusal) is not Refusal:
            raise
        return False
    return True
