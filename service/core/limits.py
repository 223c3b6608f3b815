"""What reading a request and writing its answer may cost, whatever carried them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from resolvers.engine.budget import MAX_WORK_UNITS, Budget
from schema.notation.bounds import MAX_DICE, MAX_LENGTH
from service.core.errors import ErrorCode, ErrorDetail, RequestError

MAX_BODY = 2 * 1024 * 1024
MAX_VALUES = 200_000
# These take the most memory, and the garbage collector stops every thread while it walks them.
MAX_OBJECTS = 25_000
MAX_LISTS = 40_000
MAX_ANSWER = 8 * 1024 * 1024
MAX_IO_UNITS = 10_000_000

WORK_PER_ERROR = 4_000
"""Mostly for finding the nearest name."""
_WORK_PER_DICE_CHARACTER = 60
# Release 1.0.0 took any body of this length, whatever it held.
_ALWAYS_ACCEPTED = 256 * 1024
_ANSWER_BYTES_PER_UNIT = 8
# A batch that fills its answer still has to say so for each item that is left.
_ROOM_FOR_REFUSALS = 64 * 1024


@dataclass(slots=True)
class RequestBudget(Budget):
    """The rules' budget, and a second one for input, errors and output.

    They are kept apart so that spacing, spelling and language cannot change how far the odds get.
    """

    io_units: int = MAX_IO_UNITS
    answer_bytes: int = 0
    _expressions: dict[tuple[object, str], object] = field(default_factory=dict)

    def spend_on_io(self, work_units: int) -> None:
        """Pays for reading or writing before it is done."""
        if work_units > self.io_units:
            raise RequestError(ErrorCode.TOO_COSTLY, ErrorDetail("request.too-costly"))
        self.io_units -= work_units
        self.elapse(work_units)

    def spend_on_json(self, text: bytes) -> None:
        """Pays for JSON that is about to be parsed, and refuses it if it would fill too much memory."""
        self.spend_on_io(len(text))
        check_value_count(text)

    def parse_dice(self, parse: Callable[[str], object], text: str) -> object:
        """Parses an expression, and pays for it, once however often the request holds or rereads it."""
        if (parse, text) not in self._expressions:
            self.spend_on_io(min(len(text), MAX_LENGTH) * _WORK_PER_DICE_CHARACTER)
            self._expressions[parse, text] = parse(text)
        return self._expressions[parse, text]

    def reserve_answer(self, length: int) -> None:
        """Pays for a part of the answer, and refuses one that does not fit beside the earlier parts."""
        self.spend_on_io(length // _ANSWER_BYTES_PER_UNIT)
        check_answer_size(self.answer_bytes + length + _ROOM_FOR_REFUSALS)
        self.answer_bytes += length

    def refill(self) -> None:
        """Restores what the rules and the answer took, for resolving the same request again."""
        self.dice, self.work_units, self.answer_bytes = MAX_DICE, MAX_WORK_UNITS, 0


def holds_more_than(share: float, text: bytes) -> bool:
    """Whether JSON passes this share of the limit on values, objects or lists, by its punctuation alone."""
    if len(text) <= share * MAX_OBJECTS:
        return False
    objects, lists, commas = map(text.count, b"{[,")
    return max((objects + lists + commas) / MAX_VALUES, objects / MAX_OBJECTS, lists / MAX_LISTS) > share


def fits_in(share: float, text: bytes) -> bool:
    """Whether JSON takes at most this share of all that a body may hold."""
    if len(text) <= share * _ALWAYS_ACCEPTED:
        return True
    return len(text) <= share * MAX_BODY and not holds_more_than(share, text)


def check_value_count(text: bytes) -> None:
    """Refuses JSON with too many values, objects or lists."""
    if len(text) > _ALWAYS_ACCEPTED and holds_more_than(1, text):
        limits = {"values": MAX_VALUES, "objects": MAX_OBJECTS, "lists": MAX_LISTS}
        raise RequestError(ErrorCode.BODY_TOO_LARGE, ErrorDetail("request.too-many-values", limits))


def check_body_size(length: int) -> None:
    """Refuses a body of this length if it is too long."""
    if length > MAX_BODY:
        detail = ErrorDetail("request.body-too-large", {"limit": MAX_BODY // 1024})
        raise RequestError(ErrorCode.BODY_TOO_LARGE, detail)


def check_answer_size(length: int) -> None:
    """Refuses an answer of this length if it is too long."""
    if length > MAX_ANSWER:
        detail = ErrorDetail("request.answer-too-large", {"limit": MAX_ANSWER // 1024**2})
        raise RequestError(ErrorCode.TOO_COSTLY, detail)
