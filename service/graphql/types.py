"""Strawberry types derived from the records. They carry no ranges: pydantic is the one validator."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NewType

import strawberry
from orjson import Fragment
from strawberry.scalars import JSON
from strawberry.types.scalar import ScalarDefinition

from schema.engine.scalars import GivenFace
from schema.records import is_state, public_name
from service.core.encoding import encode_compact
from service.core.execution import RequestContext
from service.core.shapes import Member, Shape, description_of, input_name, members
from service.core.state_size import check_state_size

STATE_FIELD = "json"
"""The field that every type of state has besides its own."""

Seed = NewType("Seed", object)
Dice = NewType("Dice", object)
Face = NewType("Face", object)

SCALARS: dict[object, ScalarDefinition] = {
    Seed: strawberry.scalar(name="Seed", description="Text, or an integer that stands for its digits."),
    Dice: strawberry.scalar(
        name="Dice", description='A dice expression such as "2k6 + 3", or an integer.', serialize=str
    ),
    Face: strawberry.scalar(
        name="Face",
        description='A face: an integer for the next die, or text such as "k6:4" for the next k6.',
        serialize=GivenFace.spelled,
    ),
}
_BY_NAME = {"Seed": Seed, "Dice": Dice, "Face": Face, "JSON": JSON}


def annotation(shape: Shape, as_input: bool) -> Any:
    """The Strawberry type of a field of this shape."""
    found: Any
    if shape.item:
        found = list[annotation(shape.item, as_input)]  # type: ignore[misc]
    elif shape.scalar:
        found = _BY_NAME[shape.scalar]
    elif shape.is_term:
        found = _enum(shape.type)
    elif shape.is_record:
        found = input_type(shape.type) if as_input else output_type(shape.type)
    else:
        found = shape.type
    return found | None if shape.nullable else found


@cache
def _enum(term: Any) -> Any:
    return strawberry.enum(term, name=public_name(term), description=description_of(term))


@cache
def output_type(record: type) -> type:
    """Strawberry reads fields by attribute, so a resolver returns the record itself."""
    return object_type(public_name(record), record)


def object_type(name: str, record: type, replaced: Mapping[str, Any] | None = None) -> type:
    """The output type of a record. `replaced` stands in for the types of some of its fields."""
    annotations, fields = {}, {}
    for member in members(record).values():
        annotations[member.attribute] = annotation(member.shape, as_input=False)
        fields[member.attribute] = strawberry.field(name=member.name, description=member.description)
    if is_state(record):
        fields[STATE_FIELD] = strawberry.field(
            resolver=_resolve_state_field,
            description="The whole state, without the fields that are at their defaults. Store it, and pass "
            f"it back as a variable of the type `{input_name(record)}`.",
        )
    cls = type(name, (), {"__annotations__": {**annotations, **(replaced or {})}, **fields})
    return strawberry.type(cls, description=description_of(record))


def state_as_json(state: object, context: RequestContext) -> Fragment:
    """The value of a state's `json` field, paid for by its size."""
    encoded = encode_compact(state)
    check_state_size(encoded)
    context.budget.reserve_answer(len(encoded))
    return Fragment(encoded)


def _resolve_state_field(root: Any, info: strawberry.Info) -> JSON:
    return JSON(state_as_json(root, info.context))


@cache
def input_type(record: type) -> type:
    annotations, fields = {}, {}
    for member in members(record).values():
        kind = annotation(member.shape, as_input=True)
        annotations[member.attribute] = kind if member.required else kind | None
        default = {} if member.required else {"default": strawberry.UNSET}
        fields[member.attribute] = strawberry.field(
            name=member.name, description=_with_limits(member), **default
        )
    cls = type(input_name(record), (), {"__annotations__": annotations, **fields})
    return strawberry.input(cls, description=description_of(record))


def _with_limits(member: Member) -> str:
    """What the GraphQL type cannot say, its description does."""
    bounds, notes = member.shape.bounds, [member.description]
    if "le" in bounds:
        notes.append(f"From {bounds['ge']} to {bounds['le']}.")
    if "max_length" in bounds:
        notes.append(f"At most {bounds['max_length']} {'items' if member.shape.item else 'characters'}.")
    if member.default is not None and member.default is not False:
        notes.append(f"Default: {'true' if member.default is True else member.default}.")
    return " ".join(notes)


def as_json(value: Any, shape: Shape) -> Any:
    """A Strawberry input as the JSON that REST would have been sent."""
    if value is not None and shape.item:
        return [as_json(item, shape.item) for item in value]
    if value is not None and shape.is_record:
        given = ((member, getattr(value, member.attribute)) for member in members(shape.type).values())
        return {
            member.name: as_json(item, member.shape) for member, item in given if item is not strawberry.UNSET
        }
    return value
