"""Errors as clients see them: RFC 9457 problems, whose `code` and `errors` GraphQL shows too."""

import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, is_dataclass
from difflib import SequenceMatcher, get_close_matches
from enum import auto
from functools import lru_cache
from heapq import nlargest
from typing import Any

from resolvers.engine.texts import Catalogue
from schema.engine.envelope import Language
from schema.notation.syntax import Expression
from schema.records import Term, camel, field_values, record
from schema.refusals import FaceNeeded, ImpossibleFace, Invalid, Refusal, TooCostly, TooManyDice
from service.core.catalogues import CATALOGUES

# How alike two names must be for a hint, from 0 to 1. One wrong letter in four is still near.
_COMPARED = 8
_NEAR = 0.7


class ErrorCode(Term):
    """The kind of a problem. Codes are stable; more may be added."""

    INVALID_JSON = auto()
    INVALID_QUERY = auto()
    UNAUTHORIZED = auto()
    NOT_FOUND = auto()
    METHOD_NOT_ALLOWED = auto()
    BODY_TIMEOUT = auto()
    RULE_VIOLATION = auto()
    IMPOSSIBLE_FACE = auto()
    FACE_NEEDED = auto()
    BODY_TOO_LARGE = auto()
    WRONG_MEDIA_TYPE = auto()
    INVALID_INPUT = auto()
    TOO_MANY_DICE = auto()
    TOO_COSTLY = auto()
    FAILED_DEPENDENCY = auto()
    RATE_LIMITED = auto()
    INTERNAL_ERROR = auto()
    BUSY = auto()


STATUSES = {
    ErrorCode.INVALID_JSON: 400,
    ErrorCode.INVALID_QUERY: 400,
    ErrorCode.UNAUTHORIZED: 401,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.METHOD_NOT_ALLOWED: 405,
    ErrorCode.BODY_TIMEOUT: 408,
    ErrorCode.RULE_VIOLATION: 409,
    ErrorCode.IMPOSSIBLE_FACE: 409,
    ErrorCode.FACE_NEEDED: 409,
    ErrorCode.BODY_TOO_LARGE: 413,
    ErrorCode.WRONG_MEDIA_TYPE: 415,
    ErrorCode.INVALID_INPUT: 422,
    ErrorCode.TOO_MANY_DICE: 422,
    ErrorCode.TOO_COSTLY: 422,
    ErrorCode.FAILED_DEPENDENCY: 424,
    ErrorCode.RATE_LIMITED: 429,
    ErrorCode.INTERNAL_ERROR: 500,
    ErrorCode.BUSY: 503,
}

REFUSAL_CODES = {
    Refusal: ErrorCode.RULE_VIOLATION,
    ImpossibleFace: ErrorCode.IMPOSSIBLE_FACE,
    FaceNeeded: ErrorCode.FACE_NEEDED,
    Invalid: ErrorCode.INVALID_INPUT,
    TooManyDice: ErrorCode.TOO_MANY_DICE,
    TooCostly: ErrorCode.TOO_COSTLY,
}


@record
class FieldError:
    """One fault of a request."""

    pointer: str
    """Where it is, as a JSON Pointer into the request. Empty for the request as a whole."""
    rule: str
    """The stable name of the rule or limit that was broken, such as `request.unknown-field`."""
    detail: str
    """What was wrong and what would do, in the request's language."""


@record
class NeededDie:
    """The die to throw next."""

    sides: int
    """How many sides it has."""
    purpose: str
    """What it is for."""
    actor_id: str | None
    """Whose die it is."""


@record
class Problem:
    """Why a request was not resolved, after RFC 9457."""

    type: str
    """A URN for the `code`."""
    title: str
    """The code's name, in the request's language."""
    status: int
    """The HTTP status that REST gives it."""
    detail: str
    """The first fault's text."""
    code: ErrorCode
    """The kind of problem."""
    errors: list[FieldError]
    """Every fault that was found."""
    needed_die: NeededDie | None
    """With `FACE_NEEDED`, the die to ask the player for."""


