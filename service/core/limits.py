"""The size of a request, whatever carried it."""

from service.core.errors import ErrorCode, ErrorDetail, RequestError

MAX_BODY = 256 * 1024


def check_body_size(length: int) -> None:
    """Refuses a body of this length if it is too long."""
    if length > MAX_BODY:
        raise RequestError(
            ErrorCode.BODY_TOO_LARGE, ErrorDetail("request.body-too-large", {"limit": MAX_BODY // 1024})
        )
