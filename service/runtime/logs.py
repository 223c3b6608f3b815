"""Logs as JSON lines on standard error. They never hold what a client sent: a seed, a key or a body."""

import logging
import sys
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from traceback import walk_tb

import orjson

request_id: ContextVar[bytes] = ContextVar("request_id", default=b"")

# Other libraries quote queries, arguments and exceptions in their messages.
_DISCREET_LOGGERS = ("sudicka", "uvicorn.error")
_MAX_CAUSES = 5


def write(level: str, message: str, **fields: object) -> None:
    """Straight to the stream: `logging` would take several times as long over an access line."""
    line = {"time": datetime.now(UTC), "level": level, "message": message, **fields}
    if current := request_id.get():
        line["requestId"] = current.decode()
    # A log that nobody reads any more is no reason to fail a request.
    with suppress(OSError):
        sys.stderr.buffer.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z))
        sys.stderr.buffer.flush()


def _described(error: BaseException | None) -> list[dict[str, object]]:
    """An exception and its causes by type and place. Their messages may quote a request."""
    chain: list[dict[str, object]] = []
    while error is not None and len(chain) < _MAX_CAUSES:
        stack = [
            f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
            for frame, line in walk_tb(error.__traceback__)
        ]
        chain.append({"type": type(error).__name__, "stack": stack[-20:]})
        error = error.__cause__ or error.__context__
    return chain


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.name in _DISCREET_LOGGERS:
            message = record.getMessage().strip()
        else:
            message = f"{record.name} reported a problem at {record.module}:{record.lineno}"
        fields = {"exceptions": _described(record.exc_info[1])} if record.exc_info else {}
        write(record.levelname.lower(), message, **fields)


def take_over() -> None:
    """Sends all of the process's warnings and errors through here."""
    logging.basicConfig(level=logging.WARNING, handlers=[_Handler()], force=True)
    logging.captureWarnings(True)
