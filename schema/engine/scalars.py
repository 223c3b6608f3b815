"""Values that every game uses, and those of mixed type, which are custom scalars in GraphQL."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeVar

import orjson
from pydantic import AfterValidator, BeforeValidator, Field, GetPydanticSchema, WithJsonSchema
from pydantic_core import core_schema

from schema.notation.bounds import MAX_LENGTH, MAX_SIDES, MAX_TOTAL
from schema.notation.grammar import parse
from schema.notation.labels import LabeledRoll, parse_labeled
from schema.notation.syntax import Expression
from schema.refusals import Invalid, Refusal

T = TypeVar("T")

MAX_SEED_LENGTH = 256
MAX_DATA_BYTES = 2048
MAX_DATA_DEPTH = 32
# Low enough that a game may add up, double and multiply amounts and still fit a GraphQL Int.
MAX_AMOUNT = 100_000


@dataclass(frozen=True)
class Scalar:
    """Marks a value of mixed type with its GraphQL name."""

    name: str


Id = Annotated[str, Field(min_length=1, max_length=64)]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Json = Annotated[Any, Scalar("JSON")]


def _returnable(value: object) -> object:
    """Refuses JSON that is too large, or that could not be sent back as it came."""
    try:
        encoded = orjson.dumps(value)
    except orjson.JSONEncodeError:
        raise Invalid("request.data-not-returnable", depth=MAX_DATA_DEPTH) from None
    if len(encoded) > MAX_DATA_BYTES:
        raise Invalid("request.data-too-large", limit=MAX_DATA_BYTES)
    if _depth(value) > MAX_DATA_DEPTH or orjson.loads(encoded) != value:
        raise Invalid("request.data-not-returnable", depth=MAX_DATA_DEPTH)
    return value


def _depth(value: object) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


ClientData = Annotated[Json, AfterValidator(_returnable)]


def distinct(ids: Iterable[str | None], record: object, field: str) -> None:
    """Refuses a list in which two entries go by one id."""
    for repeated, count in Counter(ids).items():
        if count > 1 and repeated is not None:
            raise Refusal("request.repeated-id", record, field, id=repeated)


def named(known: Mapping[str, T], id: str, record: object, field: str) -> T:
    """Refuses an id that is nobody's. The error names the nearest of those `known`."""
    if id not in known:
        raise Refusal("request.unknown-id", record, field, id=id, known=known)
    return known[id]


_SEED_NUMBERS = range(-(2**63), 2**64)


def _digits(value: object) -> object:
    return str(value) if type(value) is int and value in _SEED_NUMBERS else value


def _either(name: str, *options: dict[str, Any]) -> WithJsonSchema:
    """The schema of a value of mixed type, which the OpenAPI document lists under `name`."""
    return WithJsonSchema({"title": name, "anyOf": list(options)})


def seed_of(name: str, max_length: int) -> WithJsonSchema:
    text = {"type": "string", "minLength": 1, "maxLength": max_length}
    number = {"type": "integer", "minimum": _SEED_NUMBERS[0], "maximum": _SEED_NUMBERS[-1]}
    return _either(name, text, number)


SeedText = Annotated[str, Field(min_length=1), Scalar("Seed")]
FromDigits = BeforeValidator(_digits)
Seed = Annotated[SeedText, Field(max_length=MAX_SEED_LENGTH), FromDigits, seed_of("Seed", MAX_SEED_LENGTH)]


def _read_by(function: Callable[[object], object]) -> GetPydanticSchema:
    """pydantic's `PlainValidator` would also build a schema of the class that comes out."""
    return GetPydanticSchema(lambda source, handler: core_schema.no_info_plain_validator_function(function))


def _dice_read_by(read: Callable[[str], object]) -> GetPydanticSchema:
    """Reads dice. The validation's context, if there is one, is a function that pays for the reading."""

    def validate(value: object, info: core_schema.ValidationInfo) -> object:
        if type(value) not in (str, int):
            raise ValueError("neither dice nor a number")
        return info.context(read, str(value)) if info.context else read(str(value))

    return GetPydanticSchema(lambda *_: core_schema.with_info_plain_validator_function(validate))


def _parse_amount(text: str) -> Expression:
    expression = parse(text)
    if expression.lowest < -MAX_AMOUNT or expression.highest > MAX_AMOUNT:
        raise Invalid("dice.too-large", limit=MAX_AMOUNT)
    return expression


def _dice_schema(name: str, limit: int) -> WithJsonSchema:
    text = {"type": "string", "format": "dice", "minLength": 1, "maxLength": MAX_LENGTH}
    number = {"type": "integer", "minimum": -limit, "maximum": limit}
    return _either(name, text, number)


Dice = Annotated[Expression, _dice_read_by(_parse_amount), _dice_schema("Dice", MAX_AMOUNT), Scalar("Dice")]
LabeledDice = Annotated[
    LabeledRoll, _dice_read_by(parse_labeled), _dice_schema("AnyDice", MAX_TOTAL), Scalar("Dice")
]


class GivenFace(NamedTuple):
    """A face thrown at a real table: for the next die, or with `sides` for the next die of that kind."""

    face: int
    sides: int | None = None

    def spelled(self) -> int | str:
        return self.face if self.sides is None else f"k{self.sides}:{self.face}"


_TYPED_FACE = "^ *1?[kKdD]([1-9][0-9]{0,3}|10000|%) *: *([0-9]{1,5}) *$"
_MAX_FACE_LENGTH = 20


def _face(value: object) -> GivenFace:
    if type(value) is int and 1 <= value <= MAX_SIDES:
        return GivenFace(value)
    if type(value) is str and len(value) <= _MAX_FACE_LENGTH and (match := re.fullmatch(_TYPED_FACE, value)):
        return GivenFace(int(match[2]), 100 if match[1] == "%" else int(match[1]))
    raise ValueError("not a face")


_FACE_SCHEMA = _either(
    "Face",
    {"type": "integer", "minimum": 1, "maximum": MAX_SIDES},
    {"type": "string", "pattern": _TYPED_FACE, "maxLength": _MAX_FACE_LENGTH},
)
Face = Annotated[GivenFace, _read_by(_face), _FACE_SCHEMA, Scalar("Face")]
