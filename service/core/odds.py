"""Reads a request's `odds`: dotted paths into its result."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from resolvers.engine.odds import Question
from resolvers.engine.texts import Catalogue
from schema.engine.envelope import Request
from schema.notation.syntax import Expression
from service.core.discovery import OperationSpec
from service.core.encoding import decode, encode
from service.core.errors import ErrorCode, ErrorDetail, RequestError, nearest
from service.core.limits import WORK_PER_ERROR, RequestBudget
from service.core.shapes import Shape, members, shape_of
from service.core.validation.validators import normalize, reread

_WORK_PER_PATH = 20
_LISTED_PATHS = 100

Route = list[str | int]
"""Attributes and list indexes."""


def question(
    spec: OperationSpec, request: Request, body: bytes, catalogue: Catalogue, budget: RequestBudget
) -> Question:
    """What a request's `odds` ask. To be called before the rule has changed the request."""
    routes = [_route(spec.result, path) for path in request.odds]
    if None in routes:
        valid = _valid_paths(spec.result)
        listed = valid if len(valid) <= _LISTED_PATHS else [*valid[:_LISTED_PATHS], "…"]
        budget.spend_on_io(routes.count(None) * (WORK_PER_ERROR + len(valid) * _WORK_PER_PATH))
        faults = [
            ErrorDetail(
                "request.odds-path",
                {"path": path, "valid": listed},
                f"/odds/{i}",
                nearest(path, valid),
            )
            for i, path in enumerate(request.odds)
            if routes[i] is None
        ]
        raise RequestError(ErrorCode.INVALID_INPUT, *faults)
    readers = [_reader(route) for route in routes if route]
    clean = to_json(normalize(decode(body), shape_of(spec.request)))
    # Of the validated state alone, so that spelling, seed and language cannot change the budget's verdict.
    state = [getattr(request, m.attribute) for m in members(spec.request).values() if m.owner is not Request]
    return Question(
        rule=spec.resolve,
        request=lambda: reread(spec.request, clean, budget),
        size=len(encode([*state, request.faces])),
        paths=request.odds,
        attributes={step for route in routes for step in route or () if isinstance(step, str)},
        read=lambda result: tuple([read(result) for read in readers]),
        catalogue=catalogue,
    )


def _route(result: type, path: str) -> Route | None:
    """The way to a plain value of the result, or `None` if the path leads to none."""
    shape = shape_of(result)
    route: Route = []
    for part in path.strip().split("."):
        if shape.item and part.isascii() and part.isdigit():
            route.append(int(part))
            shape = shape.item
        elif shape.is_record and (member := members(shape.type).get(part)):
            route.append(member.attribute)
            shape = member.shape
        else:
            return None
    return None if shape.item or shape.is_record or shape.scalar == "JSON" else route


@lru_cache(maxsize=16)
def _valid_paths(result: type) -> list[str]:
    """Every path to a plain value, the shallowest first."""
    return sorted(_paths(shape_of(result)), key=lambda path: path.count("."))


def _paths(shape: Shape, prefix: str = "") -> Iterator[str]:
    if shape.item:
        yield from _paths(shape.item, f"{prefix}0.")
    elif shape.is_record:
        for name, member in members(shape.type).items():
            yield from _paths(member.shape, f"{prefix}{name}.")
    elif shape.scalar != "JSON":
        yield prefix.removesuffix(".")


def _reader(route: Route) -> Callable[[Any], object]:
    """Where a record on the way is null, or a list too short, the value is null."""

    def read(value: Any) -> object:
        for part in route:
            if isinstance(part, str):
                value = getattr(value, part)
            else:
                value = value[part] if part < len(value) else None
            if value is None:
                return None
        return str(value) if isinstance(value, Expression) else value

    return read
