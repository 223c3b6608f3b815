"""Resolves a batch."""

import re
from typing import Any

from pydantic_core import to_json

from schema.engine.batch import BatchAnswer, BatchItem, BatchRequest, BatchUse
from schema.refusals import Refusal
from service.core.encoding import decode, encode
from service.core.errors import ErrorCode, ErrorDetail, Problem, RequestError
from service.core.execution import RequestContext, error_of_refusal, new_seed, operation_named, resolve
from service.core.limits import check_body_size
from service.core.validation import validate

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

_POINTER = re.compile(r"(/([^~/]|~[01])*)*")
_INDEX = re.compile(r"0|[1-9][0-9]*")


class _Unreachable(Exception):
    """A pointer leads nowhere."""


def resolve_batch(body: bytes, context: RequestContext) -> BatchAnswer:
    """Resolves up to 100 requests in order. A later one may take part of its input from an earlier answer."""
    batch: BatchRequest = validate(BatchRequest, body)
    seed, language = batch.seed or new_seed(), batch.lang or context.language
    items_context = RequestContext(language, context.budget, context.resolved)
    answers = _Answers()
    for number, item in enumerate(batch.requests):
        try:
            spec = operation_named(item.operation)
            answers.append(resolve(spec, _input(item, f"{seed}/{number}", answers, context), items_context))
        except RequestError as failure:
            answers.append(failure.problem(language))
    return BatchAnswer(seed=seed, answers=answers.items)


class _Answers:
    """Answers stay records until something is copied out of them."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self.append = self.items.append
        self._as_json: dict[int, Any] = {}

    def at(self, path: list[str]) -> Any:
        number = _index(path[0] if path else "", len(self.items))
        if isinstance(self.items[number], Problem):
            raise RequestError(
                ErrorCode.FAILED_DEPENDENCY, ErrorDetail("request.used-item-failed", {"item": number})
            )
        if number not in self._as_json:
            self._as_json[number] = decode(encode(self.items[number]))
        value = self._as_json[number]
        for part in path[1:]:
            value = _child(value, part)
        return value


def _input(item: BatchItem, seed: str, answers: _Answers, context: RequestContext) -> bytes:
    root = {"input": {} if item.input is None else item.input}
    copied = 0
    for place, use in enumerate(item.use):
        value = to_json(_source(use, place, answers))
        copied += len(value)
        check_body_size(copied)
        try:
            # Copies let a small batch make large inputs, so they are paid for.
            context.budget.spend(len(value))
            _put(root, ["input", *_parts(use.to)], decode(value))
        except Refusal as refusal:
            raise error_of_refusal(refusal, item) from None
        except _Unreachable:
            raise _bad_use(ErrorDetail("request.use-to", {"pointer": use.to}, f"/use/{place}/to")) from None
    data = root["input"]
    if isinstance(data, dict) and data.get("seed") is None:
        data["seed"] = seed
    return to_json(data)


def _source(use: BatchUse, place: int, answers: _Answers) -> Any:
    try:
        return answers.at(_parts(use.from_))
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
