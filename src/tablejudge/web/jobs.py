"""What a route's job gives back."""

import json
from typing import NamedTuple

from tablejudge.errors import BadInput, ErrorCode


class Reply(NamedTuple):
    """An HTTP response, ready to send."""

    content: bytes
    media_type: str = "application/json"
    status: int = 200


def json_reply(value: object, status: int = 200) -> Reply:
    return Reply(json.dumps(value, allow_nan=False, separators=(",", ":")).encode(), status=status)


def error_reply(status: int, code: ErrorCode, message: str) -> Reply:
    return json_reply(BadInput(code, message).to_dict(), status)


def refusal(error: BadInput, **echo: object) -> Reply:
    return json_reply(echo | error.to_dict(), 413 if error.code == "too-large" else 422)
