"""Resolves a batch."""

import re
from dataclasses import replace
from typing import Any

from orjson import Fragment
from pydantic_core import to_json

from schema.engine.batch import BatchAnswer, BatchItem, BatchRequest, BatchUse
from service.core.encoding import decode, encode
from service.core.errors import ErrorCode, ErrorDetail, Problem, RequestError
from service.core.execution import RequestContext, new_seed, operation_named, resolve
from service.core.limits import WORK_PER_ERROR, RequestBudget, check_body_size, check_value_count
from service.core.registry import OPERATIONS
from service.core.state_size import encode_answer
from service.core.validation.validators import validate

EXAMPLE = {
    "seed": "drak",
    "requests": [
        {"operation": "dice/roll", "input": {"expression": "1k4"}},
        {
            "operation": "dice/roll",
            "input": {"expression": "2k6 + 3"},
            "use": [{"from": "/0/result/total", "to": "/repeat"}],
        },
    ],
}

_DECODED_BYTES_PER_UNIT = 8
_POINTER = re.compile(r"(/([^~/]|~[01])*)*")
_INDEX = re.compile(r"0|[1-9][0-9]*")


class _Unreachable(Exception):
    """A pointer leads nowhere."""


def resolve_batch(body: bytes, context: RequestContext) -> BatchAnswer:
    """Resolves up to 100 requests in order. A later one may take part of its input from an earlier answer."""
    budget = context.budget
    batch: BatchRequest = validate(BatchRequest, body, budget=budget)
    seed, language = batch.seed or new_seed(), batch.lang or context.language
    items_context = replace(context, language=language)
    answers = _Answers()
    used = {use.from_.removeprefix("/").partition("/")[0] for item in batch.requests for use in item.use}
    for number, item in enumerate(batch.requests):
        answer: object
        try:
            if item.operation not in OPERATIONS:
                budget.spend_on_io(WORK_PER_ERROR)
            spec = operation_named(item.operation)
            answer = resolve(spec, _input(item, f"{seed}/{number}", answers, budget), items_context)
        except RequestError as failure:
            answer = failure.problem(language)
        try:
            encoded = encode_answer(answer, context.compact)
            # A pointer may lead to a field that the compact form leaves out.
            source = encode(answer) if context.compact and str(number) in used else encoded
            budget.reserve_answer(len(source))
        except RequestError as failure:
            encoded = source = encode(answer := failure.problem(language))
        answers.add(encoded, source, failed=isinstance(answer, Problem))
    return BatchAnswer(seed=seed, answers=[Fragment(encoded) for encoded in answers.encoded])


class _Answers:
    """The answers so far. They are kept as JSON, which takes a tenth of the memory of their records."""

    def __init__(self) -> None:
        self.encoded: list[bytes] = []
        self._sources: list[bytes] = []
        self._failed: set[int] = set()
        self._decoded: dict[int, Any] = {}

    def add(self, encoded: bytes, source: bytes, failed: bool) -> None:
        """Adds an answer as it is sent, and as later items copy from it."""
        if failed:
            self._failed.add(len(self.encoded))
        self.encoded.append(encoded)
        self._sources.append(source)

    def at(self, path: list[str], budget: RequestBudget) -> Any:
        """The value at a path that starts with an item's number."""
        number = _index(path[0] if path else "", len(self.encoded))
        if number in self._failed:
            detail = ErrorDetail("request.used-item-failed", {"item": number})
            raise RequestError(ErrorCode.FAILED_DEPENDENCY, detail)
        if number not in self._decoded:
            budget.spend_on_io(len(self._sources[number]) // _DECODED_BYTES_PER_UNIT)
            self._decoded = {number: decode(self._sources[number])}
        value = self._decoded[number]
        for part in path[1:]:
            value = _child(value, part)
        return value


def _input(item: BatchItem, seed: str, answers: _Answers, budget: RequestBudget) -> bytes:
    """An item's request, with its copies and its seed put in."""
    root = {"input": {} if item.input is None else item.input}
    item.input = None  # or the batch would keep every copy to its end
    for place, (use, value) in enumerate(zip(item.use, _copies(item.use, answers, budget), strict=True)):
        try:
            _put(root, ["input", *_parts(use.to)], decode(value))
        except _Unreachable:
            raise _bad_use(ErrorDetail("request.use-to", {"pointer": use.to}, f"/use/{place}/to")) from None
    data = root["input"]
    if isinstance(data, dict) and data.get("seed") is None:
        data["seed"] = seed
    return to_json(data)


def _copies(uses: list[BatchUse], answers: _Answers, budget: RequestBudget) -> list[bytes]:
    """What an item copies, as JSON. Together the copies are held to the limits of a body."""
    copies: list[bytes] = []
    for place, use in enumerate(uses):
        copies.append(to_json(_source(use, place, answers, budget)))
        check_body_size(sum(map(len, copies)))
        budget.spend_on_io(len(copies[-1]) // _DECODED_BYTES_PER_UNIT)
    check_value_count(b"".join(copies))
    return copies


def _source(use: BatchUse, place: int, answers: _Answers, budget: RequestBudget) -> Any:
    try:
        return answers.at(_parts(use.from_), budget)
    except _Unreachable:
        raise _bad_use(
            ErrorDetail("request.use-from", {"pointer": use.from_}, f"/use/{place}/from")
        ) from None


def _bad_use(fault: ErrorDetail) -> RequestError:
    return RequestError(ErrorCode.INVALID_INPUT, fault)


def _parts(pointer: str) -> list[str]:
    if not _POINTER.fullmatch(pointer):
        raise _Unreachable
    return [part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:]]


def _index(part: str, length: int) -> int:
    if not _INDEX.fullmatch(part) or int(part) >= length:
        raise _Unreachable
    return int(part)


def _child(value: Any, part: str) -> Any:
    if isinstance(value, list):
        return value[_index(part, len(value))]
    if isinstance(value, dict) and part in value:
        return value[part]
    raise _Unreachable


def _put(container: Any, path: list[str], value: Any) -> None:
    """Makes what is missing on the way: a list where the next part is an index or `-`, else an object."""
    for part, following in zip(path, [*path[1:], None], strict=True):
        key: Any = part
        if isinstance(container, list):
            key = len(container) if part == "-" else _index(part, len(container) + 1)
            container += [None] * (key + 1 - len(container))
        elif isinstance(container, dict):
            container.setdefault(key)
        else:
            raise _Unreachable
        if following is None:
            container[key] = value
        elif container[key] is None:
            container[key] = [] if following == "-" or _INDEX.fullmatch(following) else {}
        container = container[key]
