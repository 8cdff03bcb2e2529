"""Requests and replies. No path in a request is ever opened, whether of a table or of a pack."""

import json
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from tablejudge.errors import BadInput, ErrorCode
from tablejudge.files.documents import Document, decode, parse_json
from tablejudge.files.tables import open_table
from tablejudge.model.table import Table
from tablejudge.model.validation import Data, Entry, Unchanging, ValidationError
from tablejudge.questions.asking import take_key

_Request = TypeVar("_Request", bound=Entry)
_LAST_PIECES: dict[str, dict[str, Unchanging]] = {"terrain": {}, "models": {}}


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


def read_json(body: bytes) -> Any:
    with Document(None).locating("bad-question"):
        try:
            return parse_json(decode(body, "The request", "bad-question"))
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise ValidationError(
                f"the request is not JSON ({error.msg.lower()}: {place})."
            ) from None


def read_request(body: bytes, form: type[_Request]) -> _Request:
    with Document(None).locating("bad-question"):
        return form.read(read_json(body))


def load_table(sent: object) -> Table:
    if sent is None:
        raise BadInput("bad-question", "There is no table to ask about. Send one as 'table'.")
    if isinstance(sent, str):
        raise BadInput("bad-table", "table: no file is read here. Send the table's own keys.")
    return table_from_json(json.dumps(sent))


@lru_cache(maxsize=1)
def table_from_json(text: str) -> Table:
    """Load a table. The last is cached with its searches, for the next question about it."""
    return open_table(Document(_sharing_pieces(json.loads(text))), None)


def _sharing_pieces(data: Any) -> Any:
    """Put in each piece that the last table had too, as a drag changes only one. All is checked."""
    for section, last in _LAST_PIECES.items():
        if isinstance(data, dict) and isinstance(pieces := data.get(section), list):
            now = {}
            for number, keys in enumerate(pieces):
                if isinstance(keys, dict):
                    text = repr(keys)
                    pieces[number] = now[text] = last.get(text) or Unchanging(keys)
            _LAST_PIECES[section] = now
    return data


def split_request(request: object) -> tuple[Table, Data]:
    """Split a request into its table and the question about it."""
    with Document(request).locating("bad-question"):
        sent, question = take_key(request, "table")
    return load_table(sent), question
