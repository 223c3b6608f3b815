"""How a game offers an operation or a table. The service finds these by itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, make_dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, get_args, get_type_hints

from resolvers.engine.choices import Choices
from resolvers.engine.context import RuleContext
from schema.engine.envelope import Request
from schema.records import Term

In = TypeVar("In", bound=Request)
Out = TypeVar("Out")
Row = TypeVar("Row")

Wrapper = Callable[[Callable[[Any, RuleContext], Any], Any, RuleContext], Any]
"""Calls a function with its request and context, and does what a game needs around every operation."""


@dataclass(frozen=True)
class Operation(Generic[In, Out]):
    """A rule that clients can call."""

    function: Callable[[In, RuleContext], Out]
    example: Mapping[str, Any]
    wrapper: Wrapper | None = None
    followed_by: Sequence[str] = ()

    def __call__(self, request: In, context: RuleContext) -> Out:
        """Runs the rule with the request's `choices`, and puts those still open into the result's."""
        if made := getattr(request, "choices", None):
            context.choices = Choices(made, context.budget)
        rule, choices = self.function, context.choices
        result: Out = self.wrapper(rule, request, context) if self.wrapper else rule(request, context)
        if made and not context.hypothetical:
            choices.refuse_unmatched()
        if self._choice_type and (still_open := choices.still_open()):
            result.choices = self._listed(still_open, self._choice_type)  # type: ignore[attr-defined]
        return result

    @cached_property
    def _choice_type(self) -> type | None:
        listed = get_type_hints(get_type_hints(self.function)["return"]).get("choices")
        return get_args(listed)[0] if listed else None

    @staticmethod
    def _listed(choices: list[Any], record: type) -> list[Any]:
        """The choices that this operation takes. Its record may add optional fields to the one offered."""
        return [record(**vars(choice)) for choice in choices if issubclass(record, type(choice))]


def operation(
    example: Mapping[str, Any], wrapper: Wrapper | None = None, followed_by: Sequence[str] = ()
) -> Callable[[Callable[[In, RuleContext], Out]], Operation[In, Out]]:
    """Declares `resolvers.jad.….travel_cost` as `POST /v1/jad/travel-cost` and `jad.travelCost`.

    The function's docstring is its public description, and its annotations are its types. It owns its
    request: it may change the state in it and return that. `example` is a request as a client would send
    it.
    `followed_by` names the operations of the game that usually take its state next, such as `death-save`.
    A client suggests the first one that the rules accept, so one with a precondition comes first.
    """
    return lambda function: Operation(function, example, wrapper, followed_by)


class Table(Generic[Row]):
    """A table of the book, readable under `/v1/{game}/tables/{name}`.

    Rows are dataclasses. One whose `code` is a term is shown with that term's name and summary, and a rule
    finds it as `table[term]`.
    """

    def __init__(self, name: str, rows: Iterable[Row]) -> None:
        self.name, self.rows = name, list(rows)
        self._by_code = {getattr(row, "code", None): row for row in self.rows}

    @staticmethod
    def from_columns(name: str, /, **columns: Iterable[object]) -> "Table[Any]":
        """Publishes figures that the rules read in another form, such as a dictionary."""
        row_type = make_dataclass("Row", columns)
        return Table(name, [row_type(*cells) for cells in zip(*columns.values(), strict=True)])

    def __getitem__(self, code: Term) -> Row:
        return self._by_code[code]

    def get(self, code: Term) -> Row | None:
        return self._by_code.get(code)
