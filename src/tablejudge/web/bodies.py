"""Read what a request holds. No path in it is ever opened, of a table or of a pack."""

import json
from functools import lru_cache
from typing import Any, TypeVar

from tablejudge.errors import BadInput
from tablejudge.files.documents import Document, decode, parse_json
from tablejudge.files.tables import open_table
from tablejudge.model.entries import Entry
from tablejudge.model.table import Table
from tablejudge.model.validation import ValidationError

_Request = TypeVar("_Request", bound=Entry)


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
    """The last table is kept with what its searches worked out, for the next question about it."""
    return open_table(Document(json.loads(text)), None)
