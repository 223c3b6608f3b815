"""Turns pydantic's errors into faults that name the field, what was wrong and what would do."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from pydantic import ValidationError
from pydantic_core import ErrorDetails, to_json

from schema.notation.bounds import MAX_SIDES
from schema.records import Term
from schema.refusals import Refusal
from service.core.errors import (
    REFUSAL_CODES,
    STATUSES,
    ErrorCode,
    ErrorDetail,
    RequestError,
    detail_of,
    nearest,
    pointer,
)
from service.core.limits import WORK_PER_ERROR, RequestBudget
from service.core.shapes import Shape, members, shape_of
from service.core.validation.term_names import nearest_term, terms_named

MAX_FAULTS = 100
# pydantic gives its errors all or none.
_MAX_READ = 20_000
_WORK_PER_READ = 10
_UNKNOWN_FIELD = "unexpected_keyword_argument"
_SHOWN_LENGTH = 40
_SCALARS = {"Seed": "request.expected-seed", "Dice": "request.expected-dice", "Face": "request.expected-face"}
_TYPES = {
    bool: "request.expected-truth",
    int: "request.expected-integer",
    float: "request.expected-number",
    str: "request.expected-text",
    list: "request.expected-list",
}


def error_of_validation(error: ValidationError, record: type, budget: RequestBudget) -> RequestError:
    """The first faults of a request, as one error."""
    count = error.error_count()
    if count > _MAX_READ:
        return RequestError(ErrorCode.INVALID_INPUT, ErrorDetail("request.too-many-faults", {"count": count}))
    budget.spend_on_io(count * _WORK_PER_READ)
    return error_of_faults(error.errors(include_url=False), record, budget)


def error_of_faults(faults: Sequence[ErrorDetails], record: type, budget: RequestBudget) -> RequestError:
    """The first of some faults in pydantic's form, as one error."""
    budget.spend_on_io(min(len(faults), MAX_FAULTS) * WORK_PER_ERROR)
    coded = [_coded(details, record) for details in faults[:MAX_FAULTS]]
    # A request that is malformed as well as forbidden is first of all malformed.
    code = max((code for code, _ in coded), key=STATUSES.__getitem__)
    return RequestError(code, *(fault for _, fault in coded))


def first_wrong_fields(value: object, shape: Shape, path: tuple[str | int, ...] = ()) -> list[ErrorDetails]:
    """The missing and unknown fields of the first object that has any, in pydantic's form."""
    children: Iterable[tuple[str | int, object, Shape]] = ()
    if isinstance(value, list) and shape.item:
        children = ((place, item, shape.item) for place, item in enumerate(value))
    elif isinstance(value, dict) and shape.is_record:
        known = members(shape.type)
        missing = (("missing", name) for name, field in known.items() if field.required and name not in value)
        unknown = ((_UNKNOWN_FIELD, name) for name in value if name not in known and name != "__typename")
        if wrong := list(islice(chain(missing, unknown), MAX_FAULTS)):
            return [ErrorDetails(type=kind, loc=(*path, name), msg="", input=None) for kind, name in wrong]
        children = ((name, value[name], field.shape) for name, field in known.items() if value.get(name))
    for key, child, its_shape in children:
        if isinstance(child, dict | list) and (faults := first_wrong_fields(child, its_shape, (*path, key))):
            return faults
    return []


def _coded(error: ErrorDetails, record: type) -> tuple[ErrorCode, ErrorDetail]:
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Refusal):
        return REFUSAL_CODES[type(cause)], detail_of(cause, error["loc"])
    return ErrorCode.INVALID_INPUT, _malformed(error, record)


def _malformed(error: ErrorDetails, record: type) -> ErrorDetail:
    path = error["loc"]
    if error["type"] == _UNKNOWN_FIELD:
        name, known = str(path[-1]), members(_shape_at(record, path[:-1]).type)
        details = {"field": name[:_SHOWN_LENGTH]}
        return ErrorDetail("request.unknown-field", details, pointer(path), nearest(name, known))
    if error["type"] == "missing":
        return ErrorDetail("request.missing", {"field": path[-1]}, pointer(path))
    shape, value = _shape_at(record, path), error["input"]
    if shape.is_term:
        return _unknown_term(shape.type, value, pointer(path))
    rule = _SCALARS.get(shape.scalar or "") or _TYPES.get(shape.type, "request.expected-object")
    bounds = {"min_length": 0, "sides": MAX_SIDES, **shape.bounds}
    return ErrorDetail(rule, {"value": _shown(value), **bounds}, pointer(path))


def _unknown_term(kind: type[Term], value: object, place: str) -> ErrorDetail:
    text = value if isinstance(value, str) else ""
    if len(meanings := terms_named(kind, text)) > 1:
        codes = [term.value for term in meanings]
        return ErrorDetail("request.ambiguous-term", {"value": _shown(value), "options": codes}, place)
    details = {"value": _shown(value), "options": list(kind.__members__)}
    return ErrorDetail("request.expected-term", details, place, nearest_term(kind, text))


def _shape_at(record: type, path: Sequence[str | int]) -> Shape:
    shape = shape_of(record)
    for part in path:
        shape = shape.item or members(shape.type)[str(part)].shape
    return shape


def _shown(value: object) -> str:
    text = to_json(value).decode()
    return text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}…"
