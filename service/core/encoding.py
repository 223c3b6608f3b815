"""JSON in and out."""

from typing import Any

import orjson
import pydantic_core

from schema.engine.scalars import GivenFace
from schema.notation.syntax import Expression
from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.projection import Getter, projection
from service.core.shapes import members


def decode(body: bytes) -> Any:
    """pydantic's parser rather than orjson's, which would round a long integer seed in silence."""
    try:
        return pydantic_core.from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise RequestError(
            ErrorCode.INVALID_JSON, ErrorDetail("request.not-json", {"reason": error})
        ) from None


def encode(value: object) -> bytes:
    return orjson.dumps(value, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS)


class _Flatteners(dict[type, Getter]):
    def __missing__(self, record: type) -> Getter:
        self[record] = projection((name, member.attribute) for name, member in members(record).items())
        return self[record]


_FLATTENERS = _Flatteners({Expression: str, GivenFace: GivenFace.spelled})


def _plain(value: object) -> object:
    """One level of a record under its public names, or the JSON value of a scalar of ours."""
    return _FLATTENERS[type(value)](value)
