"""The one validator of both transports. Clean input takes one strict pass; other input is tidied first."""

from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema, to_json

from schema.engine.envelope import Language
from service.core.encoding import decode
from service.core.errors import RequestError
from service.core.limits import RequestBudget, holds_more_than
from service.core.shapes import Shape, members, reachable, shape_of, tuple_of
from service.core.validation.errors import error_of_faults, error_of_validation, first_wrong_fields
from service.core.validation.term_names import terms_named

_EXACT_FLOATS = 2**53
# pydantic makes an error of every fault, copies a whole object for each field that it lacks, and lets no
# other thread run meanwhile. So a body that takes more of its limits than this is read to its first faults.
_FULLY_CHECKED_SHARE = 0.25
_SCHEMAS: dict[type, core_schema.CoreSchema] = {}
_VALIDATORS: dict[type, SchemaValidator] = {}


def validate(record: type, body: bytes, codes_only: bool = False, budget: RequestBudget | None = None) -> Any:
    """Reads JSON as a record. `codes_only` is for GraphQL, which takes a term only as its exact code."""
    budget = budget or RequestBudget()
    budget.spend_on_json(body)
    if record not in _VALIDATORS:
        prepare(record)
    is_large = holds_more_than(_FULLY_CHECKED_SHARE, body)
    if not is_large:
        try:
            return _VALIDATORS[record].validate_json(body, context=budget.parse_dice)
        except ValidationError:
            pass
    data, shape = decode(body), shape_of(record)
    asked = data.get("lang") if isinstance(data, dict) else None
    # The errors are in no variable, which would form a cycle with their traceback and keep all the input.
    if is_large and (faults := first_wrong_fields(data, shape)):
        raise _in_language(error_of_faults(faults, record, budget), asked)
    data = to_json(normalize(data, shape, codes_only))
    validator = _fail_fast_validator(record) if is_large else _VALIDATORS[record]
    try:
        return validator.validate_json(data, context=budget.parse_dice)
    except ValidationError as error:
        raise _in_language(error_of_validation(error, record, budget), asked) from None


def reread(record: type, clean: bytes, budget: RequestBudget) -> Any:
    """A new record from JSON that has been validated and normalized."""
    return _VALIDATORS[record].validate_json(clean, context=budget.parse_dice)


def _in_language(failure: RequestError, asked: object) -> RequestError:
    meanings = terms_named(Language, asked) if isinstance(asked, str) else ()
    failure.language = Language(meanings[0]) if meanings else None
    return failure


@lru_cache(maxsize=8)
def _fail_fast_validator(record: type) -> SchemaValidator:
    """A validator that leaves each list at its first bad item."""

    def changed(part: Any) -> Any:
        if isinstance(part, dict):
            copy = {key: changed(value) for key, value in part.items()}
            return copy | {"fail_fast": True} if part.get("type") == "list" else copy
        return [changed(item) for item in part] if isinstance(part, list) else part

    return SchemaValidator(changed(_SCHEMAS[record]), {"cache_strings": False})


def prepare(*records: type) -> None:
    """Builds validators. Built together, the state that they share is worked out once, not once for each."""
    whole: Any = TypeAdapter(tuple_of(records)).core_schema
    shared = whole.get("definitions", [])

    def complete(cls: type, own: core_schema.CoreSchema) -> core_schema.CoreSchema:
        parts = set(reachable(cls))
        return core_schema.definitions_schema(own, [part for part in shared if part["cls"] in parts])

    # pydantic reuses a validator that it finds on a class. A copy for each request would take 20 MB more.
    reused = {part["cls"]: part["ref"] for part in shared if part["type"] == "dataclass"}
    for cls, reference in reused.items():
        schema = complete(cls, core_schema.definition_reference_schema(reference))
        cls.__pydantic_validator__, cls.__pydantic_complete__ = SchemaValidator(schema), True
    for record, own in zip(records, whole.get("schema", whole)["items_schema"], strict=True):
        _SCHEMAS[record] = complete(record, own)
        _VALIDATORS[record] = SchemaValidator(_SCHEMAS[record])
    for cls in reused:  # or a fail-fast validator would be given these too
        del cls.__pydantic_validator__, cls.__pydantic_complete__


def normalize(value: Any, shape: Shape, codes_only: bool = False) -> Any:
    """Rewrites input as people and their tools write it into the one spelling that validation takes."""
    if isinstance(value, dict) and shape.is_record:
        known = members(shape.type)
        return {
            name: normalize(item, known[name].shape, codes_only) if name in known else item
            for name, item in value.items()
            if name != "__typename" and not (item is None and name in known and not known[name].required)
        }
    if isinstance(value, list) and shape.item:
        # A list over its limit is refused whatever it holds.
        fits = len(value) <= shape.bounds.get("max_length", len(value))
        return [normalize(item, shape.item, codes_only) for item in value] if fits else value
    if isinstance(value, str) and shape.is_term and not codes_only and value not in shape.type.__members__:
        meanings = terms_named(shape.type, value)
        return meanings[0].value if len(meanings) == 1 else value
    if shape.scalar == "JSON":
        return value
    if isinstance(value, float) and value.is_integer() and abs(value) <= _EXACT_FLOATS:
        return int(value)
    return value
