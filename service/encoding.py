"""JSON in and out."""

from collections.abc import Callable
from functools import cache
from typing import Any

import orjson
import pydantic_core

from schema.dice.syntax import Expression
from schema.scalars import GivenFace
from service.problems import ErrorCode, Fault, Rejection
from service.shapes import members


def decode(body: bytes) -> Any:
    """pydantic's parser rather than orjson's, which would round a long integer seed in silence."""
    try:
        return pydantic_core.from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise Rejection(ErrorCode.INVALID_JSON, Fault("request.not-json", {"reason": error})) from None


def encode(value: object) -> bytes:
    return orjson.dumps(value, default=plain, option=orjson.OPT_PASSTHROUGH_DATACLASS)


def plain(value: Any) -> object:
    """One level of a record under its public names, or the JSON value of a scalar of ours."""
    return _flattener(value.__class__)(value)


@cache
def _flattener(cls: type) -> Callable[[Any], object]:
    if cls is Expression:
        return str
    if cls is GivenFace:
        return GivenFace.spelled
    names = [(member.name, member.attribute) for member in members(cls).values()]
    return lambda record: {name: getattr(record, attribute) for name, attribute in names}
