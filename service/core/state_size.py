"""Keeps a client from being handed state that is too large to send back."""

from schema.engine.envelope import Answer
from schema.records import states_in
from service.core.encoding import encode, encode_compact
from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.limits import MAX_BODY, fullness

# The rest is for the request around the state, and for the spaces and escapes of a client's own JSON.
_SHARE_OF_A_BODY = 0.75


def encode_answer(answer: object, compact: bool) -> bytes:
    """Writes an answer, and refuses one whose state could not be sent back in that form."""
    write = encode_compact if compact else encode
    encoded = write(answer)
    if not _fits(encoded) and isinstance(answer, Answer):
        for state in states_in(answer.result):
            check_state_size(write(state))
    return encoded


def check_state_size(encoded: bytes) -> None:
    """Refuses one state, in JSON, that would leave too little room in a request."""
    if not _fits(encoded):
        raise RequestError(ErrorCode.TOO_COSTLY, ErrorDetail("request.state-too-large"))


def _fits(encoded: bytes) -> bool:
    return len(encoded) <= MAX_BODY * _SHARE_OF_A_BODY and fullness(encoded) <= _SHARE_OF_A_BODY
