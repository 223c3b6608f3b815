"""JSON in and out."""

from typing import Any

import orjson
import pydantic_core

from schema.engine.envelope import Roll, Step
from schema.engine.scalars import GivenFace
from schema.notation.labels import LabeledRoll
from schema.notation.syntax import Expression
from schema.records import is_compactable
from service.core.compact import compact
from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.projection import Fields, Getter, Rows, projection
from service.core.shapes import members

# No other thread runs during parsing, and caching strings nearly doubles that time if they all differ.
_MAX_CACHING = 1024 * 1024


def decode(body: bytes) -> Any:
    """Parses JSON, with pydantic's parser, since orjson's would round a long integer seed in silence."""
    try:
        text = body.removeprefix(b"\xef\xbb\xbf")
        return pydantic_core.from_json(text, allow_inf_nan=False, cache_strings=len(text) < _MAX_CACHING)
    except ValueError as error:
        raise RequestError(
            ErrorCode.INVALID_JSON, ErrorDetail("request.not-json", {"reason": error})
        ) from None


def encode(value: object) -> bytes:
    """Writes JSON in which every record has all its fields."""
    return orjson.dumps(value, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS)


def encode_compact(value: object) -> bytes:
    """Writes JSON in which state and the other compactable records go without their defaults."""
    return orjson.dumps(value, default=_plain_or_compact, option=orjson.OPT_PASSTHROUGH_DATACLASS)


_FLATTENERS: dict[type, Getter] = {Expression: str, LabeledRoll: str, GivenFace: GivenFace.spelled}


def _plain(value: object) -> object:
    """One level of a record under its public names, or the JSON value of a scalar of ours."""
    kind = type(value)
    if kind not in _FLATTENERS:
        _FLATTENERS[kind] = projection(_fields_of(kind))
    return _FLATTENERS[kind](value)


def _fields_of(record: type) -> Fields:
    """Dice and steps are most of an answer's records, so they are read together with their list."""
    for name, member in members(record).items():
        row = member.shape.item.type if member.shape.item else None
        yield name, Rows(member.attribute, _fields_of(row)) if row in (Roll, Step) else member.attribute


def _plain_or_compact(value: object) -> object:
    return compact(value) if is_compactable(type(value)) else _plain(value)
