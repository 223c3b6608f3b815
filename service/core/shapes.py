"""What the annotations in `schema` say, in a form that both transports and the docs can walk."""

import ast
import dataclasses
import inspect
import sys
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, dataclass
from functools import cache
from itertools import pairwise
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from schema.engine.envelope import Request
from schema.engine.scalars import Scalar
from schema.records import Term, public_field_name, public_name

_BOUNDS = ("ge", "le", "min_length", "max_length")


@dataclass(frozen=True)
class Shape:
    """A record, a term, a list of `item`, or a plain value; `scalar` names one of mixed type."""

    type: Any
    nullable: bool
    item: "Shape | None"
    scalar: str | None
    bounds: Mapping[str, Any]

    @property
    def is_record(self) -> bool:
        return self.scalar is None and dataclasses.is_dataclass(self.type)

    @property
    def is_term(self) -> bool:
        return isinstance(self.type, type) and issubclass(self.type, Term)

    @property
    def innermost(self) -> "Shape":
        return self.item.innermost if self.item else self


@dataclass(frozen=True)
class Member:
    """A field of a record. `name` is its public name."""

    name: str
    attribute: str
    shape: Shape
    required: bool
    default: object
    owner: type

    @property
    def description(self) -> str:
        return _field_docstrings(self.owner.__module__).get((self.owner.__name__, self.attribute), "")


def shape_of(annotation: Any) -> Shape:
    nullable, scalar = False, None
    bounds: dict[str, Any] = {}
    while (origin := get_origin(annotation)) in (Annotated, Union, UnionType):
        if origin is Annotated:
            annotation, *notes = get_args(annotation)
            for note in notes:
                if isinstance(note, Scalar):
                    scalar = note.name
                for limit in note.metadata if isinstance(note, FieldInfo) else ():
                    bounds |= {name: getattr(limit, name) for name in _BOUNDS if hasattr(limit, name)}
        else:
            options = [option for option in get_args(annotation) if option is not NoneType]
            if len(options) > 1:
                raise TypeError(f"GraphQL has no input unions, so {annotation} cannot be a field's type")
            annotation, nullable = options[0], True
    if origin is list:
        return Shape(list, nullable, shape_of(get_args(annotation)[0]), None, bounds)
    return Shape(annotation, nullable or scalar == "JSON", None, scalar, bounds)


@cache
def members(record: type) -> dict[str, Member]:
    """By public name. A request's own fields come before those that every request has."""
    found = [
        Member(
            name=public_field_name(field),
            attribute=field.name,
            shape=shape_of(field.type),
            required=field.default is MISSING and field.default_factory is MISSING,
            default=None if field.default is MISSING else field.default,
            owner=next(cls for cls in record.__mro__ if field.name in inspect.get_annotations(cls)),
        )
        for field in dataclasses.fields(record)
    ]
    return {member.name: member for member in sorted(found, key=lambda member: member.owner is Request)}


def reachable(*records: type) -> Iterator[type]:
    """The records and terms that these are made of, themselves included, each once."""
    found = list(dict.fromkeys(records))
    seen = set(found)
    for cls in found:
        yield cls
        new = [part for part in _parts_of(cls) if part not in seen]
        found += new
        seen.update(new)


@cache
def _parts_of(cls: type) -> tuple[type, ...]:
    """The records and terms that a record's own fields hold, each once."""
    fields = members(cls).values() if dataclasses.is_dataclass(cls) else ()
    shapes = (member.shape.innermost for member in fields)
    return tuple(dict.fromkeys(shape.type for shape in shapes if shape.is_record or shape.is_term))


def tuple_of(records: tuple[type, ...]) -> Any:
    """One type that holds them all, for pydantic to work out in one go."""
    return GenericAlias(tuple, records)


def input_name(record: type) -> str:
    """State has a name for going in and one for coming out; a request only ever goes in."""
    name = public_name(record)
    return name if name.endswith("Request") else f"{name}Input"


def description_of(thing: object) -> str:
    """A docstring as paragraphs, without the line breaks of the source."""
    return _unwrapped(thing.__doc__ or "")


def _unwrapped(docstring: str) -> str:
    return "\n\n".join(" ".join(part.split()) for part in inspect.cleandoc(docstring).split("\n\n"))


@cache
def _field_docstrings(module: str) -> dict[tuple[str, str], str]:
    # pydantic can read these too, but it parses the module again for each class, which slows the start.
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {
        (cls.name, ast.unparse(field.target)): _unwrapped(str(text.value.value))
        for cls in tree.body
        if isinstance(cls, ast.ClassDef)
        for field, text in pairwise(cls.body)
        if isinstance(field, ast.AnnAssign)
        and isinstance(text, ast.Expr)
        and isinstance(text.value, ast.Constant)
    }
