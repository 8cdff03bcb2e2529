"""What passes between the server and its worker processes."""

import json
import pickle
import struct
from typing import NamedTuple

from tablejudge.errors import BadInput

_LENGTH = struct.Struct("!Q")
HEADER_BYTES = _LENGTH.size


class Job(NamedTuple):
    """A call of one of the worker's functions. Jobs change nothing, so one may be run twice."""

    name: str
    arguments: tuple[object, ...] = ()
    #: Whether someone may be dragging a model while they wait for it.
    quick: bool = False


class Reply(NamedTuple):
    """An HTTP response, ready to send."""

    content: bytes
    media_type: str = "application/json"
    status: int = 200


def json_reply(value: object, status: int = 200) -> Reply:
    return Reply(json.dumps(value, allow_nan=False, separators=(",", ":")).encode(), status=status)


def error_reply(status: int, code: str, message: str) -> Reply:
    return json_reply(BadInput(code, message).to_dict(), status)


def refusal(error: BadInput, **echo: object) -> Reply:
    return json_reply(echo | error.to_dict(), 413 if error.code == "too-large" else 422)


def framed(message: Job | Reply) -> bytes:
    """A message for the pipe between our own processes, after a header that gives its length."""
    content = pickle.dumps(message)
    return _LENGTH.pack(len(content)) + content


def length_in(header: bytes) -> int:
    return int(_LENGTH.unpack(header)[0])
