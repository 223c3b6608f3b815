"""How a game offers an operation or a table. The service finds these by itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from resolvers.play import Play
from schema.envelope import Request

In = TypeVar("In", bound=Request)
Out = TypeVar("Out")


@dataclass(frozen=True)
class Operation(Generic[In, Out]):
    function: Callable[[In, Play], Out]
    example: Mapping[str, Any]

    def __call__(self, request: In, play: Play) -> Out:
        return self.function(request, play)


def operation(example: Mapping[str, Any]) -> Callable[[Callable[[In, Play], Out]], Operation[In, Out]]:
    """Declares `resolvers.jad.….travel_cost` as `POST /v1/jad/travel-cost` and `jad.travelCost`.

    The function's docstring is its public description, and its annotations are its types. It owns its
    request: it may change the state in it and return that. `example` is a request as a client would send
    it.
    """
    return lambda function: Operation(function, example)


@dataclass(frozen=True)
class Table:
    """A table of the book, readable under `/v1/{game}/tables/{name}`.

    Rows are dataclasses. One whose `code` is a term is shown with that term's name and summary.
    """

    name: str
    rows: Iterable[Any]