@dataclass
class ErrorDetail:
    """A `FieldError` that is not yet in any language."""

    rule: str
    details: Mapping[str, object] = field(default_factory=dict)
    pointer: str = ""
    nearest: str | None = None
    """What was probably meant, for a text that has a `{hint}`."""

    def text(self, catalogue: Catalogue) -> str:
        hint = catalogue.say("request.nearest", {"nearest": self.nearest}) if self.nearest else ""
        return catalogue.say(self.rule, {"hint": hint, **self.details})


class RequestError(Exception):
    """Ends a request with a problem. `language` is the request's own, once that is known."""

    def __init__(
        self, code: ErrorCode, *faults: ErrorDetail, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(code)
        self.code = code
        self.faults = faults
        self.headers = headers or {}
        self.language: Language | None = None

    def problem(self, language: Language) -> Problem:
        catalogue = CATALOGUES[self.language or language]
        errors = [
            FieldError(pointer=fault.pointer, rule=fault.rule, detail=fault.text(catalogue))
            for fault in self.faults
        ]
        needs_die = self.code is ErrorCode.FACE_NEEDED
        return Problem(
            type=f"urn:sudicka:problem:{self.code.lower().replace('_', '-')}",
            title=catalogue.name(self.code),
            status=STATUSES[self.code],
            detail=errors[0].detail,
            code=self.code,
            errors=errors,
            needed_die=NeededDie(**self.faults[0].details) if needs_die else None,  # type: ignore[arg-type]
        )


def pointer(path: Iterable[object]) -> str:
    return "".join("/" + str(part).replace("~", "~0").replace("/", "~1") for part in path)


def detail_of(refusal: Refusal, path: Iterable[object]) -> ErrorDetail:
    """A refusal as the fault of the record at `path`."""
    if refusal.field is None:
        return ErrorDetail(refusal.rule, refusal.details, pointer(path))
    name = camel(refusal.field)
    details = refusal.details if isinstance(refusal, FaceNeeded) else {"field": name, **refusal.details}
    known: Any = details.get("known")
    meant = nearest(str(details["id"]), known, remember=False) if known and "id" in details else None
    return ErrorDetail(refusal.rule, details, pointer([*path, name]), meant)


def path_to(target: object, value: object) -> tuple[object, ...] | None:
    """Where a record is in a request, by its identity."""
    if value is target:
        return ()
    children: Iterable[tuple[Any, object]]
    if isinstance(value, list):
        children = enumerate(value)
    elif is_dataclass(value) and not isinstance(value, Expression):
        children = field_values(value).items()
    else:
        return None
    for key, child in children:
        if child and (path := path_to(target, child)) is not None:
            return camel(key) if isinstance(key, str) else key, *path
    return None


def _letter_pairs(name: str) -> set[str]:
    return {name[i : i + 2] for i in range(len(name) - 1)}


@lru_cache(maxsize=16_384)
def _remembered_pairs(name: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, _letter_pairs(name)))


def nearest(name: str, known: Iterable[str], remember: bool = True) -> str | None:
    """The likeliest meaning of a misspelt or shortened name, or `None` if nothing is near.

    Do not `remember` names that a client has made up, since there is no end to them.
    """
    typed, by_lower_case = name[:64].lower(), {option.lower(): option for option in known}
    # difflib is slow, so it gets only those that have the most pairs of letters in common.
    pairs, pairs_of = _letter_pairs(typed), _remembered_pairs if remember else _letter_pairs
    likely = nlargest(
        _COMPARED,
        by_lower_case,
        lambda name: len(pairs.intersection(pairs_of(name))) / (len(typed) + len(name)),
    )
    for close in get_close_matches(typed, likely, n=1, cutoff=_NEAR):
        # Two paths are not alike just because they lead through the same folders.
        folder_ends = (separator.end() for separator in re.finditer("[/.]", typed))
        shared = max((end for end in folder_ends if close[:end] == typed[:end]), default=0)
        if SequenceMatcher(None, close[shared:], typed[shared:]).ratio() >= _NEAR:
            return by_lower_case[close]
    longer = [option for option in by_lower_case if len(typed) > 2 and f" {typed}" in f" {option}"]
    return by_lower_case[longer[0]] if len(longer) == 1 else None


def not_found(name: str, known: Iterable[str]) -> RequestError:
    fault = ErrorDetail("request.not-found", {"name": name[:100]}, nearest=nearest(name, known))
    return RequestError(ErrorCode.NOT_FOUND, fault)
