"""Keeps a client from being handed state that is too large to send back."""

from schema.engine.envelope import Answer
from schema.records import states_in
from service.core.encoding import encode, encode_compact
from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.limits import check_answer_size, fits_in

# The rest, which is 128 KiB, is for the request around the state.
_SHARE_OF_A_BODY = 15 / 16


def encode_answer(answer: object, compact: bool) -> bytes:
    """Writes an answer, and refuses one whose state could not be sent back in that form."""
    write = encode_compact if compact else encode
    encoded = write(answer)
    if not fits_in(_SHARE_OF_A_BODY, encoded) and isinstance(answer, Answer):
        check_answer_size(len(encoded))  # before its parts are written once more
        for state in states_in(answer.result):
            check_state_size(write(state))
    return encoded


def check_state_size(encoded: bytes) -> None:
    """Refuses one state, in JSON, that would leave too little room in a request."""
    if not fits_in(_SHARE_OF_A_BODY, encoded):
        raise RequestError(ErrorCode.TOO_COSTLY, ErrorDetail("request.state-too-large"))
